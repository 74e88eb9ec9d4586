"""The values of a subspace, in one pass over the finished one that its moves lead to.

It takes the placements where there are any, and otherwise the slides of a side that does not fly.
An offer is a successor's code less one, which leaves the greatest byte to mean that there is no move.
"""

from typing import NamedTuple

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, empty_bytes
from horsemill.morris.jit.bits import deposit, prefetch
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.tables.build.one_ply.interleaving import (
    WORDS_A_LINE,
    byte_of_words,
    removals,
    transpose,
    where_stone,
)
from horsemill.morris.tables.build.one_ply.side_swap import (
    MOST_RUNS,
    RUN_MILLS_SHIFT,
    Swap,
    band_end,
    block_end,
    codes_in,
    fetch_runs,
    new_swap,
    run_of,
    swap_tasks,
)
from horsemill.morris.tables.build.one_ply.sliding import (
    NO_OFFER,
    Neighbours,
    neighbours_in,
    offer_to_origins,
)
from horsemill.morris.tables.build.one_ply.successors import Successors
from horsemill.morris.tables.format.codes import (
    ABSENT,
)
from horsemill.morris.tables.format.geometry import (
    mills_through,
)
from horsemill.morris.tables.format.layout import (
    HALF_MASK,
    Layout,
    layout_of,
    offset_of,
    subsets,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    POINT_COUNT,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

_COLUMNS_AHEAD = 4
_STONES_IN_TWO_MILLS = 5
# Room for a block, in an odd number of lines so that the lanes spread over the cache.
_LANE_WORDS = (-(-MOST_RUNS // WORDS_A_LINE) | 1) * WORDS_A_LINE


class _Task(NamedTuple):
    layout: Layout
    after: Successors
    moved: Ints  # the mover's stones after the move, among the free points
    without: Ints  # `removals` of those; empty in the moving phase
    neighbours: Neighbours  # empty in the placing phase
    swap: Swap
    words: Ints  # for each lane and each column of a block
    word_bytes: Bytes  # the same memory
    tile: Bytes
    best: Bytes  # a row for each group of lanes


@inline
def _gather(task: _Task, member: int, first: int, stop: int) -> None:
    """For a row and a block: the codes without and with a capture, and above them the stones in mills."""
    swap = task.swap
    low_free, start = HALF_MASK & ~at(swap.sets, member), member % LANES * _LANE_WORDS - first
    for column in range(first, stop):
        run = run_of(swap, low_free, at(task.moved, column))
        put(
            task.words,
            start + column,
            run >> RUN_MILLS_SHIFT << RUN_MILLS_SHIFT | codes_in(swap, member, run),
        )


@inline
def _offer_doubles(task: _Task, member: int, first: int, stop: int) -> None:
    """Offer singly the successors in which a placement may have taken two stones, and blank their words."""
    after, other, lane = task.after, at(task.swap.sets, member), member % LANES
    count, best = after.layout.others.stones, task.best[member // LANES]
    for column in range(first, stop):
        word = lane * _LANE_WORDS + column - first
        if popcount(at(task.words, word) >> RUN_MILLS_SHIFT) >= _STONES_IN_TWO_MILLS:
            put(task.words, word, ABSENT)
            rest = stones = deposit(at(task.moved, column), FULL ^ other)
            offset = offset_of(after.layout, other, stones)
            for stone in range(column * count, (column + 1) * count):
                mills, rest = mills_through(after.layout.geometry, stones, rest & -rest), rest & rest - 1
                source = after.quiet if mills == 0 else after.one_taken if mills == 1 else after.two_taken
                before = at(task.without, stone) + lane
                put(best, before, min(at(best, before), at(source, offset) - 1))


@inline
def _offer(task: _Task, group: int, first: int, stop: int) -> None:
    """Offer each column of a block to those that lead to it, for each stone that may just have come."""
    stones, tile, best, one = task.after.layout.others.stones, task.tile, task.best[group], lanes.splat(1)
    for column in range(first, stop):
        word = (column - first) % WORDS_A_LINE
        if word == 0:
            transpose(task.word_bytes, 4 * (column - first), 4 * _LANE_WORDS, tile, 0)
        quiet = lanes.subtract(byte_of_words(tile, word, 0), one)
        taken = lanes.subtract(byte_of_words(tile, word, 1), one)
        low_flags, high_flags = byte_of_words(tile, word, 2), byte_of_words(tile, word, 3)
        if len(task.without):
            for stone in range(stones):
                before = at(task.without, column * stones + stone)
                prefetch(best, before + _COLUMNS_AHEAD * LANES)
                offered = where_stone(low_flags, high_flags, stone, taken, quiet)
                lanes.store(best, before, lanes.minimum(lanes.load(best, before), offered))
        else:
            rest = moved = at(task.moved, column)
            for stone in range(stones):
                target, rest = trailing_zeros(rest), rest & rest - 1
                offered = where_stone(low_flags, high_flags, stone, taken, quiet)
                offer_to_origins(task.layout.movers, task.neighbours, group, moved, target, offered, best)


@inline
def _finish(task: _Task, group: int, table: Bytes) -> None:
    """Turn the best offers of a group of lanes into rows of the table."""
    layout, best, rows = task.layout, task.best[group], task.swap.rows[group * LANES :]
    for line in range(0, layout.stride, LANES):
        for column in range(line, line + LANES):
            # `codes.one_ply_earlier`, for an offer: its top bit marks a win.
            offer = lanes.load(best, column * LANES)
            code = lanes.subtract(lanes.where_bit(offer, 7, lanes.splat(0), lanes.splat(255)), offer)
            lanes.store(best, column * LANES, code if column < len(layout.columns) else lanes.splat(ABSENT))
        transpose(best, line * LANES, LANES, task.tile, 0)
        for lane in range(min(LANES, len(rows))):
            lanes.store(table, at(rows, lane) * layout.stride + line, lanes.load(task.tile, lane * LANES))


@kernel
def _solve_rows(task: _Task, table: Bytes) -> None:
    after, swap, first = task.after, task.swap, 0
    while first < len(task.moved):
        stop, next_band = block_end(swap, task.moved, first), 0
        for member in range(len(swap.rows)):
            if member == next_band:
                next_band = band_end(swap, member)
                fetch_runs(swap, after.layout, member, at(task.moved, first), after.quiet, after.one_taken)
            _gather(task, member, first, stop)
            if len(after.two_taken):
                _offer_doubles(task, member, first, stop)
            if member % LANES == LANES - 1 or member == len(swap.rows) - 1:
                _offer(task, member // LANES, first, stop)
        first = stop
    for group in range(len(task.best)):
        _finish(task, group, table)


def one_ply_back(subspace: Subspace, after: Successors, workers: Workers, table: Bytes) -> None:
    layout, stones = layout_of(subspace), after.layout.others.stones
    moved = subsets(POINT_COUNT - subspace.other, stones)
    without = removals(subspace.board, subspace.other, stones) if subspace.placing else np.empty(0, np.int32)

    def solve_rows(rows: Ints) -> None:
        swap, groups = new_swap(layout.others, rows), -(-len(rows) // LANES)
        neighbours = neighbours_in(layout.geometry, swap.sets[:0] if subspace.placing else swap.sets)
        words, tile = empty_bytes(4 * _LANE_WORDS * LANES), empty_bytes(LANES * LANES)
        best = empty_bytes(groups * LANES * layout.stride, NO_OFFER).reshape(groups, -1)
        task = _Task(layout, after, moved, without, neighbours, swap, words.view(np.int32), words, tile, best)
        _solve_rows(task, table)

    workers.run(solve_rows, swap_tasks(subspace))
