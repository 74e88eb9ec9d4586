"""The best capture in every position in which a mill has just been closed.

The result has the layout of the table that a quiet move would lead to, but only the rows with a mill.
It holds the code of the position after the capture that is best for the capturer. Its padding is undefined.
"""

from typing import Any, NamedTuple

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, empty_bytes
from horsemill.morris.jit.bits import deposit
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put
from horsemill.morris.tables.build.one_ply.interleaving import (
    WORDS_A_LINE,
    byte_of_words,
    removals,
    transpose,
    where_stone,
)
from horsemill.morris.tables.format.codes import (
    WON_IN_ONE,
)
from horsemill.morris.tables.format.layout import (
    Layout,
    layout_of,
    rank,
)
from horsemill.morris.tables.format.rings import (
    FULL,
)
from horsemill.morris.tables.format.subspace import Subspace


class _Work(NamedTuple):
    """The lower rows, a lane each, and then tiles of 64 lines."""

    woven: Bytes
    lines: Bytes
    words: Ints  # the same memory as `lines`
    turned: Bytes
    bests: Bytes
    mills_protect: bool


@inline
def _find_mills(layout: Layout, first_row: int, rows: int, first: int, words: Ints) -> None:
    """A line for each row, with a word for each column: which of its stones stand in mills."""
    for lane in range(rows):
        free = FULL ^ at(layout.others.rows, first_row + lane)
        for word in range(min(WORDS_A_LINE, len(layout.columns) - first)):
            stones = deposit(at(layout.columns, first + word), free)
            put(words, lane * WORDS_A_LINE + word, at(layout.movers.mills, rank(layout.movers, stones)))


@inline
def _best_of_column(layout: Layout, column: int, without: Ints, woven: Bytes, mills: Bytes) -> Any:
    stones, word = layout.movers.stones, column % WORDS_A_LINE
    low_flags, high_flags = byte_of_words(mills, word, 0), byte_of_words(mills, word, 1)
    best = of_all = all_in_mills = lanes.splat(WON_IN_ONE)
    for stone in range(stones):
        taken = lanes.load(woven, at(without, column * stones + stone))
        of_all = lanes.minimum(of_all, taken)
        best = where_stone(low_flags, high_flags, stone, best, lanes.minimum(best, taken))
        all_in_mills = where_stone(low_flags, high_flags, stone, all_in_mills, lanes.splat(0))
    return lanes.where_bit(all_in_mills, 0, of_all, best)


@kernel
def _take(
    layout: Layout,
    first: int,
    count: int,
    lower: Bytes,
    without: Ints,
    out: Bytes,
    work: _Work,
) -> None:
    """Fill `count` rows of `out`, the table's rows from `first` on, from the same rows of `lower`."""
    woven, lines, words, turned, bests, mills_protect = work
    lower_stride = len(woven) // LANES
    for start in range(0, count, LANES):
        width = min(LANES, count - start)
        for line in range(0, lower_stride, LANES):
            for lane in range(width):
                lanes.store(lines, lane * LANES, lanes.load(lower, (start + lane) * lower_stride + line))
            transpose(lines, 0, LANES, woven, line * LANES)
        for line in range(0, len(layout.columns), LANES):
            for column in range(line, min(line + LANES, len(layout.columns))):
                if column % WORDS_A_LINE == 0:
                    if mills_protect:
                        _find_mills(layout, first + start, width, column, words)
                    else:
                        for lane in range(width):
                            lanes.store(lines, lane * LANES, lanes.splat(0))
                    transpose(lines, 0, LANES, turned, 0)
                lanes.store(
                    bests, (column - line) * LANES, _best_of_column(layout, column, without, woven, turned)
                )
            transpose(bests, 0, LANES, turned, 0)
            for lane in range(width):
                lanes.store(out, (start + lane) * layout.stride + line, lanes.load(turned, lane * LANES))


def take_one(subspace: Subspace, first: int, stop: int, lower: Bytes, out: Bytes) -> None:
    """Fill `out` with rows of the best captures in `subspace`, from those rows with one stone taken."""
    woven = empty_bytes(subspace.without(1).stride * LANES)
    lines, turned, bests = empty_bytes(3 * LANES * LANES).reshape(3, -1)
    work = _Work(woven, lines, lines.view(np.int32), turned, bests, not subspace.rules.take_from_mills)
    _take(
        layout_of(subspace),
        first,
        stop - first,
        lower,
        removals(subspace.board, subspace.other, subspace.mover),
        out,
        work,
    )
