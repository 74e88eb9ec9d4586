"""The network's arithmetic and a prefetch, written as LLVM vector code.

Numba does not reliably vectorise loops this short. LLVM's generic vectors compile for any CPU.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from horsemill.morris.engine.evaluation.network import (
    FIRST_SCALE,
    LINE_STATES,
    LINES_A_WORD,
    NETWORK,
    OUTPUT_SHIFT,
    SECOND_SHIFT,
    SECOND_WIDTH,
    WIDTH,
)
from horsemill.morris.jit.primitives import primitive

_I8, _I16, _I32, _I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))
_LANES = 8  # Sums of pairs that one 256-bit multiply-add gives.
_ROW_BYTES = 2 * WIDTH


def _load(builder: Any, base: Any, offset: Any, element: Any, count: int) -> Any:
    address = builder.gep(base, [_I64(offset) if isinstance(offset, int) else offset])
    return builder.load(builder.bitcast(address, ir.VectorType(element, count).as_pointer()), align=2)


def _splat(vector: Any, number: int) -> Any:
    return ir.Constant(vector.type, [number] * vector.type.count)


def _limited(builder: Any, vector: Any, comparison: str, limit: int) -> Any:
    bound = _splat(vector, limit)
    return builder.select(builder.icmp_signed(comparison, vector, bound), vector, bound)


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_I32, len(lanes)), lanes))


def _multiply_pairs_avx2(builder: Any, left: Any, right: Any) -> Any:
    shape = ir.FunctionType(ir.VectorType(_I32, _LANES), [left.type, right.type])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.x86.avx2.pmadd.wd")
    return builder.call(function, [left, right])


def _multiply_pairs(builder: Any, left: Any, right: Any) -> Any:
    """The sums of neighbouring products. LLVM does not see that this is one instruction with AVX2."""
    count = left.type.count
    wide = ir.VectorType(_I32, count)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    return builder.add(*(_lanes(builder, products, list(range(first, count, 2))) for first in (0, 1)))


def _offset(field: str) -> int:
    assert NETWORK.fields is not None
    return int(NETWORK.fields[field][1])


def _with_lines(builder: Any, network: Any, total: Any, number: int, word: Any) -> Any:
    """Add the row of each line of a word."""
    for byte in range(LINES_A_WORD):
        first_row = builder.gep(network, [_I64((number * LINES_A_WORD + byte) * LINE_STATES * _ROW_BYTES)])
        state = builder.and_(builder.lshr(word, _I64(8 * byte)), _I64(LINE_STATES - 1))
        total = builder.add(
            total, _load(builder, first_row, builder.mul(state, _I64(_ROW_BYTES)), _I16, WIDTH)
        )
    return total


def _first_layer(builder: Any, network: Any, rows: list[Any], words: list[Any], last_word: Any) -> Any:
    total = ir.Constant(ir.VectorType(_I16, WIDTH), None)
    for row in rows:
        total = builder.add(total, _load(builder, network, builder.mul(row, _I64(_ROW_BYTES)), _I16, WIDTH))
    for number, word in enumerate(words):
        total = _with_lines(builder, network, total, number, word)
    whole = cgutils.alloca_once_value(builder, total)
    with builder.if_then(builder.icmp_signed(">=", last_word, _I64(0))):
        builder.store(_with_lines(builder, network, total, len(words), last_word), whole)
    return _limited(builder, _limited(builder, builder.load(whole), ">", 0), "<", 2 * FIRST_SCALE)


def _second_layer(builder: Any, network: Any, hidden: Any, multiply_pairs: Any) -> list[Any]:
    """Its sums, a vector for each eight."""
    pairs = builder.bitcast(hidden, ir.VectorType(_I32, WIDTH // 2))
    firsts = range(0, SECOND_WIDTH, _LANES)
    totals = [_load(builder, network, _offset("second_bias") + 4 * first, _I32, _LANES) for first in firsts]
    for start in range(0, WIDTH // 2, _LANES):
        parts = [ir.Constant(total.type, None) for total in totals]
        for pair in range(start, start + _LANES):
            inputs = builder.bitcast(_lanes(builder, pairs, [pair] * _LANES), ir.VectorType(_I16, 2 * _LANES))
            for index, first in enumerate(firsts):
                offset = _offset("second") + 4 * (pair * SECOND_WIDTH + first)
                weights = _load(builder, network, offset, _I16, 2 * _LANES)
                parts[index] = builder.add(parts[index], multiply_pairs(builder, inputs, weights))
        # No part comes near this limit. It keeps LLVM from joining the parts into one chain of additions,
        # in which each would wait for the one before.
        limited = (_limited(builder, part, "<", 1 << 30) for part in parts)
        totals = list(map(builder.add, totals, limited))
    return totals


def _last_layers(builder: Any, network: Any, hidden: Any, multiply_pairs: Any) -> Any:
    result = ir.Constant(ir.VectorType(_I32, _LANES), None)
    for index, total in enumerate(_second_layer(builder, network, hidden, multiply_pairs)):
        first = index * _LANES
        active = builder.ashr(_limited(builder, total, ">", 0), _splat(total, SECOND_SHIFT))
        weights, bias = (
            _load(builder, network, _offset(field) + 4 * first, _I32, _LANES)
            for field in ("output", "output_bias")
        )
        result = builder.add(result, builder.add(builder.mul(active, weights), bias))
    score = _I32(0)
    for lane in range(_LANES):
        score = builder.add(score, builder.extract_element(result, _I32(lane)))
    return builder.sext(builder.ashr(score, _I32(OUTPUT_SHIFT)), _I64)


@primitive
def run_network(_context: Any, state: Any, phase: Any, rows: Any, words: Any, last_word: Any) -> Any:
    """A network's score for some rows and the words of line states. A negative `last_word` is left out."""

    def generate(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        start = builder.add(builder.mul(arguments[1], _I64(NETWORK.itemsize)), _I64(state.offset("networks")))
        network = builder.gep(builder.bitcast(arguments[0], _I8.as_pointer()), [start])
        rows, words = (cgutils.unpack_tuple(builder, each) for each in arguments[2:4])
        hidden = _first_layer(builder, network, rows, words, arguments[4])
        has_avx2 = "+avx2" in target.codegen().magic_tuple()[2].split(",")
        return _last_layers(builder, network, hidden, _multiply_pairs_avx2 if has_avx2 else _multiply_pairs)

    return types.int64(state, types.int64, rows, words, types.int64), generate


@primitive
def prefetch_bucket(_context: Any, state: Any, bucket: Any) -> Any:
    """Start to load a bucket of the hash table, so that the wait overlaps other work."""

    def generate(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        size = state.typeof("table").strides[0]
        start = builder.add(builder.mul(arguments[1], _I64(size)), _I64(state.offset("table")))
        address = builder.gep(builder.bitcast(arguments[0], _I8.as_pointer()), [start])
        shape = ir.FunctionType(ir.VoidType(), [address.type, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, _I32(0), _I32(3), _I32(1)])
        return target.get_dummy_value()

    return types.void(state, types.int64), generate
