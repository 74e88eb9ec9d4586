"""A sparse matrix of zeros and ones over the squares, multiplied at the speed of dense products."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from horsemill.chase.numerics.arrays import Floats, Indices
from horsemill.chase.numerics.work import Threads
from horsemill.chase.pair.pairs import Pairs

_DENSE_UP_TO = 128
_TILE_SQUARES = 16
_BATCH_BYTES = 1 << 18
_BATCHES_A_TASK = 16


class TiledMatrix:
    """Neighbouring squares move to nearly the same squares, so a tile of rows is a small dense matrix."""

    def __init__(self, pairs: Pairs, rows: Indices, columns: Indices, threads: Threads) -> None:
        self._size, self._threads = pairs.size, threads
        tile, place, count = _tiling(pairs)
        used = np.zeros((count, pairs.size), dtype=bool)
        used[tile[rows], columns] = True
        # Gathering rows costs too much on a small board, or when a tile reaches much of the board.
        self._dense = pairs.size <= max(_DENSE_UP_TO, 2.5 * used.sum(axis=1).max())
        if self._dense:
            self._weights = np.zeros((pairs.size, pairs.size))
            self._weights[rows, columns] = 1.0
            return
        slot = np.cumsum(used, axis=1, dtype=np.int16)[tile[rows], columns] - 1
        self._sources = np.zeros((count, slot.max() + 1), dtype=np.intp)
        self._sources[tile[rows], slot] = columns
        self._weights = np.zeros((count, _TILE_SQUARES, slot.max() + 1))
        self._weights[tile[rows], place[rows], slot] = 1.0
        # Places without a square write to a spare last row.
        self._rows = np.full((count, _TILE_SQUARES), pairs.size)
        self._rows[tile, place] = pairs.squares

    @cached_property
    def _single_weights(self) -> Floats:
        return self._weights.astype(np.float32)

    def times(self, table: Floats) -> Floats:
        weights = self._single_weights if table.dtype == np.float32 else self._weights
        if self._dense:
            return weights @ table
        result = np.empty((self._size + 1, table.shape[1]), dtype=table.dtype)

        count, sources = self._sources.shape
        batch = max(1, _BATCH_BYTES // (sources * table[0].nbytes))

        def multiply(firsts: range) -> None:
            for first in firsts:
                tiles = slice(first, first + batch)
                gathered = table.take(self._sources[tiles], axis=0, mode="wrap")
                result[self._rows[tiles]] = weights[tiles] @ gathered

        firsts = range(0, count, batch)
        tasks = [firsts[at : at + _BATCHES_A_TASK] for at in range(0, len(firsts), _BATCHES_A_TASK)]
        self._threads.map(multiply, tasks)
        return result[:-1]


def _tiling(pairs: Pairs) -> tuple[Indices, Indices, int]:
    """Each square's tile and its place in the tile, and the number of tiles."""
    files, ranks = pairs.board.files, pairs.board.ranks
    wide = files if files < 4 else _TILE_SQUARES // min(ranks, 4)
    high = _TILE_SQUARES // wide
    tile = pairs.rank // high * -(-files // wide) + pairs.file // wide
    return tile, pairs.rank % high * wide + pairs.file % wide, int(tile.max()) + 1
