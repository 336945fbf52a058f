"""Every kind of bandit, by its id."""

from dataclasses import replace
from functools import cache

from model.bandits.contract import BanditKind, PolicyChoice
from model.policies.catalogue import deterministic_kinds
from model.registry import discover

# How the set-up lists them. A kind that is in no group comes first, in sight at once.
GROUPS = {
    "From data": ("empirical", "unknown"),
    "Changing": ("drifting", "switching"),
    "Adversarial": ("table", "adversary"),
    "With context or features": ("contextual", "linear", "shared-linear"),
}


def _with_policy_choices(kind: BanditKind) -> BanditKind:
    parameters = tuple(
        replace(each, choices=deterministic_kinds()) if isinstance(each, PolicyChoice) else each
        for each in kind.parameters
    )
    return replace(kind, parameters=parameters)


@cache
def bandits() -> dict[str, BanditKind]:
    found = sorted(discover("model.bandits", BanditKind), key=lambda bandit: bandit.order)
    return {bandit.id: _with_policy_choices(bandit) for bandit in found}


def names_by_group() -> dict[str, dict[str, str]]:
    names = {kind: bandit.name for kind, bandit in bandits().items()}
    groups = {title: {kind: names.pop(kind) for kind in kinds} for title, kinds in GROUPS.items()}
    return {"": names} | groups
