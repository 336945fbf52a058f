"""Teach numba the lanes of `engine/lanes.py`, as LLVM's vectors.

LLVM vectorises only an innermost loop, so a sum over slots would pass through memory at each term.
"""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    overload,
    register_model,
    type_callable,
)

from model.engine import lanes
from model.engine.compiled import where

WORD, PLACE, PAIR = ir.IntType(64), ir.IntType(32), ir.VectorType(ir.DoubleType(), 2)
INLINED = {"jit_options": {"forceinline": True, "_nrt": False}}
ARITHMETIC = {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}
COMPARISONS = {"eq": "==", "lt": "<", "gt": ">", "ge": ">="}


class InLanes(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"{type(self).__name__}{count}")
        self.count = count


class Runs(InLanes):
    """Held as the first of them."""


class Truths(InLanes):
    pass


class Numbers(InLanes):
    def unify(self, context: Any, other: Any) -> Any:
        """So that a sum may start from a plain 0."""
        return self if isinstance(other, types.Number) else None


def _model(manager: Any, kind: InLanes) -> Any:
    element = ir.DoubleType() if isinstance(kind, Numbers) else ir.IntType(1)
    llvm = WORD if isinstance(kind, Runs) else ir.VectorType(element, kind.count)
    return models.PrimitiveModel(manager, kind, llvm)


def _count(*kinds: Any) -> int:
    """0 if none of them is in lanes."""
    return max((kind.count for kind in kinds if isinstance(kind, InLanes)), default=0)


def _shuffle(builder: Any, one: Any, two: Any, places: Sequence[int]) -> Any:
    return builder.shuffle_vector(one, two, ir.VectorType(PLACE, len(places))(list(places)))


def _spread(context: Any, builder: Any, kind: Any, wanted: Numbers, value: Any) -> Any:
    """A plain number stands in every lane."""
    number = context.cast(builder, value, kind, types.float64)
    one = builder.insert_element(PAIR(None), number, PLACE(0))
    return _shuffle(builder, one, one, [0] * wanted.count)


