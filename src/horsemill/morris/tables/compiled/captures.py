"""The best capture in every position in which a mill has just been closed.

The result has the layout of the table that a quiet move would lead to, but only the rows with a mill.
It holds the code of the position after the capture that is best for the capturer. Its padding is undefined.
"""

from typing import Any

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, put
from horsemill.morris.tables.codes import WON_IN_ONE
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import deposit
from horsemill.morris.tables.compiled.geometry import FULL, Bytes, Ints
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.lattice import removals, transpose, where_stone
from horsemill.morris.tables.compiled.layout import MILLS_SHIFT, Layout, empty_bytes, layout_of, place_of
from horsemill.morris.tables.subspace import Subspace


@inline
def _best_of_column(
    layout: Layout, column: int, without: Ints, woven: Bytes, places: Ints, first: int
) -> Any:
    stones = layout.movers.stones
    low_flags = lanes.byte_of_words(places, first, MILLS_SHIFT)
    high_flags = lanes.byte_of_words(places, first, MILLS_SHIFT + 8)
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
    work: tuple[Bytes, Bytes, Ints],
) -> None:
    """Fill `count` rows of `out`, the table's rows from `first` on, from the same rows of `lower`."""
    woven, tiles, places = work
    lower_stride, turned = len(woven) // LANES, LANES * LANES
    for start in range(0, count, LANES):
        width = min(LANES, count - start)
        for line in range(0, lower_stride, LANES):
            for lane in range(width):
                lanes.store(tiles, lane * LANES, lanes.load(lower, (start + lane) * lower_stride + line))
            transpose(tiles, 0, woven, line * LANES)
        for line in range(0, len(layout.columns), LANES):
            length = min(LANES, len(layout.columns) - line)
            for lane in range(width):
                free = FULL ^ at(layout.others.rows, first + start + lane)
                for column in range(length):
                    victims = deposit(at(layout.columns, line + column), free)
                    put(places, column * LANES + lane, place_of(layout.movers, victims))
            for column in range(length):
                best = _best_of_column(layout, line + column, without, woven, places, column * LANES)
                lanes.store(tiles, column * LANES, best)
            transpose(tiles, 0, tiles, turned)
            for lane in range(width):
                lanes.store(
                    out, (start + lane) * layout.stride + line, lanes.load(tiles, turned + lane * LANES)
                )


def take_one(subspace: Subspace, first: int, stop: int, lower: Bytes, out: Bytes) -> None:
    """Fill `out` with rows of the best captures in `subspace`, from those rows with one stone taken."""
    woven = empty_bytes(subspace._replace(mover=subspace.mover - 1).stride * LANES)
    work = woven, empty_bytes(2 * LANES * LANES), np.zeros(LANES * LANES, np.int32)
    _take(
        layout_of(subspace), first, stop - first, lower, removals(subspace.other, subspace.mover), out, work
    )
