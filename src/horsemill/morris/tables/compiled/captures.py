"""The best capture in every position in which a mill has just been closed.

The result has the layout of the table that a quiet move would lead to, but only the rows with a mill.
It holds the code of the position after the capture that is best for the capturer.
"""

import numpy as np

from horsemill.morris.kernels import at, kernel, put
from horsemill.morris.tables.codes import WON_IN_ONE
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import deposit, extract
from horsemill.morris.tables.compiled.geometry import FULL, Bytes, Ints, in_mills
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.lattice import removals, where_stone
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of
from horsemill.morris.tables.subspace import Subspace


@kernel
def _take(
    layout: Layout, first: int, count: int, lower: Bytes, without: Ints, out: Bytes, woven: Bytes, words: Ints
) -> None:
    """Fill `count` rows of `out`, the table's rows from `first` on, from the same rows of `lower`."""
    stones, lower_stride = layout.movers.stones, len(woven) // LANES - LANES
    every_stone, tile = (1 << stones) - 1, len(woven) - LANES * LANES
    for start in range(0, count, LANES):
        width = min(LANES, count - start)
        for line in range(0, lower_stride, LANES):
            for lane in range(width):
                source = (start + lane) * lower_stride + line
                for column in range(LANES):
                    put(woven, (line + column) * LANES + lane, at(lower, source + column))
        for line in range(0, len(layout.columns), LANES):
            length = min(LANES, len(layout.columns) - line)
            for column in range(line, line + length):
                packed = at(layout.columns, column)
                for lane in range(width):
                    victims = deposit(packed, FULL ^ at(layout.others.rows, first + start + lane))
                    safe = extract(in_mills(victims), victims)
                    put(words, lane, safe * (safe != every_stone))
                low_flags, high_flags = lanes.byte_of_words(words, 0), lanes.byte_of_words(words, 8)
                best = lanes.splat(WON_IN_ONE)
                for stone in range(stones):
                    taken = lanes.minimum(best, lanes.load(woven, at(without, column * stones + stone)))
                    best = where_stone(low_flags, high_flags, stone, best, taken)
                lanes.store(woven, tile + (column - line) * LANES, best)
            for lane in range(width):
                target = (start + lane) * layout.stride + line
                for column in range(length):
                    put(out, target + column, at(woven, tile + column * LANES + lane))


def take_one(subspace: Subspace, first: int, stop: int, lower: Bytes, out: Bytes) -> None:
    """Fill `out` with rows of the best captures in `subspace`, from those rows with one stone taken."""
    lower_stride = subspace._replace(mover=subspace.mover - 1).stride
    woven = empty_bytes((lower_stride + LANES) * LANES)
    without = removals(subspace.other, subspace.mover)
    _take(layout_of(subspace), first, stop - first, lower, without, out, woven, np.zeros(LANES, np.int32))
