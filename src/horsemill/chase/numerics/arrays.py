"""Names for the kinds of array that the solver passes around."""

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[Any]"
Floats: TypeAlias = "NDArray[np.floating[Any]]"
Indices: TypeAlias = "NDArray[np.signedinteger[Any]]"
Mask: TypeAlias = "NDArray[np.bool_]"

ROUNDOFF = 2.0**-53
"""The largest relative error of one rounded operation."""


def largest(values: Floats) -> float:
    """The largest absolute value, without a temporary array; NaN if there is one."""
    return float(max(values.max(initial=0.0), -values.min(initial=0.0)))


def transposed(table: Array) -> Array:
    """A transposed copy, made in strips, since a plain one misses the cache on every entry."""
    result = np.empty(table.shape[::-1], dtype=table.dtype)
    for first in range(0, len(table), 64):
        result[:, first : first + 64] = table[first : first + 64].T
    return result
