"""The only round loop. Play runs it on one run, Compare on blocks of them."""

from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.arrays import Counts, Floats
from model.engine.block import BAD_ARM, RAISED, UNFINISHED, Block
from model.engine.compiled import compiled, compiled_sum, where
from model.engine.lanes import padded
from model.engine.learning import stop_unproven
from model.engine.luck import REWARDS, run_key
from model.simulation.feedback import hand_over, hold_back, restore
from model.simulation.finals import REWARD as FINAL_REWARD
from model.simulation.finals import count_right, note_end, note_gaps, note_halfway
from model.simulation.layout import (
    ARM,
    ARRIVE,
    BEGIN,
    CANCELLED,
    CHOOSE,
    CONCLUDE,
    CONTEXT,
    DEAL,
    EARNED,
    EVIDENCE,
    HITS,
    INFORM,
    LAST_ROUND,
    LEARN,
    MEANS,
    PAY,
    PULLS_DONE,
    REALISED,
    REGRET,
    REWARD,
    SEED,
    SEES_ALL,
    STOPS,
    STREAM,
    THRESHOLD,
)


def open_block(header: Any) -> Block:
    """Compiled, a header is the address of `Block.header`. In plain Python, it is the block."""
    block: Block = header
    return block


def call(plan: Any, hook: int, header: Any, t: int) -> None:
    """Compiled, the plan holds addresses. In plain Python, it holds the hooks and their values."""
    if plan[hook]:
        plan[hook].interpret(header, t, plan[hook + 1])


@compiled
def reset(b: Block, plan: Counts, header: int, first_run: int, count: int) -> None:
    """Places beyond the `count` are padding. They repeat the last run, so add no faults."""
    for run in range(b.runs):
        number = first_run + min(run, count - 1)
        b.luck[run] = run_key(plan[SEED], REWARDS, number)
        b.coins[run] = run_key(plan[SEED], plan[STREAM], number)
        b.features[0, run] = 1
    call(plan, DEAL, header, 0)
    call(plan, BEGIN, header, 0)


@compiled
def reveal_all(b: Block, plan: Counts, header: int, t: int) -> None:
    """For the expert setting: put what every arm would pay this round in state[0]."""
    for run in range(b.runs):
        b.lead[run] = b.arm[run]
    for arm in range(b.arms):
        for run in range(b.runs):
            b.arm[run] = arm
        call(plan, PAY, header, t)
        for run in range(b.runs):
            b.state[0, arm, run] = b.reward[run]
    for run in range(b.runs):
        b.arm[run] = int(b.lead[run])


@compiled
def pay_nothing_once_stopped(b: Block) -> None:
    for run in range(b.runs):
        b.reward[run] = where(b.stopped[run] > 0, 0.0, b.reward[run])
        b.expected[run] = where(b.stopped[run] > 0, b.best[run], b.expected[run])


@compiled
def has_ended(b: Block, plan: Counts) -> bool:
    """Whether the goal is to identify, and every run has named its arm."""
    if not plan[LAST_ROUND]:
        return False
    run = 0
    while run < b.runs and b.stopped[run]:
        run += 1
    return run == b.runs


@compiled
def keep_score(b: Block, plan: Counts) -> None:
    if plan[LAST_ROUND]:
        pay_nothing_once_stopped(b)
    # As one loop, these would vectorise only in a wide block, for fear that the arrays overlap.
    for run in range(b.runs):
        b.regret[run] += b.best[run] - b.expected[run]
    for run in range(b.runs):
        b.hits[run] += where(b.expected[run] >= b.bar[run], 1.0, 0.0)
    for run in range(b.runs):
        b.realised[run] += b.reward[run]
    if b.delay:
        for run in range(b.runs):
            b.pulls[b.arm[run], run] += not (plan[LAST_ROUND] and b.stopped[run])
            b.paid[b.arm[run], run] += b.reward[run]


