"""What the moves of a subspace lead to, ready for its kernels."""

from collections.abc import Callable
from typing import NamedTuple

from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables.codes import LOST
from horsemill.morris.tables.compiled.arena import Arena
from horsemill.morris.tables.compiled.captures import take_one
from horsemill.morris.tables.compiled.geometry import Bytes
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

RowReader = Callable[[Subspace, int, int], Bytes]
"""Gives the rows of a finished table from the first up to the stop."""


class Successors(NamedTuple):
    """Three arrays in one layout, indexed by the position before any stone is taken."""

    layout: Layout
    quiet: Bytes
    one_taken: Bytes  # only the rows with a mill
    two_taken: Bytes  # only the rows with two mills, and empty unless two stones can be taken


def best_captures(
    subspace: Subspace, taken: int, read_rows: RowReader, workers: Workers, arena: Arena
) -> Bytes:
    """The code after the best way to take so many stones, for each move in `subspace` that may."""
    after = subspace.after()
    classes = layout_of(after).others
    rows = classes.mill_rows if taken == 1 else classes.double_rows
    out = arena.for_input(rows * after.stride)
    if subspace.after(taken).lost:
        out.fill(LOST)
        return out

    def fill(first: int, stop: int) -> None:
        lower = read_rows(subspace.after(taken), first, stop)
        if taken == 2:
            # Mills are judged afresh after the first stone, so the second is one more step of the same kind.
            between = empty_bytes((stop - first) * subspace.after(1).stride)
            take_one(subspace.after(1), first, stop, lower, between)
            lower = between
        take_one(after, first, stop, lower, out[first * after.stride : stop * after.stride])

    workers.over_rows(fill, rows, after.stride, LANES)
    return out


def successors_of(
    subspace: Subspace, rules: Rules, quiet: Bytes, read_rows: RowReader, workers: Workers, arena: Arena
) -> Successors:
    captures = subspace.captures(rules)
    # A mill that has no stone to take leads where a quiet move would.
    one_taken = best_captures(subspace, 1, read_rows, workers, arena) if 1 in captures else quiet
    two_taken = best_captures(subspace, 2, read_rows, workers, arena) if 2 in captures else empty_bytes(0)
    return Successors(layout_of(subspace.after()), quiet, one_taken, two_taken)
