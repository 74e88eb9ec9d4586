"""The ground that compiled code stands on: the `kernel` decorator and portable scalar primitives."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from horsemill.compiling import compiled

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def kernel(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Compile on first use, release the GIL, and keep the code on disk.

    A kernel cannot allocate: without reference counts, passing arrays to helpers is free.
    """
    return compiled(nogil=True, error_model="numpy", _nrt=False)(function)


def inline(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """A helper that only kernels call, and that is compiled into them."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy", "_nrt": False}
    return cast(Callable[_Parameters, _Result], numba.njit(forceinline=True, **options)(function))


def primitive(define: Callable[..., Any]) -> Callable[..., Any]:
    """An operation given as LLVM code: `define` maps argument types to a signature and a builder."""
    return cast(Callable[..., Any], intrinsic(define))


def element_address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


@primitive
def popcount(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@primitive
def trailing_zeros(_: Any, bits: Any) -> Any:
    """The index of the lowest set bit; `bits` must not be zero."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], cgutils.true_bit)


@primitive
def at(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index]` as an int64, without Numba's test for a negative index."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        value = builder.load(element_address(context, builder, array, *args))
        return context.cast(builder, value, array.dtype, types.int64)

    return types.int64(array, types.int64), build


@primitive
def put(_: Any, array: Any, index: Any, value: Any) -> Any:
    """`array.flat[index] = value`, cut to the array's width."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        narrow = context.cast(builder, args[2], types.int64, array.dtype)
        builder.store(narrow, element_address(context, builder, array, *args[:2]))

    return types.none(array, types.int64, types.int64), build
