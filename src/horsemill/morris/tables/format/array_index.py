"""Where positions stand in their table, on NumPy arrays: by a search among all of them, in their order."""

from functools import cache, lru_cache
from operator import or_

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.stones import by_byte
from horsemill.morris.tables.format.index import GROUP_SHIFT, NO_MILL, ONE_MILL, TWO_MILLS, index_of
from horsemill.morris.tables.format.subspace import Subspace

Sets = NDArray[np.int64]


def _by_byte(tables: list[list[int]]) -> Sets:
    return np.concatenate([np.resize(table, 256) for table in tables])


def _mapped(tables: Sets, sets: Sets, first: Sets | int = 0) -> Sets:
    low, middle, high = sets & 255, 256 + (sets >> 8 & 255), 512 + (sets >> 16)
    return tables[first + low] | tables[first + middle] | tables[first + high]


class ArrayIndex:
    def __init__(self, board: Board) -> None:
        index, self._board = index_of(board), board
        self._images = np.concatenate([_by_byte(tables) for tables in index.images])
        self._points = _by_byte(by_byte([1 << point for point in index.point_of_bit], or_, 0))
        self._sizes = np.bitwise_count(np.arange(board.full + 1, dtype=np.uint32))
        # By set of points, and filled for a number of stones at a time.
        self._symmetry, self._row_key = np.zeros((2, board.full + 1), np.int64)
        self.row_keys = cache(self._find_rows)
        self._keys = lru_cache(maxsize=128)(self._list_keys)

    def image(self, sets: Sets, symmetry: Sets | int) -> Sets:
        """In the tables' numbering."""
        return _mapped(self._images, sets, symmetry * 768)

    def _find_rows(self, stones: int) -> Sets:
        sets = np.flatnonzero(self._sizes == stones)
        images = np.array([self.image(sets, symmetry) for symmetry in range(len(self._board.symmetries))])
        mills = np.sum([sets & mill == mill for mill in self._board.mills], axis=0)
        self._symmetry[sets] = images.argmin(axis=0)
        self._row_key[sets] = np.array([NO_MILL, ONE_MILL, TWO_MILLS])[mills.clip(max=2)] | images.min(axis=0)
        return np.unique(self._row_key[sets])

    def _list_keys(self, mover: int, other: int) -> Sets:
        movers = np.flatnonzero(self._sizes == mover)
        return np.concatenate(
            [row << GROUP_SHIFT | movers[movers & row == 0] for row in self.row_keys(other)]
        )

    def positions(self, subspace: Subspace) -> tuple[Sets, Sets]:
        """The mover's and the other side's stones, row after row and without padding."""
        keys, full = self._keys(subspace.mover, subspace.other), self._board.full
        return _mapped(self._points, keys & full), _mapped(self._points, keys >> GROUP_SHIFT & full)

    def numbers(self, subspace: Subspace, mover: Sets, other: Sets) -> Sets:
        """Each position's place in `positions`."""
        keys = self._keys(subspace.mover, subspace.other)
        return keys.searchsorted(
            self._row_key[other] << GROUP_SHIFT | self.image(mover, self._symmetry[other])
        )

    def offsets(self, subspace: Subspace, mover: Sets, other: Sets) -> Sets:
        rows, columns = np.divmod(self.numbers(subspace, mover, other), subspace.columns)
        offsets: Sets = rows * subspace.stride + columns
        return offsets


array_index_of = cache(ArrayIndex)
