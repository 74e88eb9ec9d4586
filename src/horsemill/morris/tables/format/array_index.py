"""Where positions stand in their table, on NumPy arrays."""

from functools import cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.stones import by_byte
from horsemill.morris.tables.format.index import NO_MILL, ONE_MILL, TWO_MILLS, index_of
from horsemill.morris.tables.format.subspace import Subspace

Sets = NDArray[np.int64]


def _by_byte(tables: list[list[int]]) -> Sets:
    return np.concatenate([np.resize(table, 256) for table in tables])


@cache
def _squeezed() -> Sets:
    """For each byte of free points and each of stones on them: the stones, numbered among those points."""
    return np.concatenate(
        [by_byte([1 << (free % 2**bit).bit_count() for bit in range(8)], or_, 0)[0] for free in range(256)]
    )


class ArrayIndex:
    def __init__(self, board: Board) -> None:
        index, self._board = index_of(board), board
        self._shifts = range(0, len(board.names), 8)
        self._images = np.concatenate([_by_byte(tables) for tables in index.images])
        self._points = _by_byte(by_byte([1 << point for point in index.point_of_bit], or_, 0))
        self._sizes = np.bitwise_count(np.arange(board.full + 1, dtype=np.uint32))
        # By set, and filled for a number of stones at a time.
        self._rank, self._symmetry, self._row = np.zeros((3, board.full + 1), np.int64)
        self._sets = cache(self._rank_sets)
        self.row_keys = cache(self._find_rows)

    def image(self, sets: Sets, symmetry: Sets | int) -> Sets:
        """In the tables' numbering."""
        return self._mapped(self._images, sets, symmetry * 768)

    def _mapped(self, tables: Sets, sets: Sets, first: Sets | int = 0) -> Sets:
        return reduce(or_, (tables[32 * shift :][first + (sets >> shift & 255)] for shift in self._shifts))

    def _rank_sets(self, stones: int) -> Sets:
        sets = np.flatnonzero(self._sizes == stones)
        self._rank[sets] = np.arange(len(sets))
        return sets

    def _find_rows(self, stones: int) -> Sets:
        sets = self._sets(stones)
        images = np.array([self.image(sets, symmetry) for symmetry in range(len(self._board.symmetries))])
        mills = np.sum([sets & mill == mill for mill in self._board.mills], axis=0)
        groups = np.array([NO_MILL, ONE_MILL, TWO_MILLS])[mills.clip(max=2)]
        self._symmetry[sets] = images.argmin(axis=0)
        keys, self._row[sets] = np.unique(groups | images.min(axis=0), return_inverse=True)
        return keys

    def positions(self, subspace: Subspace) -> tuple[Sets, Sets]:
        """The mover's and the other side's stones, row after row and without padding."""
        movers, others = self._sets(subspace.mover), self.row_keys(subspace.other) & self._board.full
        mover = np.concatenate([movers[movers & other == 0] for other in others])
        return self._mapped(self._points, mover), self._mapped(self._points, others).repeat(subspace.columns)

    def _locate(self, subspace: Subspace, mover: Sets, other: Sets) -> tuple[Sets, Sets]:
        keys, _ = self.row_keys(subspace.other), self._sets(subspace.mover)
        rows = self._row[other]
        turned, free, among = self.image(mover, self._symmetry[other]), ~keys[rows], np.zeros_like(mover)
        for shift in reversed(self._shifts):
            points = free >> shift & 255
            among = among << np.bitwise_count(points) | _squeezed()[points << 8 | turned >> shift & 255]
        return rows, self._rank[among]

    def numbers(self, subspace: Subspace, mover: Sets, other: Sets) -> Sets:
        """Each position's place in `positions`."""
        rows, columns = self._locate(subspace, mover, other)
        return rows * subspace.columns + columns

    def offsets(self, subspace: Subspace, mover: Sets, other: Sets) -> Sets:
        rows, columns = self._locate(subspace, mover, other)
        return rows * subspace.stride + columns


array_index_of = cache(ArrayIndex)
