"""Scalar machine instructions, each with a portable twin where a processor may lack it."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from horsemill.morris.jit.primitives import at, element_address, inline, popcount, primitive

_WORD = ir.IntType(64)
# These have the instructions, but in microcode that is slower than the tables below.
_SLOW_PROCESSORS = ("bdver", "znver1", "znver2")


def _byte_tables() -> tuple[Any, Any]:
    """Extraction and deposit for every byte of mask and byte of value."""
    mask, value = np.divmod(np.arange(1 << 16), 256)
    extracted, deposited, used = np.zeros((3, 1 << 16), np.int64)
    for bit in range(8):
        chosen = mask >> bit & 1
        extracted |= (value >> bit & chosen) << used
        deposited |= (value >> used & chosen) << bit
        used += chosen
    return extracted.astype(np.uint8), deposited.astype(np.uint8)


_EXTRACTED, _DEPOSITED = _byte_tables()


@inline
def _portable_extract(value: int, mask: int) -> int:
    result = 0
    for shift in (16, 8, 0):
        part = mask >> shift & 255
        result = result << popcount(part) | at(_EXTRACTED, part << 8 | value >> shift & 255)
    return result


@inline
def _portable_deposit(value: int, mask: int) -> int:
    result = 0
    for shift in (0, 8, 16):
        part = mask >> shift & 255
        result |= at(_DEPOSITED, part << 8 | value & 255) << shift
        value >>= popcount(part)
    return result


def _bmi2(instruction: str, twin: Any) -> Any:
    signature = types.int64(types.int64, types.int64)

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        _, processor, features = context.codegen().magic_tuple()
        if (
            "+bmi2" in features.split(",")
            and processor != "generic"
            and not processor.startswith(_SLOW_PROCESSORS)
        ):
            kind = ir.FunctionType(_WORD, [_WORD, _WORD])
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, instruction), args)
        dispatcher = context.typing_context.resolve_value_type(twin)
        call = context.typing_context.resolve_function_type(dispatcher, signature.args, {})
        return context.get_function(dispatcher, call)(builder, args)

    return signature, build


@primitive
def extract(_: Any, value: Any, mask: Any) -> Any:
    """The bits of `value` under a 24-bit mask, packed together."""
    return _bmi2("llvm.x86.bmi.pext.64", _portable_extract)


@primitive
def deposit(_: Any, value: Any, mask: Any) -> Any:
    """The low bits of `value`, spread out over a 24-bit mask."""
    return _bmi2("llvm.x86.bmi.pdep.64", _portable_deposit)


@primitive
def lesser(_: Any, left: Any, right: Any) -> Any:
    """`min` without a branch, which LLVM is apt to choose in a loop even where it cannot be predicted."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        excess = builder.sub(*args)
        # Empty assembly, on any processor: it only hides the pattern from the optimiser.
        mask = builder.asm(
            ir.FunctionType(_WORD, [_WORD]), "", "=r,0", [builder.ashr(excess, _WORD(63))], False
        )
        return builder.add(args[1], builder.and_(excess, mask))

    return types.int64(types.int64, types.int64), build


@primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        address = builder.bitcast(element_address(context, builder, array, *args), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        for_reading, keep_close, as_data = map(cgutils.int32_t, (0, 3, 1))
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, keep_close, as_data])

    return types.none(array, types.int64), build


def _word_address(context: Any, builder: Any, array: Any, args: Any) -> Any:
    return builder.bitcast(element_address(context, builder, array, *args[:2]), _WORD.as_pointer())


@primitive
def word_at(_: Any, array: Any, index: Any) -> Any:
    """Eight bytes from any place in an array of bytes."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_word_address(context, builder, array, args), align=1)

    return types.int64(array, types.int64), build


@primitive
def put_word(_: Any, array: Any, index: Any, word: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _word_address(context, builder, array, args), align=1)

    return types.none(array, types.int64, types.int64), build


@primitive
def claim(_: Any, counter: Any, amount: Any) -> Any:
    """Add to `counter[0]` atomically and return what it was: how threads share out rows."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        address = element_address(context, builder, counter, args[0], _WORD(0))
        return builder.atomic_rmw("add", address, args[1], "monotonic")

    return types.int64(counter, types.int64), build