@compiled
def tell(b: Block, plan: Counts, header: int, t: int) -> None:
    """Let the policy learn from each result that is due, in the order in which they came."""
    due, place, is_last = 1, 0, t == plan[LAST_ROUND]
    if b.delay:
        place = (t - 1) % b.delay
        hold_back(b, place)
        due = place + 1 if place + 1 == b.delay or is_last else 0
    for index in range(due):
        if b.delay:
            hand_over(b, index)
        call(plan, INFORM, header, t)
        call(plan, LEARN, header, t - place + index)
    if b.delay and due:
        if plan[STOPS]:  # an answer that a batch's early results settle is given only now
            for run in range(b.runs):
                b.stopped[run] = where(b.stopped[run] >= t - place, float(t), b.stopped[run])
        if is_last:
            call(plan, CONCLUDE, header, t)
            for run in range(b.runs):
                stop_unproven(b, run, t, b.arm[run])
        restore(b, place)


@compiled
def note_raising(b: Block) -> None:
    if b.fault[UNFINISHED]:
        b.fault[0] = RAISED


@compiled
def play_round(b: Block, plan: Counts, header: int, t: int, fixed: Floats, row: int) -> None:
    """`fixed[row]` holds a round, an arm, a reward and a context, with NaN for what is free."""
    is_fixed = fixed[row, 0] == t
    b.fixed_context[0] = int(fixed[row, 3]) if is_fixed and not isnan(fixed[row, 3]) else -1
    call(plan, ARRIVE, header, t)
    call(plan, CHOOSE, header, t)
    note_raising(b)
    highest = np.uint32(0)
    for run in range(b.runs):
        highest = max(highest, b.arm[run])
    if highest >= b.arms and not b.fault[0]:
        b.fault[0] = BAD_ARM
        while b.arm[b.fault[2]] < b.arms:
            b.fault[2] += 1
    if b.fault[0]:
        return
    if plan[STOPS]:
        for run in range(b.runs):
            b.arm[run] = np.int32(where(b.stopped[run] > 0, b.answer[run], float(b.arm[run])))
    if is_fixed and not isnan(fixed[row, 1]):
        for run in range(b.runs):
            b.wanted[run] = b.arm[run]
            b.arm[run] = int(fixed[row, 1])
    if plan[SEES_ALL]:
        reveal_all(b, plan, header, t)
    call(plan, PAY, header, t)
    if is_fixed and not isnan(fixed[row, 2]):
        for run in range(b.runs):
            b.reward[run] = fixed[row, 2]
            if plan[SEES_ALL]:
                b.state[0, b.arm[run], run] = fixed[row, 2]
    keep_score(b, plan)
    tell(b, plan, header, t)
    note_raising(b)


def record(header: Any, plan: Counts, fixed: Floats, run: int, first: int, page: Floats) -> int:
    """Play one run from round `first`, a row of `page` a round. Returns the rounds played,
    which are fewer after a fault or an answer.

    `fixed` starts at or after `first`, and ends with a row for round 0.
    """
    b = open_block(header)
    if first == 1:
        reset(b, plan, header, run, 1)
    row = 0
    for index in range(len(page)):
        play_round(b, plan, header, first + index, fixed, row)
        if b.fault[0]:
            return index
        row += fixed[row, 0] == first + index
        b.earned[0] += b.expected[0]
        page[index, ARM] = b.arm[0]
        page[index, REWARD] = b.reward[0]
        page[index, REALISED] = b.realised[0]
        page[index, EARNED] = b.earned[0]
        page[index, REGRET] = b.regret[0]
        page[index, HITS] = b.hits[0]
        page[index, CONTEXT] = b.context[0]
        page[index, EVIDENCE], page[index, THRESHOLD] = b.evidence[0], b.threshold[0]
        for arm in range(page.shape[1] - MEANS):
            page[index, MEANS + arm] = b.mean[arm, 0]
        if has_ended(b, plan):
            return index + 1
    return len(page)


