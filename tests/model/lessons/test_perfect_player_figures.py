"""The numbers of the lesson on the perfect player."""

from itertools import product

import pytest

from model.game.judging import judge
from model.run import Run
from model.theory.exploring import dilemma
from model.theory.optimal_play import OptimalPlay, gittins_table


def explored(left):
    cells = (dilemma(*record, left) for record in product(range(10), repeat=2))
    return sum(cell.lead > 0 and cell.chance > 0.5 for cell in cells)


def test_perfect_player(audit):
    last = dilemma(2, 1, 1)
    audit.says("That is # for arm 1, and # for", last.known, last.untried)
    audit.says("gives up # of a win", -last.lead)
    audit.choice(1, int(last.lead > 0))
    audit.choice(2, int(dilemma(2, 1, 20).lead > 0))
    assert dilemma(2, 1, 8)[1:] == pytest.approx((5.072035, 5.074286))
    assert dilemma(2, 1, 7)[1:] == pytest.approx((4.415159, 4.410476))
    assert explored(40) > explored(10) > explored(1) == 0
    table = gittins_table(9)
    audit.says("is #, against #, though", table[1, 1], table[9, 6])
    audit.says("chance is #, against #", 2 / 4, 10 / 17)
    audit.says("won 9 of #", 9 + 6)
    perfect, *others = audit.results(5)
    audit.about("about #, against #", perfect.mean, others[1].mean)
    assert others[1].mean / 2 < perfect.mean < min(other.mean for other in others)
    chosen, unlucky = (judge(Run(audit.view(6, then).scenario)) for then in (False, True))
    assert chosen.won == unlucky.won == 10 and chosen.cost > -chosen.luck and not unlucky.cost


@pytest.mark.parametrize("wins, losses, left", [(0, 0, 1), (9, 9, 40), (0, 9, 40), (5, 2, 23)])
def test_a_dilemma_has_the_values_of_its_own_game(wins, losses, left):
    values = OptimalPlay(2, wins + losses + left).arm_values([wins, 0], [losses, 0])
    assert dilemma(wins, losses, left)[1:] == pytest.approx(tuple(values), abs=1e-11)
