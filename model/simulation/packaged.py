"""What a package needs from below numba's public interface: portable code, and a shared cache."""

import itertools
import pickle
import sys
from typing import Any

import numba
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import CacheImpl, UserProvidedCacheLocator
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from model.engine.hooks import Hook
from model.simulation.cache import Code


class SharedLocator(UserProvidedCacheLocator):
    """Numba stamps a package's cache with the running program. Windows has two of those, and each
    would take the other's files for stale. The names in `cache.py` already tell what is stale."""

    def get_source_stamp(self) -> int:
        return 0


def name_symbols_apart() -> None:
    """For portable code, before it is compiled. Numba numbers each function's symbol, and tuned
    code that met the same number in the same process would be linked to the portable function."""
    FunctionIdentity._unique_ids = itertools.count(10**9)


def load(code: Code, data: bytes) -> tuple[Any, object]:
    """From a data file of numba's cache: a hook's address or an entry point, and what owns it."""
    with global_compiler_lock:
        # Numba would first refresh the context, which takes 0.1 s and serves only compiling.
        result = CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data))
        if isinstance(code, Hook):
            name = result.fndesc.llvm_cfunc_wrapper_name
            return result.library.get_pointer_to_function(name), result
        function = numba.njit(code)  # it checks the arguments' types, and compiles nothing
        function.add_overload(result)
        function.disable_compile()
        return function, result


if getattr(sys, "frozen", False):
    CacheImpl._locator_classes = [SharedLocator]
