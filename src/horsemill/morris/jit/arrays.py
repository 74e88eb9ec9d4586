"""The arrays that kernels work on."""

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]

_CACHE_LINE = 64


def empty_bytes(count: int, fill: int = 0) -> Bytes:
    """Bytes that start on a cache line, with another line after them that a vector may overshoot into."""
    size = count + 2 * _CACHE_LINE
    spare = np.full(size, fill, np.uint8) if fill else np.zeros(size, np.uint8)  # Untouched zeros are free.
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + count]
