"""The values of a placing subspace, in one pass over the subspace that its placements lead to."""

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, popcount, put
from horsemill.morris.tables.codes import DRAWN, WON_IN_ONE
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.arena import Arena
from horsemill.morris.tables.compiled.bits import deposit, prefetch
from horsemill.morris.tables.compiled.crossing import (
    MOST_RUNS,
    RUN_MILLS_SHIFT,
    Crossing,
    band_end,
    block_end,
    codes_in,
    crossing_tasks,
    fetch_runs,
    new_crossing,
    run_of,
)
from horsemill.morris.tables.compiled.geometry import FULL, Bytes, Ints, mills_through
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.lattice import (
    WORDS_A_LINE,
    byte_of_words,
    removals,
    transpose,
    where_stone,
)
from horsemill.morris.tables.compiled.layout import (
    HALF_MASK,
    Layout,
    empty_bytes,
    layout_of,
    offset_of,
    subsets,
)
from horsemill.morris.tables.compiled.successors import Successors
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

_COLUMNS_AHEAD = 4
# Room for a block, in an odd number of lines so that the lanes spread over the cache.
_LANE_WORDS = (-(-MOST_RUNS // WORDS_A_LINE) | 1) * WORDS_A_LINE
_STONES_IN_TWO_MILLS = 5


@inline
def _gather(crossing: Crossing, member: int, placed: Ints, block: tuple[int, int], words: Ints) -> None:
    """For a row and a block: the codes without and with a capture, and above them the stones in mills."""
    low_free, target = HALF_MASK & ~at(crossing.sets, member), member % LANES * _LANE_WORDS - block[0]
    for column in range(block[0], block[1]):
        run = run_of(crossing, low_free, at(placed, column))
        put(
            words,
            target + column,
            run >> RUN_MILLS_SHIFT << RUN_MILLS_SHIFT | codes_in(crossing, member, run),
        )


@inline
def _offer_doubles(
    after: Successors,
    other: int,
    lane: int,
    lattice: tuple[Ints, Ints],
    block: tuple[int, int],
    words: Ints,
    best: Bytes,
) -> None:
    """Offer singly the successors in which a placement may have taken two stones, and blank their words."""
    (placed, without), count = lattice, after.layout.others.stones
    for column in range(block[0], block[1]):
        word = lane * _LANE_WORDS + column - block[0]
        if popcount(at(words, word) >> RUN_MILLS_SHIFT) >= _STONES_IN_TWO_MILLS:
            put(words, word, WON_IN_ONE | WON_IN_ONE << 8)
            rest = stones = deposit(at(placed, column), FULL ^ other)
            offset = offset_of(after.layout, other, stones)
            for stone in range(column * count, (column + 1) * count):
                mills, rest = mills_through(stones, rest & -rest), rest & rest - 1
                code = at(
                    after.quiet if mills == 0 else after.one_taken if mills == 1 else after.two_taken, offset
                )
                put(best, at(without, stone) + lane, min(at(best, at(without, stone) + lane), code))


@inline
def _offer(
    stones: int, without: Ints, block: tuple[int, int], words: Bytes, tile: Bytes, best: Bytes
) -> None:
    """Offer each set of the mover's stones after a placement to the sets with one stone less."""
    for column in range(block[0], block[1]):
        word = (column - block[0]) % WORDS_A_LINE
        if word == 0:
            transpose(words, 4 * (column - block[0]), 4 * _LANE_WORDS, tile, 0)
        quiet, taken = byte_of_words(tile, word, 0), byte_of_words(tile, word, 1)
        low_flags, high_flags = byte_of_words(tile, word, 2), byte_of_words(tile, word, 3)
        for stone in range(stones):
            target = at(without, column * stones + stone)
            prefetch(best, target + _COLUMNS_AHEAD * LANES)
            offered = where_stone(low_flags, high_flags, stone, taken, quiet)
            lanes.store(best, target, lanes.minimum(lanes.load(best, target), offered))


@inline
def _finish(layout: Layout, rows: Ints, first: int, best: Bytes, tile: Bytes, table: Bytes) -> None:
    """Turn the best successors of a group of lanes into rows of the table."""
    for line in range(0, layout.stride, LANES):
        for column in range(line, line + LANES):
            # `codes.one_ply_earlier`: the top bit marks a win, or the draw that the minimum puts right.
            later = lanes.load(best, column * LANES)
            loss = lanes.minimum(lanes.subtract(lanes.splat(1), later), lanes.splat(DRAWN))
            code = lanes.where_bit(later, 7, loss, lanes.subtract(lanes.splat(0), later))
            lanes.store(best, column * LANES, code if column < len(layout.columns) else lanes.splat(0))
        transpose(best, line * LANES, LANES, tile, 0)
        for lane in range(min(LANES, len(rows) - first)):
            lanes.store(table, at(rows, first + lane) * layout.stride + line, lanes.load(tile, lane * LANES))


@kernel
def _solve_rows(
    layout: Layout,
    after: Successors,
    lattice: tuple[Ints, Ints],
    crossing: Crossing,
    work: tuple[Ints, Bytes, Bytes, Bytes],
    table: Bytes,
) -> None:
    """`best` has a row for each group of lanes."""
    (placed, without), (words, word_bytes, best, tile), first = lattice, work, 0
    while first < len(placed):
        block, stop = (first, block_end(crossing, placed, first)), 0
        for member in range(len(crossing.rows)):
            if member == stop:
                stop = band_end(crossing, member)
                fetch_runs(crossing, after.layout, member, at(placed, first), after.quiet, after.one_taken)
            group, lane = member // LANES, member % LANES
            _gather(crossing, member, placed, block, words)
            if len(after.two_taken):
                _offer_doubles(after, at(crossing.sets, member), lane, lattice, block, words, best[group])
            if lane == LANES - 1 or member == len(crossing.rows) - 1:
                _offer(after.layout.others.stones, without, block, word_bytes, tile, best[group])
        first = block[1]
    for group in range(len(best)):
        _finish(layout, crossing.rows, group * LANES, best[group], tile, table)


def solve_placing(subspace: Subspace, after: Successors, workers: Workers, arena: Arena) -> Bytes:
    layout = layout_of(subspace)
    table = arena.for_output(len(layout.others.rows) * layout.stride)
    placed = subsets(FULL.bit_count() - subspace.other, subspace.mover + 1)
    lattice = placed, removals(subspace.other, subspace.mover + 1)

    def solve_rows(rows: Ints) -> None:
        groups = -(-len(rows) // LANES)
        best = empty_bytes(groups * LANES * layout.stride).reshape(groups, -1)
        best.fill(WON_IN_ONE)
        words = empty_bytes(4 * _LANE_WORDS * LANES)
        work = words.view(np.int32), words, best, empty_bytes(LANES * LANES)
        _solve_rows(layout, after, lattice, new_crossing(layout.others, rows), work, table)

    workers.run(solve_rows, crossing_tasks(layout.others, layout.stride))
    return table
