"""Turn hooks and the loop into machine code, once, and keep it on disk for the next launch."""

import threading
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from numba.extending import register_jitable

from model.engine import compiled
from model.engine.block import UNFINISHED
from model.engine.compiled import machine_code
from model.engine.hooks import Hook
from model.simulation import cache, numba_lanes  # noqa: F401 (it works by being imported)
from model.simulation.loop import open_block
from model.simulation.numba_internals import HOOK, OPTIONS, open_arguments, use_cache_folder

_lock = threading.RLock()


def _build(key: cache.Code, build: Callable[[bool], Any]) -> Any:
    """`build(keep)` compiles the function, or with `keep` loads it from the cache if it can."""
    if key in machine_code:  # no lock, so that finished code never waits behind a compilation
        return machine_code[key]
    with _lock:
        if key not in machine_code:
            while compiled.waiting:
                function, options = compiled.waiting.pop()
                register_jitable(**OPTIONS, **options)(function)
            use_cache_folder(str(cache.folder()))
            keep = cache.is_whole(key) or cache.discard(key)
            try:
                machine_code[key] = build(keep)
            except OSError:  # the disk is full, or another copy of the app took the files away
                machine_code[key], keep = build(False), False
            if keep and not cache.is_whole(key):
                cache.seal(key)
    return machine_code[key]


def hook_address(hook: Hook) -> int:
    """The address of the hook as machine code, which takes a header, its numbers and the round."""
    if hook in machine_code:
        return int(machine_code[hook].address)
    function, rule = hook.function, hook.rule
    own_kinds = "".join(each.kind for each in hook.own_arguments)
    rule_kinds = "".join(each.kind for each in hook.rule_arguments)
    rule_bytes = 8 * len(rule_kinds)

    def entry(header: int, numbers: int, t: int) -> None:
        # A cfunc only prints an exception and returns, so the loop must be told another way.
        b = open_block(header)
        b.fault[UNFINISHED] += 1
        own = open_arguments(b, numbers + rule_bytes, own_kinds)
        if rule is None:
            function(b, t, *own)
        else:
            function(b, t, rule, open_arguments(b, numbers, rule_kinds), *own)
        b.fault[UNFINISHED] -= 1

    # Cache files are named after the function. With one name for all hooks, two copies of the
    # app could number their files alike and then load each other's code.
    entry.__qualname__ = cache.name_of(hook)
    code = _build(hook, lambda keep: numba.cfunc(HOOK, cache=keep, **OPTIONS)(entry))
    return int(code.address)


def entry_point(function: Callable[..., int], signature: str) -> Callable[..., int]:
    """`function` as machine code that releases the interpreter's lock while it runs."""

    def build(keep: bool) -> Any:
        options = {"cache": keep, "nogil": True, "no_cfunc_wrapper": True, **OPTIONS}
        twin = FunctionType(function.__code__, function.__globals__)
        twin.__qualname__ = cache.name_of(function)  # which names its files
        return numba.njit(signature, **options)(twin)

    code: Callable[..., int] = _build(function, build)
    return code
