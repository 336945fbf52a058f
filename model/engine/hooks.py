"""How a policy's functions get their parameters and their memory: by the names of their arguments.

An argument annotated with one of the four types below is the policy's own memory of that name,
which starts at 0. Any other is the parameter, or the derived value, of that name.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np

from model.arrays import Floats
from model.engine.block import Block

VALUE, BY_ARM, BY_RUN = "var"  # a letter each, since the compiler is handed them as one word

# For a hook, which sees a whole block of runs.
PerArm = Annotated[Floats, BY_ARM]  # [arm, run]
PerRun = Annotated[Floats, BY_RUN]  # [run]
# For a rule, which sees one arm of one run.
Kept = Annotated[float, BY_ARM]
KeptForRun = Annotated[float, BY_RUN]

Rule = Callable[..., Any]
Arguments = tuple[Any, ...]  # numbers, and whole arrays of memory


class Argument(NamedTuple):
    name: str
    kind: str


class Slots(NamedTuple):
    """Where a policy's named memory lies, and how many slots there are in all."""

    places: dict[Argument, int]
    per_arm: int
    per_run: int


@lru_cache(maxsize=512)
def _arguments(function: Callable[..., Any], skipped: int) -> tuple[Argument, ...]:
    named = list(inspect.signature(function).parameters.values())[skipped:]
    return tuple(Argument(each.name, _kind(each.annotation)) for each in named)


def _kind(annotation: object) -> str:
    kinds = {"PerArm": BY_ARM, "Kept": BY_ARM, "PerRun": BY_RUN, "KeptForRun": BY_RUN}
    if isinstance(annotation, str):  # under `from __future__ import annotations`
        return kinds.get(annotation, VALUE)
    return next(iter(getattr(annotation, "__metadata__", ())), VALUE)


@dataclass(frozen=True)
class Hook:
    """`function(block, t, …)`, or with a rule, `function(block, t, rule, its arguments, …)`.

    The function is then a shared kernel, which loops over arms and runs and supplies the rule's
    first two arguments.
    """

    function: Callable[..., None]
    rule: Rule | None = None

    @cached_property
    def rule_arguments(self) -> tuple[Argument, ...]:
        return _arguments(self.rule, 2) if self.rule else ()

    @cached_property
    def own_arguments(self) -> tuple[Argument, ...]:
        return _arguments(self.function, 4 if self.rule else 2)

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return self.rule_arguments + self.own_arguments

    def interpret(self, b: Block, t: int, numbers: Floats) -> None:
        """Run it as plain Python. `numbers` has a value, or a slot of memory, for each argument."""
        opened = [
            number if kind == VALUE else (b.state if kind == BY_ARM else b.memo)[int(number)]
            for (_, kind), number in zip(self.arguments, numbers, strict=True)
        ]
        count = len(self.rule_arguments)
        leading = (self.rule, tuple(opened[:count])) if self.rule else ()
        self.function(b, t, *leading, *opened[count:])


def as_hook(declared: "Hook | Callable[..., None] | None") -> Hook | None:
    return declared if declared is None or isinstance(declared, Hook) else Hook(declared)


def at(arguments: Arguments, arm: int, run: int) -> Arguments:
    """A rule's arguments for one arm of one run: of each array of memory, that entry."""
    return tuple(
        each[(arm, run)[-each.ndim :]] if isinstance(each, np.ndarray) else each
        for each in arguments
    )


def keep(arguments: Arguments, arm: int, run: int, new: Any) -> None:
    """Store what a rule returned: a new entry for each of its arrays of memory, in their order."""
    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    for array, entry in zip(arrays, new if isinstance(new, tuple) else (new,), strict=True):
        array[(arm, run)[-array.ndim :]] = entry
