"""When does it pay to leave an arm with a record for one that is untried? Priors are uniform."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.engine.induction import TIED

MOST_RECORD = 9  # the wins, and the losses, that a table goes up to
MOST_LEFT = 40


class Dilemma(NamedTuple):
    """Each value is the wins to come from pulling that arm now, and playing perfectly after."""

    chance: float  # that the known arm wins next; the untried arm's is a half
    known: float
    untried: float

    @property
    def lead(self) -> float:
        """Of the untried arm."""
        lead = self.untried - self.known
        return lead if abs(lead) > TIED else 0.0


def _worth(chance: Floats, after_win: Floats, after_loss: Floats) -> Floats:
    worth = after_win - after_loss
    worth += 1
    worth *= chance
    worth += after_loss
    return worth


@cache
def _values() -> Floats:
    """[rounds left − 1, known or untried, wins, losses].

    Each record and number of rounds is a game of its own to `OptimalPlay`. But they share nearly
    all their states, so one induction over the rounds left serves a dial that goes through them.
    """
    size = MOST_RECORD + 1
    counts = np.arange(1.0, size + MOST_LEFT)
    chances = counts[:, None] / (counts[:, None] + counts)
    # By the second arm's pulls: the value of [its wins, the first arm's wins, that arm's losses].
    later = [
        np.broadcast_to(0.0, (pulls + 1, *[size + MOST_LEFT - pulls] * 2))
        for pulls in range(MOST_LEFT + 1)
    ]
    found = []
    while len(later) > 1:
        values = []
        for pulls, (same, more) in enumerate(pairwise(later)):
            reach = more.shape[1]
            first = _worth(chances[:reach, :reach], same[:, 1:, :-1], same[:, :-1, 1:])
            second = _worth(counts[: pulls + 1, None, None] / (pulls + 2), more[1:], more[:-1])
            if pulls == 0:
                found.append((first[0, :size, :size], second[0, :size, :size]))
            values.append(np.maximum(first, second))
        later = values
    return np.array(found)


def dilemma(wins: int, losses: int, left: int) -> Dilemma:
    return Dilemma((wins + 1) / (wins + losses + 2), *_values()[left - 1, :, wins, losses].tolist())
