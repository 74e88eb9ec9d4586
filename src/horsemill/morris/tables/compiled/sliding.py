"""The values of a moving subspace that is not stored, in one pass over the stored one that it leads to."""

from horsemill.morris.kernels import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.codes import WON_IN_ONE, one_ply_earlier
from horsemill.morris.tables.compiled.bits import deposit, extract
from horsemill.morris.tables.compiled.geometry import (
    EDGES,
    FULL,
    Bytes,
    closing_edges,
    edges_clear_of,
    slide_edges,
)
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of, offset_of, rank
from horsemill.morris.tables.compiled.successors import Successors
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

earlier_code = inline(one_ply_earlier)


@kernel
def _derive(layout: Layout, after: Successors, first: int, stop: int, codes: Bytes, table: Bytes) -> None:
    last_capture = len(after.one_taken) - 1
    for row in range(first, stop):
        other = at(layout.others.rows, row)
        free, clear = FULL ^ other, edges_clear_of(other)
        for column in range(len(layout.columns)):
            offset = offset_of(after.layout, other, deposit(at(layout.columns, column), free))
            put(codes, 2 * column, at(after.quiet, offset))
            put(codes, 2 * column + 1, at(after.one_taken, min(offset, last_capture)))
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
        _derive(layout, after, first, stop, empty_bytes(2 * subspace.columns), table)

    workers.over_rows(derive_rows, len(layout.others.rows), layout.stride)
    return table
