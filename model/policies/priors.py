"""The priors that the Bayesian policies share, and how their posteriors are explained.

Bounded rewards get a Beta prior. Others are taken to be normal with a known spread, and by default
get a flat prior, which favours no level of reward and so has every arm tried.
"""

from math import inf
from typing import Any

import numpy as np

from model.arrays import Floats
from model.engine.hooks import Rule
from model.notation import capital, short
from model.parameters import ArmNumber, Number, Setting, Tuning, Values
from model.policies.pseudocode import (
    Line,
    Phase,
)
from model.policies.reason import (
    Beliefs,
    Moment,
    Reason,
    Working,
)

NORMAL_KEYS = ("prior_mean", "prior_sd", "noise_sd")


def prefers_beta(given: Values) -> bool:
    return not any(key in given for key in NORMAL_KEYS)


def derive(values: Values, setting: Setting) -> Values:
    return {"is_beta": setting.rewards.unit}


def _by_arm(values: Values, setting: Setting) -> Floats:
    """[arm, number]: a Beta's two shapes, or a normal's mean, spread and noise."""
    if values.get("prior_sd") is None:
        values = {**values, "prior_mean": 0.0, "prior_sd": inf}
    keys = ("prior_alpha", "prior_beta") if setting.rewards.unit else NORMAL_KEYS
    table = np.empty((setting.arms, len(keys)))
    for column, key in enumerate(keys):
        table[:, column] = values[key]
    return table


def program(values: Values, setting: Setting) -> Floats:
    return _by_arm(values, setting).ravel()


def explain_beliefs(m: Moment, posteriors: tuple[Rule, Rule], mark: str, sentence: str) -> Reason:
    """`posteriors` are the rules for a Beta and for a normal."""
    beta, prior = m.setting.rewards.unit, _by_arm(m.values, m.setting).T
    posterior = posteriors[0] if beta else np.vectorize(posteriors[1], (float, float))
    before, after = (posterior(b.total[:, 0], b.n[:, 0], *prior) for b in (m.before, m.after))

    def law(both: tuple[Floats, Floats], arm: int) -> str:
        one, two = both[0][arm], both[1][arm]
        if beta:
            return f"Beta({short(one)}, {short(two)})"
        return f"N({short(one, 4)}, {short(two, 2)}²)" if two < inf else "a flat prior"

    def working(arm: int) -> Working:
        return law(before, arm), f"{mark} {m.show(m.scores[arm])}"

    return Reason(
        sentence,
        working,
        m.allowed,
        m.scores,
        beliefs=Beliefs(beta, before[0], before[1], mark),
        update=f"{capital(m.name(m.arm))} goes from {law(before, m.arm)} to {law(after, m.arm)}.",
    )


UPDATE_POSTERIOR = Line("update its posterior", Phase.UPDATE)


def _vague(setting: Setting, values: Values) -> float | None:
    """About a given mean: ten times the noise, or half the range."""
    rewards = setting.rewards
    if values["prior_mean"] is None:
        return None
    return max(1.0, 10 * rewards.noise if rewards.continuous else rewards.noise)


def _noise(setting: Setting, values: Values) -> float | tuple[float, ...] | None:
    rewards = setting.rewards
    if rewards.unit:
        return None
    return tuple(max(sd, 1e-9) for sd in rewards.sds) or max(rewards.noise, 1e-9)


def _shape(key: str, symbol: str, help: str) -> Number:
    return Number(
        key,
        symbol,
        help,
        1.0,
        low=0.1,
        high=1e6,
        slider=(0.5, 20),
        applies=lambda setting: setting.rewards.unit,
    )


def _normal(key: str, symbol: str, help: str, tuned: Tuning, **more: Any) -> Number:
    return ArmNumber(
        key,
        symbol,
        help,
        power=1,
        advanced=True,
        tuned=tuned,
        applies=lambda setting: not setting.rewards.unit,
        **more,
    )


def needs_coins(setting: Setting) -> str | None:
    """For a policy that counts on its model being right."""
    if not (setting.rewards.binary and setting.rewards.unit):
        return "needs arms that win or lose, paying 1 or 0, and not costs or other amounts"
    return (
        None if setting.steady else "needs each arm to keep one chance of a win, but these change"
    )


BETA_PRIOR = (
    _shape("prior_alpha", "α", "The Beta prior's imagined wins."),
    _shape("prior_beta", "β", "The Beta prior's imagined losses."),
)
PRIORS = (
    *(ArmNumber(**vars(shape)) for shape in BETA_PRIOR),
    _normal(
        "prior_mean",
        "μ₀",
        "The normal prior's mean. With neither this nor σ₀, the prior is flat.",
        lambda setting, values: 0.0 if "prior_sd" in values else None,
        default=0.0,
        slider=(-5, 5),
        unset="flat",
    ),
    _normal(
        "prior_sd",
        "σ₀",
        "The normal prior's standard deviation. Left out beside μ₀, ten times the noise.",
        _vague,
        low=1e-9,
        slider=(0.1, 20),
        unset="flat",
    ),
    _normal(
        "noise_sd",
        "σ",
        "The noise that it assumes. On a bounded bandit, giving μ₀, σ₀ or σ replaces the Beta.",
        _noise,
        low=1e-9,
        slider=(0.1, 5),
        unset="Beta",
    ),
)
