"""What the moves of a subspace lead to, ready for its kernels."""

from collections.abc import Callable
from typing import NamedTuple

from horsemill.morris.jit.arrays import Bytes, empty_bytes
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.tables.build.one_ply.captures import take_one
from horsemill.morris.tables.format.codes import (
    LOST,
)
from horsemill.morris.tables.format.layout import (
    Layout,
    layout_of,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

RowReader = Callable[[Subspace, int, int], Bytes]
"""Gives the rows of a finished table from the first up to the stop."""
Allocator = Callable[[int], Bytes]


class Successors(NamedTuple):
    """Three arrays in one layout, indexed by the position before any stone is taken."""

    layout: Layout
    quiet: Bytes
    one_taken: Bytes  # only the rows with a mill
    two_taken: Bytes  # only the rows with two mills, and empty unless two stones can be taken


def best_captures(
    moved: Subspace, taken: int, read_rows: RowReader, workers: Workers, allocate: Allocator
) -> Bytes:
    """The code after the best way to take so many stones, for each position of `moved` with as many mills."""
    classes = layout_of(moved).others
    rows = classes.mill_rows if taken == 1 else classes.double_rows
    out = allocate(rows * moved.stride)
    if moved.without(taken).lost:
        out.fill(LOST)
        return out

    def fill(first: int, stop: int) -> None:
        lower = read_rows(moved.without(taken), first, stop)
        if taken == 2:
            # Mills are judged afresh after the first stone, so the second is one more step of the same kind.
            between = empty_bytes((stop - first) * moved.without(1).stride)
            take_one(moved.without(1), first, stop, lower, between)
            lower = between
        take_one(moved, first, stop, lower, out[first * moved.stride : stop * moved.stride])

    workers.over_rows(fill, rows, moved.stride, LANES)
    return out


def successors_of(
    subspace: Subspace, quiet: Bytes, read_rows: RowReader, workers: Workers, allocate: Allocator
) -> Successors:
    """Of the placements if there are any, else of the slides. `quiet` is where they lead with no capture."""
    moved, captures = subspace.after(subspace.placing), subspace.captures(subspace.placing)
    # A mill that has no stone to take leads where a quiet move would.
    one_taken = best_captures(moved, 1, read_rows, workers, allocate) if 1 in captures else quiet
    two_taken = best_captures(moved, 2, read_rows, workers, allocate) if 2 in captures else empty_bytes(0)
    return Successors(layout_of(moved), quiet, one_taken, two_taken)
