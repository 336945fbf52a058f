"""Which pulls a bandit can honour."""

from model import limits
from model.bandits.contract import Machines
from model.errors import InputError, within
from model.notation import counted, short
from model.scenario.specs import Pull


def check_pull(pull: Pull, machines: Machines, payable: bool = False) -> None:
    """A scenario may fix any reward in the bandit's range. A what-if's must also be `payable`:
    one that the arm itself could have paid."""
    rewards = machines.rewards
    if pull.arm is not None and not 0 <= pull.arm < machines.arms:
        raise InputError(f"is {pull.arm + 1}, but the arms are 1 to {machines.arms}.", "arm")
    if pull.context is not None and not 0 <= pull.context < len(machines.contexts):
        contexts = counted(len(machines.contexts), "named context")
        raise InputError(f"is {pull.context + 1}, but the bandit has {contexts}.", "context")
    if pull.reward is None:
        return
    if not rewards.low <= pull.reward <= rewards.high:
        if rewards.costs:
            cost, least, most = (short(0 - x) for x in (pull.reward, rewards.high, rewards.low))
            reason = f"means a cost of {cost}, but this bandit costs from {least} to {most}."
            raise InputError(f"{reason} Here reward = −cost.", "reward")
        pays = f"from {short(rewards.low)} to {short(rewards.high)}"
        raise InputError(f"is {short(pull.reward)}, but this bandit pays {pays}.", "reward")
    if abs(pull.reward) > limits.MAGNITUDE:  # or it could be saved, but not opened again
        raise InputError(f"is too large. The limit is {limits.MAGNITUDE:.0e}.", "reward")
    if not payable:
        return
    if machines.outcomes:
        paid = pull.arm is not None and pull.reward in machines.outcomes[pull.arm]
    else:
        paid = pull.reward in (0, 1) or not rewards.binary
    if not paid:
        raise InputError(f"is {short(pull.reward)}, which this arm never pays.", "reward")


def check_history(history: tuple[Pull, ...], machines: Machines, rounds: int) -> None:
    if len(history) > limits.HISTORY:
        raise InputError(f"has {len(history):,} rounds. The limit is {limits.HISTORY:,}.")
    if len(history) > rounds:
        raise InputError(f"has {len(history):,} rounds, but the run has only {rounds:,}.")
    for t, pull in enumerate(history, 1):
        with within(f"round {t}"):
            if pull.t != t:
                raise InputError(f"has t = {pull.t}. Give the rounds in order, from 1.")
            if pull.arm is None or pull.reward is None:
                raise InputError("needs an arm and a reward, as in { arm = 1, reward = 0 }.")
            if not machines.known and machines.rewards.binary and pull.reward not in (0, 1):
                paid = f"is {short(pull.reward)}, but this bandit pays 1 or 0"
                raise InputError(f'{paid}. For other rewards, set pays = "amounts".', "reward")
            check_pull(pull, machines)


def fits(pull: Pull, machines: Machines, payable: bool = False) -> bool:
    try:
        check_pull(pull, machines, payable)
    except InputError:
        return False
    return True
