"""Vectors of 64 unsigned bytes for kernels. LLVM turns them into whatever SIMD the processor has."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from horsemill.morris.jit.primitives import element_address, inline, primitive

LANES = 64
SQUARE = 16

_BYTE = ir.IntType(8)
_VECTOR = ir.VectorType(_BYTE, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("horsemill_lanes")


_lanes = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _splat(builder: Any, value: Any, element: Any = _BYTE, count: int = LANES) -> Any:
    empty = ir.Constant(ir.VectorType(element, count), ir.Undefined)
    first = builder.insert_element(empty, builder.trunc(value, element), cgutils.int32_t(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(cgutils.int32_t, count), None))


def _address(context: Any, builder: Any, array: Any, args: Any, kind: Any = _VECTOR) -> Any:
    return builder.bitcast(element_address(context, builder, array, *args[:2]), kind.as_pointer())


def _shuffle(builder: Any, two: Sequence[Any], order: Sequence[int]) -> Any:
    return builder.shuffle_vector(*two, ir.Constant(ir.VectorType(cgutils.int32_t, len(order)), list(order)))


def _zip_order(width: int) -> list[int]:
    return [lane // 2 + lane % 2 * width for lane in range(2 * width)]


def _operation(signature: Any, emit: Callable[..., Any]) -> Any:
    return signature, lambda _context, builder, _signature, args: emit(builder, *args)


@primitive
def load(_: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args), align=1)

    return _lanes(array, types.int64), build


@primitive
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args), align=1)

    return types.none(array, types.int64, _lanes), build


@primitive
def store_pairs(_: Any, array: Any, index: Any, low: Any, high: Any) -> Any:
    """Fill 64 uint16 with their low and high bytes."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        pairs = _shuffle(builder, args[2:], _zip_order(LANES))
        builder.store(pairs, _address(context, builder, array, args, pairs.type), align=2)

    return types.none(array, types.int64, _lanes, _lanes), build


@primitive
def transpose_square(_: Any, source: Any, first: Any, step: Any, out: Any, index: Any) -> Any:
    """Transpose `SQUARE` lines of `SQUARE` bytes. They start `step` bytes apart, and in `out` 64."""
    kind, half = ir.VectorType(_BYTE, SQUARE), SQUARE // 2
    orders = _zip_order(SQUARE)[:SQUARE], _zip_order(SQUARE)[SQUARE:]

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        def lines(array: Any, data: Any, start: Any, apart: Any) -> list[Any]:
            starts = [builder.add(start, builder.mul(apart, start.type(line))) for line in range(SQUARE)]
            return [_address(context, builder, array, [data, each], kind) for each in starts]

        vectors = [builder.load(address, align=1) for address in lines(source, *args[:3])]
        # Each perfect shuffle rotates the bits of (line, byte) by one.
        for _ in range(half.bit_length()):
            vectors = [
                _shuffle(builder, vectors[line::half], order) for line in range(half) for order in orders
            ]
        for vector, address in zip(vectors, lines(out, args[3], args[4], args[2].type(LANES)), strict=True):
            builder.store(vector, address, align=1)

    return types.none(source, types.int64, types.int64, out, types.int64), build


@primitive
def store_eight_toggled(_: Any, out: Any, index: Any, words: Any, first: Any, bits: Any) -> Any:
    """`out[index:][:8] = words[first:][:8] ^ bits`, on arrays of int32."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        kind = ir.VectorType(cgutils.int32_t, 8)
        loaded = builder.load(_address(context, builder, words, args[2:], kind), align=4)
        toggled = builder.xor(loaded, _splat(builder, args[4], cgutils.int32_t, 8))
        builder.store(toggled, _address(context, builder, out, args, kind), align=4)

    return types.none(out, types.int64, words, types.int64, types.int64), build


@primitive
def splat(_: Any, value: Any) -> Any:
    return _operation(_lanes(types.int64), _splat)


@primitive
def spread_bits(_: Any, bits: Any) -> Any:
    """255 in each lane whose bit is set, else 0."""

    def emit(builder: Any, bits: Any) -> Any:
        return builder.sext(builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES)), _VECTOR)

    return _operation(_lanes(types.int64), emit)


@primitive
def add(_: Any, left: Any, right: Any) -> Any:
    """The sum modulo 256."""
    return _operation(_lanes(_lanes, _lanes), lambda builder, a, b: builder.add(a, b))


@primitive
def subtract(_: Any, left: Any, right: Any) -> Any:
    """The difference modulo 256."""
    return _operation(_lanes(_lanes, _lanes), lambda builder, a, b: builder.sub(a, b))


@primitive
def where_bit(_: Any, flags: Any, bit: Any, if_set: Any, if_clear: Any) -> Any:
    def emit(builder: Any, flags: Any, bit: Any, if_set: Any, if_clear: Any) -> Any:
        chosen = builder.and_(flags, _splat(builder, builder.shl(bit.type(1), bit)))
        return builder.select(
            builder.icmp_unsigned("==", chosen, ir.Constant(_VECTOR, None)), if_clear, if_set
        )

    return _operation(_lanes(_lanes, types.int64, _lanes, _lanes), emit)


@primitive
def where_greater(_: Any, left: Any, right: Any, if_so: Any, if_not: Any) -> Any:
    def emit(builder: Any, left: Any, right: Any, if_so: Any, if_not: Any) -> Any:
        return builder.select(builder.icmp_unsigned(">", left, right), if_so, if_not)

    return _operation(_lanes(_lanes, _lanes, _lanes, _lanes), emit)


@primitive
def where_equal(_: Any, lanes: Any, value: Any, if_so: Any, if_not: Any) -> Any:
    def emit(builder: Any, lanes: Any, value: Any, if_so: Any, if_not: Any) -> Any:
        return builder.select(builder.icmp_unsigned("==", lanes, _splat(builder, value)), if_so, if_not)

    return _operation(_lanes(_lanes, types.int64, _lanes, _lanes), emit)


@inline
def minimum(left: Any, right: Any) -> Any:
    return where_greater(left, right, right, left)


@inline
def maximum(left: Any, right: Any) -> Any:
    return where_greater(left, right, left, right)


def _comparison(operator: str) -> Any:
    def emit(builder: Any, lanes: Any, value: Any) -> Any:
        return builder.bitcast(
            builder.icmp_unsigned(operator, lanes, _splat(builder, value)), ir.IntType(LANES)
        )

    return _operation(types.int64(_lanes, types.int64), emit)


@primitive
def equal_bits(_: Any, lanes: Any, value: Any) -> Any:
    """A bit for each lane that equals the value."""
    return _comparison("==")


@primitive
def greater_bits(_: Any, lanes: Any, value: Any) -> Any:
    return _comparison(">")


@primitive
def least(_: Any, lanes: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        kind, name = ir.FunctionType(_BYTE, [_VECTOR]), f"llvm.vector.reduce.umin.v{LANES}i8"
        smallest = builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])
        return builder.zext(smallest, ir.IntType(64))

    return _operation(types.int64(_lanes), emit)
