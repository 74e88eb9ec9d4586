"""Where a position stands in its table, in plain Python. `compiled.layout` is the same for kernels.

A row belongs to a set of the waiting side's stones, one for each class under the 16 symmetries.
A column is the colex rank of the mover's stones among the points that the row leaves free.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb

from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import points_of

FULL = NINE.full
NEIGHBOURS = NINE.neighbours
POINTS = NINE.points
RING_POINTS = tuple(
    tuple(NINE.numbers[name] for name in ring.split())
    for ring in ("d5 e5 e4 e3 d3 c3 c4 c5", "d6 f6 f4 f2 d2 b2 b4 b6", "d7 g7 g4 g1 d1 a1 a4 a7")
)
SYMMETRIES = NINE.symmetries
in_mills = NINE.in_mills

_MIDDLE_RING = RING_POINTS[len(RING_POINTS) // 2]

#: The point behind each bit of a set in the tables' own numbering. The least connected points come first:
#: neighbouring bytes then differ in the stones that matter least, and compress well. Each symmetry also
#: keeps these groups in place, so what is close in one table is close in the next.
POINT_OF_BIT = tuple(sorted(POINTS, key=lambda point: (NEIGHBOURS[point].bit_count(), point in _MIDDLE_RING)))
BIT_OF_POINT = tuple(POINT_OF_BIT.index(point) for point in POINTS)

ByteTables = tuple[list[int], ...]


def byte_tables(values: Sequence[int]) -> ByteTables:
    """For each byte of a set, the XOR of the values of its bits."""
    tables = []
    for first in range(0, len(values), 8):
        table = [0]
        for value in values[first : first + 8]:
            table += [entry ^ value for entry in table]
        tables.append(table)
    return tuple(tables)


def to_bits(stones: int) -> int:
    return sum(1 << BIT_OF_POINT[point] for point in points_of(stones))


def to_points(bits: int) -> int:
    return sum(1 << POINT_OF_BIT[bit] for bit in points_of(bits))


@cache
def _images() -> list[ByteTables]:
    return [byte_tables([1 << BIT_OF_POINT[image] for image in symmetry]) for symmetry in SYMMETRIES]


@cache
def _binomials() -> list[list[int]]:
    return [[comb(points, stones + 1) for points in POINTS] for stones in POINTS]


def row_key(bits: int, mills: int) -> int:
    """Rows ascend by this key. Those with mills come first, as a capture can lead only to them."""
    return (2 - min(mills, 2)) << len(POINTS) | bits


@lru_cache(maxsize=4096)
def _row_of(other: int) -> tuple[int, ByteTables]:
    low, middle, high = other & 255, other >> 8 & 255, other >> 16
    images = [lows[low] | middles[middle] | highs[high] for lows, middles, highs in _images()]
    least = min(images)
    # Three stones in mills are one mill, and more are at least two.
    mills = (in_mills(other).bit_count() + 1) // 3
    return row_key(least, mills), _images()[images.index(least)]


def locate(mover: int, other: int) -> tuple[int, int]:
    """The key of a position's row, and its column."""
    key, (lows, middles, highs) = _row_of(other)
    stones = lows[mover & 255] | middles[mover >> 8 & 255] | highs[mover >> 16]
    free, column = FULL & ~key, 0
    for binomials in _binomials():
        if not stones:
            break
        lowest = stones & -stones
        column += binomials[(free & lowest - 1).bit_count()]
        stones ^= lowest
    return key, column


def stones_at(key: int, column: int, mover_stones: int) -> tuple[int, int]:
    """The mover's and the other side's stones at a row and column."""
    mover = 0
    for place, bit in reversed(list(enumerate(points_of(FULL & ~key)))):
        if mover_stones and comb(place, mover_stones) <= column:
            column -= comb(place, mover_stones)
            mover_stones -= 1
            mover |= 1 << bit
    return to_points(mover), to_points(key & FULL)
