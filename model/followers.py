"""Lists that name or weigh a grid's rows and columns, and so must follow them through an edit."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from model.parameters import Grid, Numbers, Values

NAMED_BY = {"arm": "names", "context": "contexts", "feature": "features"}
FOLLOWERS = {*NAMED_BY.values(), "shares", "counts"}
Origins = list[int | None]  # for each row or column, its place before the edit; None if it is new


@dataclass(frozen=True)
class Rearranged:
    """A list or a grid, with where its rows and columns came from."""

    value: Any
    rows: Origins
    columns: Origins


def axes(parameter: Numbers) -> tuple[str, str]:
    """What a row stands for, and what a column does."""
    return (parameter.row, parameter.per) if isinstance(parameter, Grid) else (parameter.per, "")


def _taken(old: Any, origins: Origins, fresh: Any) -> list[Any]:
    return [fresh if place is None or place >= len(old) else old[place] for place in origins]


def following(parameter: Numbers, edit: Rearranged, given: Values) -> dict[str, Any]:
    """The new values of whichever followers are given."""
    changes: dict[str, Any] = {}
    for noun, origins in zip(axes(parameter), (edit.rows, edit.columns), strict=True):
        if (key := NAMED_BY.get(noun)) and key in given:
            names = enumerate(_taken(given[key], origins, ""), 1)
            changes[key] = [name or f"{noun} {n}" * (noun != "arm") for n, name in names]
        if noun == "context" and "shares" in given:
            changes["shares"] = _taken(given["shares"], origins, float(np.mean(given["shares"])))
    if "counts" in given:
        rows = zip(_taken(given["counts"], edit.rows, ()), edit.value, strict=True)
        changes["counts"] = [_taken(old, edit.columns[: len(new)], 1) for old, new in rows]
    return changes
