"""TOML text in and out, with errors that give the line."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import tomli_w

from model.errors import InputError, quoted
from model.files.disk import read_bytes


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8. Save the file again as UTF-8.", f"line {line}") from None


def parse(text: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("has brackets nested too deeply.") from None
    except ValueError as error:
        lines = text.split("\n")
        found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        if not found:
            raise InputError("has a number with too many digits.") from None
        number = int(found[1] or len(text.rstrip().split("\n")))
        line = lines[number - 1].strip()
        hint = ""
        if re.search(r"[^\S \t]", lines[number - 1]):
            hint = " It has a no-break or other special space: type a plain one."
        elif re.search(r"=\s*-?\d+,\d+\s*(#|$)", line):
            hint = " Write decimals with a point, and no commas in large numbers."
        elif re.search(r"=\s*\[?\s*([^\W\d]|[“‘])", line):
            hint = ' Put text in straight quotes, as in kind = "ucb"; write true and false small.'
        reason = f"{str(error)[: found.start()]} in {quoted(line)}.{hint}"
        raise InputError(reason, f"line {number}") from None


def _value(value: Any) -> str:
    """tomli-w puts each element of a list on its own line, which would bury a table of rewards."""
    if isinstance(value, np.ndarray):
        # A list of finite numbers in JSON is one in TOML, and this is twenty times Python's speed.
        text = orjson.dumps(np.ascontiguousarray(value), option=orjson.OPT_SERIALIZE_NUMPY).decode()
        text = text.replace(".0,", ",").replace(".0]", "]").replace(",", ", ")
        if value.ndim == 1:
            return text
        return "[\n  " + text[1:-1].replace("], ", "],\n  ") + ",\n]"
    if isinstance(value, float):
        return repr(int(value) if value.is_integer() and abs(value) < 1e15 else value)
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + " }"
    if not isinstance(value, list | tuple):
        return tomli_w.dumps({"x": value})[len("x = ") : -1]
    if value and isinstance(value[0], list | np.ndarray | Mapping):
        return "[\n" + "".join(f"  {_value(item)},\n" for item in value) + "]"
    return f"[{', '.join(map(_value, value))}]"


def section(heading: str, table: Mapping[str, Any]) -> str:
    lines = [f"{key} = {_value(value)}\n" for key, value in table.items() if value is not None]
    return (f"\n{heading}\n" if heading else "") + "".join(lines)