def _define(function: Any, result: type[InLanes], build: Any, *leading: type[InLanes]) -> None:
    """For two numbers, after any `leading` argument, where some argument is in lanes."""

    def lower(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        wanted = Numbers(signature.return_type.count)
        pair = zip(given[-2:], signature.args[-2:], strict=True)
        return build(builder, *given[:-2], *(context.cast(builder, *each, wanted) for each in pair))

    def type_pair(one: Any, two: Any) -> Any:
        return result(_count(one, two)) if Numbers in (type(one), type(two)) else None

    def type_choice(condition: Any, one: Any, two: Any) -> Any:
        return result(condition.count) if isinstance(condition, Truths) else None

    type_callable(function)(lambda context: type_choice if leading else type_pair)
    pairs = [(Numbers, Numbers), (Numbers, types.Number), (types.Number, Numbers)]
    for pair in [(types.Any, types.Any)] if leading else pairs:
        lower_builtin(function, *leading, *pair)(lower)


def _parts(index: Any) -> list[Any]:
    return list(index) if isinstance(index, types.BaseTuple) else [index]


def _pointer(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    """To array[…, run], as a vector of the array's own elements."""
    kind, index = signature.args[:2]
    values = [given[1]] if isinstance(index, Runs) else cgutils.unpack_tuple(builder, given[1])
    places = [
        value if isinstance(part, Runs) else context.cast(builder, value, part, types.intp)
        for part, value in zip(_parts(index), values, strict=True)
    ]
    array = context.make_array(kind)(context, builder, given[0])
    first = cgutils.get_item_pointer(context, builder, kind, array, places)
    vector = ir.VectorType(context.get_data_type(kind.dtype), _count(*_parts(index)))
    return builder.bitcast(first, vector.as_pointer())


def _type_load(typing: Any, array: Any, index: Any) -> Any:
    """Whole numbers are read as signed."""
    result = Numbers(_count(*_parts(index)))

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        loaded = builder.load(_pointer(context, builder, signature, given), align=4)
        is_float = array.dtype is types.float64
        return loaded if is_float else builder.sitofp(loaded, context.get_value_type(result))

    return result(array, index), build


def _type_store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        numbers = context.cast(builder, given[2], value, Numbers(_count(*_parts(index))))
        if array.dtype is not types.float64:
            whole = context.get_data_type(array.dtype)
            numbers = builder.fptosi(numbers, ir.VectorType(whole, numbers.type.count))
        builder.store(numbers, _pointer(context, builder, signature, given), align=4)

    return types.void(array, index, value), build


_load, _store = intrinsic(_type_load), intrinsic(_type_store)


@overload(operator.getitem, **INLINED)
def _get(array, index):  # type: ignore[no-untyped-def]
    return (lambda array, index: _load(array, index)) if _count(*_parts(index)) else None


@overload(operator.setitem, **INLINED)
def _set(array, index, value):  # type: ignore[no-untyped-def]
    fits = _count(*_parts(index))
    return (lambda array, index, value: _store(array, index, value)) if fits else None


def _pair_at(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    """One load for each pair, which on many processors beats their own gather."""
    table, bits = (
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args[:2], given, strict=False)
    )
    count, pieces = _count(signature.args[2]) or 1, []
    for lane in range(count):
        word = builder.load(builder.gep(bits, [builder.add(given[2], WORD(lane))]))
        first = builder.gep(table, [builder.and_(word, WORD(255))])
        pieces.append(builder.load(builder.bitcast(first, PAIR.as_pointer()), align=8))
    while len(pieces) > 1:
        joined = range(2 * pieces[0].type.count)
        pairs = zip(pieces[::2], pieces[1::2], strict=True)
        pieces = [_shuffle(builder, one, two, joined) for one, two in pairs]
    both = [_shuffle(builder, pieces[0], pieces[0], range(side, 2 * count, 2)) for side in (0, 1)]
    if count == 1:
        both = [builder.extract_element(each, PLACE(0)) for each in both]
    return context.make_tuple(builder, signature.return_type, both)


def _marks_of(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return builder.zext(builder.bitcast(given[0], ir.IntType(_count(*signature.args) or 1)), WORD)


def _lowest_marked(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    return builder.add(given[0], builder.cttz(given[1], cgutils.true_bit))


def _each_of(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    end = builder.add(given[0], WORD(_count(*signature.args) or 1))
    make = context.get_function(range, signature.return_type(types.int64, types.int64))
    return make(builder, [given[0], end])


def _abs(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    words = ir.VectorType(WORD, signature.return_type.count)
    unsigned = builder.and_(builder.bitcast(given[0], words), words([2**63 - 1] * words.count))
    return builder.bitcast(unsigned, given[0].type)


def _stand_in(function: Any, typer: Any, build: Any) -> None:
    type_callable(function)(lambda context: typer)
    lower_builtin(function, types.VarArg(types.Any))(build)


for lane_type in (Runs, Truths, Numbers):
    register_model(lane_type)(_model)
lower_cast(types.Number, Numbers)(_spread)
for name, instruction in ARITHMETIC.items():
    for each in (name, f"i{name}"):
        _define(getattr(operator, each), Numbers, getattr(ir.IRBuilder, instruction))
for name, sign in COMPARISONS.items():
    compare = partial(lambda sign, builder, *pair: builder.fcmp_ordered(sign, *pair), sign)
    _define(getattr(operator, name), Truths, compare)
_define(where, Numbers, ir.IRBuilder.select, Truths)
type_callable(abs)(lambda context: lambda x: x if isinstance(x, Numbers) else None)
lower_builtin(abs, Numbers)(_abs)
overload(lanes.whole_lanes, **INLINED)(lambda runs, count: lambda runs, count: runs & -count)
_stand_in(
    lanes.lanes_from,
    lambda first, count: Runs(count.literal_value) if isinstance(count, types.Literal) else None,
    lambda context, builder, signature, given: given[0],
)
_stand_in(lanes.each_of, lambda run: types.range_state64_type, _each_of)
_stand_in(lanes.marks_of, lambda condition: types.int64, _marks_of)
_stand_in(lanes.lowest_marked, lambda run, marks: types.int64, _lowest_marked)
_stand_in(
    lanes.pair_at,
    lambda table, bits, run: types.UniTuple(
        Numbers(run.count) if _count(run) else types.float64, 2
    ),
    _pair_at,
)
