"""Runs of a few rounds, of which thousands are wanted at once, as for a class's homework.

A `Run` can go to any round, and pays for that by playing each one three times. These go forwards
only, as plain Python, and give the same rounds. They are for the built-in policies.
"""

from collections.abc import Iterator

from model.engine.block import Block
from model.run import Round
from model.run.decision import Decision
from model.scenario import Scenario
from model.simulation import layout
from model.simulation.simulator import Simulator


def _simulator(scenario: Scenario) -> Simulator:
    return Simulator(scenario, scenario.as_played(scenario.policies[0]), interpreted=True)


def _decision(simulator: Simulator, before: Block, t: int) -> Decision:
    spec, costs = simulator.spec, simulator.scenario.machines.rewards.costs
    pull = next((pull for pull in spec.pulls if pull.t == t), None)
    return Decision(spec.policy, simulator.moment(before, 0, t), pull, costs)


def every_round(scenario: Scenario) -> Iterator[Round]:
    """Of its first policy. A round is played only when it is asked for."""
    simulator = _simulator(scenario)
    block = simulator.block(1)
    for t in range(1, scenario.rounds + 1):
        decision = _decision(simulator, block, t)
        block = decision.moment.after
        reward, realised, earned, regret = (
            float(each[0]) for each in (block.reward, block.realised, block.earned, block.regret)
        )
        yield Round(t, decision.arm, reward, realised, earned, regret, decision)


def last_decision(scenario: Scenario) -> tuple[list[int], Decision]:
    """The arms that its first policy pulls before the last round, and that round."""
    simulator = _simulator(scenario)
    block = simulator.block(1)
    arms = simulator.play(block, 0, 1, scenario.rounds - 1)[:, layout.ARM]
    return arms.astype(int).tolist(), _decision(simulator, block, scenario.rounds)
