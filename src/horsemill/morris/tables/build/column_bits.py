"""For each free point of a row, a plane: a bit for each column that has a stone on that point.

Planes test a pattern of stones in 64 columns at once.
"""

import numpy as np

from horsemill.morris.jit.arrays import Longs
from horsemill.morris.jit.bits import extract
from horsemill.morris.jit.primitives import at, inline, put, trailing_zeros
from horsemill.morris.tables.format.layout import (
    Layout,
)
from horsemill.morris.tables.format.rings import (
    POINT_COUNT,
)


def bit_planes(layout: Layout) -> Longs:
    """Line after line, a word for each point."""
    columns = np.zeros(layout.stride, np.int32)
    columns[: len(layout.columns)] = layout.columns
    planes = [
        np.packbits(columns >> point & 1, bitorder="little").view(np.int64) for point in range(POINT_COUNT)
    ]
    return np.stack(planes, axis=1)


@inline
def list_planes(stones: int, free: int, out: Longs, count: int) -> int:
    """Append the number of the plane of each of the stones."""
    numbers = extract(stones, free)
    while numbers:
        put(out, count, trailing_zeros(numbers))
        numbers, count = numbers & numbers - 1, count + 1
    return count


@inline
def plane(planes: Longs, line: int, number: int) -> int:
    return int(at(planes, line * POINT_COUNT + number))
