"""What is kept of each run for Compare: a column of `finals`, whose rows are named here.

Of a block's runs, only the first `count` are kept. They are the runs from `start` on.
"""

from math import inf

from model.arrays import Floats
from model.engine.block import Block
from model.engine.compiled import compiled_apart, where

REGRET, REWARD = 0, 1  # the reward is that of the rounds which count towards it
STOP, ANSWER, SURE, WRONG = range(2, 6)  # where the goal is to name an arm
# In the second half: the regret, and the pulls of best arms and of the arm pulled most.
LATE_REGRET, LATE_HITS, FAVOURITE_PULLS = 6, 7, 8
FAVOURITE_GAP = 9  # in the last round
WIDEST_GAP = 10  # from the best arm to the worst, in any round that was looked at
ROWS = 11


@compiled_apart
def note_halfway(b: Block, start: int, count: int, finals: Floats, early_pulls: Floats) -> None:
    pulls = b.pulls if b.delay else b.n
    for run in range(count):
        finals[LATE_REGRET, start + run] = -b.regret[run]
        finals[LATE_HITS, start + run] = -b.hits[run]
    for arm in range(b.arms):
        for run in range(count):
            early_pulls[arm, run] = pulls[arm, run]


@compiled_apart
def note_gaps(b: Block, start: int, count: int, finals: Floats) -> None:
    widest = finals[WIDEST_GAP, start:]
    for arm in range(b.arms):
        for run in range(count):
            gap = b.best[run] - b.mean[arm, run]
            widest[run] = where(gap > widest[run], gap, widest[run])


@compiled_apart
def count_right(b: Block, count: int, ended: bool) -> float:
    """The runs whose answer is a best arm. Until one has stopped, its answer is its highest Q,
    and arms that tie for that each count for their share."""
    top, tied, right = b.work[0], b.work[1], b.work[2]
    for run in range(count):
        top[run], tied[run], right[run] = -inf, 0.0, 0.0
    for arm in range(0 if ended else b.arms):
        for run in range(count):
            q = where(b.n[arm, run] > 0, b.q[arm, run], -inf)
            stays, joins = where(q > top[run], 0.0, 1.0), where(q >= top[run], 1.0, 0.0)
            tied[run] = stays * tied[run] + joins
            right[run] = stays * right[run] + where(b.mean[arm, run] >= b.bar[run], joins, 0.0)
            top[run] = where(q > top[run], q, top[run])
    found = 0.0
    for run in range(count):
        named = where(b.mean[int(b.answer[run]), run] >= b.bar[run], 1.0, 0.0)
        found += where(b.stopped[run] > 0, named, right[run] / max(tied[run], 1.0))
    return found


@compiled_apart
def note_end(
    b: Block, start: int, count: int, finals: Floats, early_pulls: Floats, by_arm: Floats
) -> None:
    for run in range(count):
        finals[REGRET, start + run] = b.regret[run]
        finals[REWARD, start + run] += b.realised[run]
        finals[STOP, start + run] = b.stopped[run]
        finals[ANSWER, start + run] = b.answer[run]
        finals[SURE, start + run] = b.sure[run]
        finals[WRONG, start + run] = b.mean[int(b.answer[run]), run] < b.bar[run]
        finals[LATE_REGRET, start + run] += b.regret[run]
        finals[LATE_HITS, start + run] += b.hits[run]
    pulls, paid = (b.pulls, b.paid) if b.delay else (b.n, b.total)
    for arm in range(b.arms):
        for run in range(count):
            gap, late = b.best[run] - b.mean[arm, run], pulls[arm, run] - early_pulls[arm, run]
            by_arm[0, arm] += pulls[arm, run]
            by_arm[1, arm] += pulls[arm, run] * gap
            if pulls[arm, run]:
                by_arm[2, arm] += 1
                by_arm[3, arm] += paid[arm, run] / pulls[arm, run] - b.mean[arm, run]
            if late > finals[FAVOURITE_PULLS, start + run]:
                finals[FAVOURITE_PULLS, start + run] = late
                finals[FAVOURITE_GAP, start + run] = gap
