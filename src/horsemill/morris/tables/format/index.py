"""Where a position stands in its table, in plain Python.

A row belongs to a set of the waiting side's stones, one for each class under the board's symmetries.
A column is the colex rank of the mover's stones among the points that the row leaves free.
"""

from functools import cache, lru_cache
from math import comb
from operator import or_

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.stones import MOST_POINTS, by_byte, points_of
from horsemill.morris.tables.format.subspace import RING_BOARDS

# Corners and then midpoints, the least connected first: neighbouring bytes then differ in the stones that
# matter least, and compress well. Each symmetry keeps these groups in place, so what is close in one table is
# close in the next.
_RING_ORDER = "a7 g7 c5 e5 c3 e3 a1 g1 b6 f6 b2 f2 d7 d5 a4 c4 e4 g4 d3 d1 d6 b4 f4 d2"

GROUP_SHIFT = MOST_POINTS
#: Rows ascend by key. Those with mills come first, as a capture can lead only to them.
TWO_MILLS, ONE_MILL, NO_MILL = (group << GROUP_SHIFT for group in range(3))

_BINOMIALS = [[comb(points, stones + 1) for points in range(MOST_POINTS)] for stones in range(MOST_POINTS)]


class Index:
    def __init__(self, board: Board) -> None:
        self._board, self._full = board, board.full
        names = _RING_ORDER.split() if board in RING_BOARDS else board.names
        #: The point behind each bit of a set in the tables' own numbering.
        self.point_of_bit = tuple(board.numbers[name] for name in names)
        self.bit_of_point = tuple(self.point_of_bit.index(point) for point in board.points)
        #: For each symmetry and each byte of a set of points, its image in the tables' numbering.
        self.images = [
            by_byte([1 << self.bit_of_point[image] for image in symmetry], or_, 0)
            for symmetry in board.symmetries
        ]
        self._row_of = lru_cache(maxsize=1 << 15)(self._find_row)

    def to_bits(self, stones: int) -> int:
        return sum(1 << self.bit_of_point[point] for point in points_of(stones))

    def to_points(self, bits: int) -> int:
        return sum(1 << self.point_of_bit[bit] for bit in points_of(bits))

    def _find_row(self, other: int) -> tuple[int, list[list[int]]]:
        low, middle, high = other & 255, other >> 8 & 255, other >> 16
        images = [lows[low] | middles[middle] | highs[high] for lows, middles, highs in self.images]
        least = min(images)
        # Three stones in mills are one mill, and more are at least two.
        group = {0: NO_MILL, 3: ONE_MILL}.get(self._board.in_mills(other).bit_count(), TWO_MILLS)
        return group | least, self.images[images.index(least)]

    def locate(self, mover: int, other: int) -> tuple[int, int]:
        """The key of a position's row, and its column."""
        key, (lows, middles, highs) = self._row_of(other)
        stones = lows[mover & 255] | middles[mover >> 8 & 255] | highs[mover >> 16]
        free, column = self._full & ~key, 0
        for binomials in _BINOMIALS:
            if not stones:
                break
            lowest = stones & -stones
            column += binomials[(free & lowest - 1).bit_count()]
            stones ^= lowest
        return key, column

    def stones_at(self, key: int, column: int, mover_stones: int) -> tuple[int, int]:
        """The mover's and the other side's stones at a row and column."""
        mover = 0
        for place, bit in reversed(list(enumerate(points_of(self._full & ~key)))):
            if mover_stones and comb(place, mover_stones) <= column:
                column -= comb(place, mover_stones)
                mover_stones -= 1
                mover |= 1 << bit
        return self.to_points(mover), self.to_points(key & self._full)


index_of = cache(Index)
