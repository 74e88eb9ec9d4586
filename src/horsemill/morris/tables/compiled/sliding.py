"""The values of a moving subspace that is not stored, in one pass over the stored one that it leads to."""

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.codes import WON_IN_ONE, one_ply_earlier
from horsemill.morris.tables.compiled.bits import deposit, extract, prefetch
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    Bytes,
    Ints,
    closing_edges,
    edges_clear_of,
    slide_edges,
)
from horsemill.morris.tables.compiled.layout import (
    Layout,
    empty_bytes,
    layout_of,
    offset_of,
    rank,
    rows_at_once,
)
from horsemill.morris.tables.compiled.successors import Successors
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

_TILE_COLUMNS = 128

earlier_code = inline(one_ply_earlier)


@inline
def _gather(layout: Layout, after: Successors, row: int, tile: int, offsets: Ints, later: Bytes) -> None:
    """For some columns of a row: the codes once the mover stands there, without and with a capture."""
    other, length = at(layout.others.rows, row), min(_TILE_COLUMNS, len(layout.columns) - tile)
    for number in range(length):
        offset = offset_of(after.layout, other, deposit(at(layout.columns, tile + number), FULL ^ other))
        prefetch(after.quiet, offset)
        put(offsets, number, offset)
    for number in range(length):
        offset, column = at(offsets, number), tile + number
        put(later, 2 * column, at(after.quiet, offset))
        put(later, 2 * column + 1, at(after.one_taken, min(offset, len(after.one_taken) - 1)))


@kernel
def _derive(layout: Layout, after: Successors, first: int, offsets: Ints, later: Bytes, table: Bytes) -> None:
    for tile in range(0, len(layout.columns), _TILE_COLUMNS):
        for row in range(first, first + len(later)):
            _gather(layout, after, row, tile, offsets, later[row - first])
    for row in range(first, first + len(later)):
        other, codes = at(layout.others.rows, row), later[row - first]
        free, clear = FULL ^ other, edges_clear_of(other)
        for column in range(len(layout.columns)):
            mover = deposit(at(layout.columns, column), free)
            edges, takes = slide_edges(mover) & clear, closing_edges(mover)
            best = WON_IN_ONE + 1  # With no move, this comes out as a loss in no plies.
            while edges:
                edge, edges = trailing_zeros(edges), edges & edges - 1
                moved = rank(layout.movers, extract(mover ^ at(EDGES, edge), free))
                best = min(best, at(codes, 2 * moved + (takes >> edge & 1)))
            put(table, row * layout.stride + column, earlier_code(best))


def derive_sliding(subspace: Subspace, after: Successors, workers: Workers) -> Bytes:
    """The side to move here has more stones than the other, so it never flies."""
    layout = layout_of(subspace)
    table = empty_bytes(len(layout.others.rows) * layout.stride)

    def derive_rows(first: int, stop: int) -> None:
        later = np.empty((stop - first, 2 * subspace.columns), np.uint8)
        _derive(layout, after, first, np.empty(_TILE_COLUMNS, np.int32), later, table)

    workers.over_rows(derive_rows, len(layout.others.rows), layout.stride, rows_at_once(2 * layout.stride))
    return table
