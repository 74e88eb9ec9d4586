"""The values of a moving subspace that is not stored, in one pass over the stored one that it leads to."""

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.codes import ABSENT, WON_IN_ONE, one_ply_earlier
from horsemill.morris.tables.compiled.arena import Arena
from horsemill.morris.tables.compiled.bits import deposit, lesser
from horsemill.morris.tables.compiled.crossing import cross_rows, crossing_tasks, new_crossing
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
    halves_of,
    layout_of,
    rank_among,
)
from horsemill.morris.tables.compiled.successors import Successors
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

earlier_code = inline(one_ply_earlier)


@kernel
def _derive(layout: Layout, rows: Ints, later: Bytes, table: Bytes) -> None:
    """`later` has two codes for each column: once the mover stands there, without and with a capture."""
    for member in range(len(rows)):
        other = at(layout.others.rows, at(rows, member))
        free, clear = FULL ^ other, edges_clear_of(other)
        low, high = halves_of(free)
        for column in range(len(layout.columns)):
            mover = deposit(at(layout.columns, column), free)
            edges, takes = slide_edges(mover) & clear, closing_edges(mover)
            best = WON_IN_ONE + 1  # With no move, this comes out as a loss in no plies.
            while edges:
                edge, edges = trailing_zeros(edges), edges & edges - 1
                moved = rank_among(layout.movers, mover ^ at(EDGES, edge), low, high)
                best = lesser(best, at(later, 2 * (member * layout.stride + moved) + (takes >> edge & 1)))
            put(table, at(rows, member) * layout.stride + column, earlier_code(best))
        for padding in range(len(layout.columns), layout.stride):
            put(table, at(rows, member) * layout.stride + padding, ABSENT)


def derive_sliding(subspace: Subspace, after: Successors, workers: Workers, arena: Arena) -> Bytes:
    """The side to move here has more stones than the other, so it never flies."""
    layout = layout_of(subspace)
    table = arena.for_output(len(layout.others.rows) * layout.stride)

    def derive_rows(rows: Ints) -> None:
        crossing, members = new_crossing(layout.others, rows), np.arange(len(rows), dtype=np.int32)
        later = np.empty(len(rows) * layout.stride, np.uint16)
        cross_rows(layout, after.layout, crossing, after.quiet, after.one_taken, later, members)
        _derive(layout, rows, later.view(np.uint8), table)

    workers.run(derive_rows, crossing_tasks(layout.others, 2 * layout.stride))
    return table
