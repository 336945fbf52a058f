"""All that reaches below numba's public interface: a Block, a call by address, and LLVM's options.

A compiled Block is a dozen machine words, from which each array's address is computed. Passing
real arrays would copy hundreds of words on every call, several times a round. Calling hooks by
address lets the loop, each policy and each bandit compile once, not once for every pairing.
"""

from functools import partial, reduce
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_getattr_generic
from numba.core.typing.templates import (
    AttributeTemplate,
    ConcreteTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import intrinsic, models, register_model, type_callable
from numba.np.arrayobj import populate_array

from model.engine.block import CONSTANTS, FIELDS, SIZES, TABLES
from model.engine.compiled import where
from model.engine.hooks import BY_ARM, BY_RUN, VALUE, at, keep
from model.simulation.loop import call, open_block

# No fastmath: it breaks infinities and exact replay. No run-time: hooks never allocate.
OPTIONS = {"error_model": "numpy", "_nrt": False}
# These hold for the whole process. Unrolling lengthens compilation, and gains nothing on loops
# as short as those over a block's runs.
LLVM_OPTIONS = (
    "--unroll-runtime=false",
    "--force-vector-interleave=1",
    "--enable-epilogue-vectorization=false",
)

WORD = ir.IntType(64)
WORDS = (*SIZES, "memory", *(word for name in CONSTANTS for word in (name, f"{name}_length")))
HOOK = types.void(types.int64, types.int64, types.int64)  # the header, the values, the round


class BlockType(types.Type):
    def __init__(self) -> None:
        super().__init__("Block")


@register_model(BlockType)
class BlockModel(models.StructModel):
    def __init__(self, manager: Any, block_type: Any) -> None:
        super().__init__(manager, block_type, [(word, types.int64) for word in WORDS])


def _type_of(name: str) -> Any:
    name = TABLES[0] if name == "tables" else name
    if name in FIELDS:
        dtype, shape = FIELDS[name]
        return types.Array(getattr(types, dtype), len(shape), "C")
    if name in CONSTANTS:
        return types.Array(types.float64, 1, "C", readonly=True)
    return types.int64 if name in SIZES else None


class BlockAttributes(AttributeTemplate):
    key = BlockType

    def generic_resolve(self, block_type: Any, name: str) -> Any:
        return _type_of(name)


def _word(builder: Any, block: Any, size: str | int) -> Any:
    return WORD(size) if isinstance(size, int) else builder.extract_value(block, WORDS.index(size))


def _address(builder: Any, block: Any, name: str) -> Any:
    address = _word(builder, block, "memory")
    earlier = [FIELDS[field][1] for field in list(FIELDS)[: list(FIELDS).index(name)]]
    for sizes in dict.fromkeys(earlier):
        length = WORD(8 * earlier.count(sizes))
        for size in sizes:
            length = builder.mul(length, _word(builder, block, size))
        address = builder.add(address, length)
    return address


def _array(context: Any, builder: Any, array_type: Any, address: Any, shape: list[Any]) -> Any:
    item_size = WORD(array_type.dtype.bitwidth // 8)
    strides = [item_size]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(array_type)(context, builder)
    data = builder.inttoptr(address, array.data.type)
    populate_array(array, data=data, shape=shape, strides=strides, itemsize=item_size, meminfo=None)
    return array._getvalue()


def _attribute(context: Any, builder: Any, block_type: Any, block: Any, name: str) -> Any:
    word = partial(_word, builder, block)
    if name in SIZES:
        return word(name)
    if name in CONSTANTS:
        address, shape = word(name), [word(f"{name}_length")]
    elif name == "tables":
        address = _address(builder, block, TABLES[0])
        rows = builder.add(word("slots"), WORD(len(TABLES)))
        shape = [rows, builder.mul(word("arms"), word("runs"))]
    else:
        address, shape = _address(builder, block, name), list(map(word, FIELDS[name][1]))
    return _array(context, builder, _type_of(name), address, shape)


def _load(builder: Any, address: Any, kind: Any, count: int) -> list[Any]:
    start = builder.inttoptr(address, kind.as_pointer())
    return [builder.load(builder.gep(start, [WORD(index)])) for index in range(count)]


def _open_arguments(typing: Any, block: Any, address: Any, kinds: Any) -> Any:
    """A hook's arguments, from a number for each: its value, or its slot of memory."""
    type_of = {VALUE: types.float64, BY_ARM: _type_of("q"), BY_RUN: _type_of("top")}
    opened = types.Tuple([type_of[kind] for kind in kinds.literal_value])

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = _load(builder, arguments[1], ir.DoubleType(), len(opened))
        for place, kind in enumerate(kinds.literal_value):
            if kind != VALUE:
                field = "state" if kind == BY_ARM else "memo"
                shape = [_word(builder, arguments[0], size) for size in FIELDS[field][1][1:]]
                skipped = reduce(builder.mul, [builder.fptosi(items[place], WORD), WORD(8), *shape])
                start = builder.add(_address(builder, arguments[0], field), skipped)
                items[place] = _array(context, builder, type_of[kind], start, shape)
        return context.make_tuple(builder, opened, items)

    return opened(block, types.int64, kinds), build


def _type_at(context: Any) -> Any:
    return lambda arguments, arm, run: types.Tuple(
        [each.dtype if isinstance(each, types.Array) else each for each in arguments]
    )


def _entries(context: Any, builder: Any, signature: Any, arguments: Any) -> dict[int, Any]:
    """For `at` and `keep`: a pointer to the entry of each array among a rule's arguments."""
    indices = [context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 2)]
    pointers = {}
    for place, kind in enumerate(signature.args[0]):
        if isinstance(kind, types.Array):
            value = builder.extract_value(arguments[0], place)
            array = context.make_array(kind)(context, builder, value)
            pointers[place] = cgutils.get_item_pointer(
                context, builder, kind, array, indices[-kind.ndim :]
            )
    return pointers


def _at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    items = cgutils.unpack_tuple(builder, arguments[0], len(signature.args[0]))
    for place, pointer in _entries(context, builder, signature, arguments).items():
        items[place] = builder.load(pointer)
    return context.make_tuple(builder, signature.return_type, items)


def _keep(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kinds, items = [signature.args[3]], [arguments[3]]
    if isinstance(kinds[0], types.BaseTuple):
        kinds, items = list(kinds[0]), cgutils.unpack_tuple(builder, items[0], len(kinds[0]))
    pointers = _entries(context, builder, signature, arguments).values()
    for pointer, kind, item in zip(pointers, kinds, items, strict=True):
        builder.store(context.cast(builder, item, kind, types.float64), pointer)
    return context.get_dummy_value()


def _open_block(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, _load(builder, arguments[0], WORD, len(WORDS)))


def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    plan, hook, header, t = arguments
    words = context.make_array(signature.args[0])(context, builder, plan).data
    address, values = _load(builder, builder.ptrtoint(builder.gep(words, [hook]), WORD), WORD, 2)
    with builder.if_then(builder.icmp_unsigned("!=", address, WORD(0))):
        code = builder.inttoptr(address, ir.FunctionType(ir.VoidType(), [WORD] * 3).as_pointer())
        builder.call(code, [header, values, t])
    return context.get_dummy_value()


def _where(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.select(*arguments)


def _stand_in(function: Any, signature: Any, build: Any) -> None:
    """In compiled code, let `build` take the place of this Python function."""
    template = type(function.__name__, (ConcreteTemplate,), {"cases": [signature]})
    infer_global(function)(template)
    lower_builtin(function, *signature.args)(build)


def use_cache_folder(folder: str) -> None:
    """Whatever numba's environment variables say, which are meant for other programs."""
    numba.config.CACHE_DIR, numba.config.DISABLE_JIT = folder, False


for option in LLVM_OPTIONS:
    binding.set_option("banditscope", option)
type_callable(at)(_type_at)
lower_builtin(at, types.BaseTuple, types.Integer, types.Integer)(_at)
type_callable(keep)(lambda context: lambda arguments, arm, run, new: types.void)
lower_builtin(keep, types.BaseTuple, types.Integer, types.Integer, types.Any)(_keep)
infer_getattr(BlockAttributes)
lower_getattr_generic(BlockType)(_attribute)
open_arguments = intrinsic(prefer_literal=True)(_open_arguments)
_stand_in(open_block, BlockType()(types.int64), _open_block)
_stand_in(call, types.void(types.int64[::1], types.int64, types.int64, types.int64), _call)
_stand_in(where, types.float64(types.boolean, types.float64, types.float64), _where)