@compiled_sum
def add_to_sums(b: Block, count: int, sums: Floats, mark: int) -> None:
    """Regret is summed about the first run's, in column 0, so that its variance stays exact."""
    pivot = sums[mark, 0]
    excess = squares = reward = hits = 0.0
    for run in range(count):
        difference = b.regret[run] - pivot
        excess += difference
        squares += difference * difference
        reward += b.reward[run]
        hits += 1.0 if b.expected[run] >= b.bar[run] else 0.0
    sums[mark, 1] += excess
    sums[mark, 2] += squares
    sums[mark, 3] += reward
    sums[mark, 4] += hits


@compiled
def address_of(array: Counts) -> Any:
    return np.int64(array.ctypes.data)


def summarise(
    sizes: Counts,
    memory: Floats,
    plan: Counts,
    fixed: Floats,
    first_run: int,
    end_run: int,
    skipped: int,
    marks: Counts,
    sums: Floats,
    samples: NDArray[np.float32],
    finals: Floats,
    early_pulls: Floats,
    by_arm: Floats,
    control: Counts,
) -> int:
    """Play many runs, a block at a time. Returns 0, or the round of a fault or a cancellation.

    sizes    the block's header; its count of runs shrinks for the last block
    marks    [mark, 2] the rounds to take statistics in, and a row of `samples` or −1
    sums     [mark, 5] see `add_to_sums`
    samples  [row, run] regret, for quantiles
    finals   [row, run] see `finals.py`. Its reward leaves out the first `skipped` rounds
    early_pulls  [arm, run of the block] room for the pulls of the first half
    by_arm   [4, arm] pulls; gap × pulls; 1 if pulled; average − mean. Added up over the runs
    """
    header = address_of(sizes)
    rounds = marks[len(marks) - 1, 0]
    width = sizes[1]
    for start in range(first_run, end_run, width):
        count = min(width, end_run - start)
        sizes[1] = min(width, padded(count))
        b = open_block(header)
        for index in range(len(memory)):
            memory[index] = 0
        reset(b, plan, header, start, count)
        row, mark, ended, next_look = 0, 0, False, 1
        for t in range(1, rounds + 1):
            if ended:
                pay_nothing_once_stopped(b)
            else:
                play_round(b, plan, header, t, fixed, row)
                ended = has_ended(b, plan)
            if b.fault[0] or control[CANCELLED]:
                b.fault[3] = start
                return t
            row += fixed[row, 0] == t
            control[PULLS_DONE] += count
            if t == rounds // 2:
                note_halfway(b, start, count, finals, early_pulls)
            if t == skipped:
                for run in range(count):
                    finals[FINAL_REWARD, start + run] = -b.realised[run]
            if t == next_look:
                note_gaps(b, start, count, finals)
                next_look = min(rounds, t + max(64, rounds // 16))
            if t == marks[mark, 0]:
                if start == first_run:
                    sums[mark, 0] = b.regret[0]
                hits = sums[mark, 4]
                add_to_sums(b, count, sums, mark)
                if plan[LAST_ROUND]:  # it is the answers that should be best, and not the pulls
                    sums[mark, 4] = hits + count_right(b, count, ended)
                if marks[mark, 1] >= 0:
                    sample = samples[marks[mark, 1], start:]
                    for run in range(count):
                        sample[run] = b.regret[run]
                mark += 1
        note_end(b, start, count, finals, early_pulls, by_arm)
    return 0


RECORD = "i8(i8, i8[::1], f8[:, ::1], i8, i8, f8[:, ::1])"
SUMMARISE = (
    "i8(i8[::1], f8[::1], i8[::1], f8[:, ::1], i8, i8, i8,"
    " i8[:, ::1], f8[:, ::1], f4[:, ::1], f8[:, ::1], f8[:, ::1], f8[:, ::1], i8[::1])"
)
