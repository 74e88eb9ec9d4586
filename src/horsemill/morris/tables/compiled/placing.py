"""The values of a placing subspace, in one pass over the subspace that its placements lead to."""

import numpy as np

from horsemill.morris.kernels import at, inline, kernel, put
from horsemill.morris.tables.codes import DRAWN, WON_IN_ONE
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import deposit, prefetch
from horsemill.morris.tables.compiled.geometry import FULL, SYMMETRY_COUNT, Bytes, Ints, image, mills_through
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.lattice import removals, where_stone
from horsemill.morris.tables.compiled.layout import (
    MILLS_SHIFT,
    Layout,
    empty_bytes,
    layout_of,
    offset_in_row,
    place_of,
    row_of,
    rows_at_once,
    subsets,
    symmetry_of,
)
from horsemill.morris.tables.compiled.successors import Successors
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

# The parts of the work array, each with an entry a lane; the images have one for each symmetry.
_WORDS, _OFFSETS, _FREE, _IMAGES = (part * LANES for part in range(4))
_TILE_COLUMNS = 128
_WORK_SIZE = _IMAGES + LANES * SYMMETRY_COUNT


@inline
def _offer_with_double(
    after: Successors, offset: int, stones: int, without: Ints, first: int, best: Bytes, lane: int
) -> None:
    """Offer one successor to its predecessors, where a placement may have taken two stones."""
    rest = stones
    while rest:
        mills = mills_through(stones, rest & -rest)
        code = at(after.quiet if mills == 0 else after.one_taken if mills == 1 else after.two_taken, offset)
        target = at(without, first) + lane
        put(best, target, min(at(best, target), code))
        rest, first = rest & rest - 1, first + 1


@inline
def _offer_tile(
    after: Successors, placed: Ints, tile: int, without: Ints, width: int, work: Ints, best: Bytes
) -> None:
    """Offer each set of the mover's stones after a placement to the sets with one stone less."""
    layout, stones = after.layout, after.layout.others.stones
    last_capture = len(after.one_taken) - 1
    for number in range(tile, min(tile + _TILE_COLUMNS, len(placed))):
        packed = at(placed, number)
        for stone in range(stones):
            prefetch(best, at(without, number * stones + stone))
        for lane in range(width):
            place = place_of(layout.others, deposit(packed, at(work, _FREE + lane)))
            waiting = at(work, _IMAGES + lane * SYMMETRY_COUNT + symmetry_of(place))
            offset = offset_in_row(layout, row_of(place), waiting)
            prefetch(after.quiet, offset)
            prefetch(after.one_taken, min(offset, last_capture))
            put(work, _OFFSETS + lane, offset)
            put(work, _WORDS + lane, place >> MILLS_SHIFT << 16)
        for lane in range(width):
            offset = at(work, _OFFSETS + lane)
            codes = at(after.quiet, offset) | at(after.one_taken, min(offset, last_capture)) << 8
            if offset < len(after.two_taken):
                mover = deposit(packed, at(work, _FREE + lane))
                _offer_with_double(after, offset, mover, without, number * stones, best, lane)
                codes = WON_IN_ONE | WON_IN_ONE << 8
            put(work, _WORDS + lane, at(work, _WORDS + lane) | codes)
        quiet, taken = lanes.byte_of_words(work, 0), lanes.byte_of_words(work, 8)
        low_flags, high_flags = lanes.byte_of_words(work, 16), lanes.byte_of_words(work, 24)
        for stone in range(stones):
            target = at(without, number * stones + stone)
            offered = where_stone(low_flags, high_flags, stone, taken, quiet)
            lanes.store(best, target, lanes.minimum(lanes.load(best, target), offered))


@inline
def _start_rows(layout: Layout, first: int, width: int, work: Ints) -> None:
    for lane in range(width):
        other = at(layout.others.rows, first + lane)
        put(work, _FREE + lane, FULL ^ other)
        for symmetry in range(SYMMETRY_COUNT):
            put(work, _IMAGES + lane * SYMMETRY_COUNT + symmetry, image(other, symmetry))


@inline
def _finish_rows(layout: Layout, first: int, width: int, best: Bytes, table: Bytes) -> None:
    for line in range(0, len(layout.columns), LANES):
        length = min(LANES, len(layout.columns) - line)
        for column in range(line, line + length):
            # `codes.one_ply_earlier`: the top bit marks a win, or the draw that the minimum puts right.
            later = lanes.load(best, column * LANES)
            loss = lanes.minimum(lanes.subtract(lanes.splat(1), later), lanes.splat(DRAWN))
            lanes.store(
                best, column * LANES, lanes.where_bit(later, 7, loss, lanes.subtract(lanes.splat(0), later))
            )
        for lane in range(width):
            target = (first + lane) * layout.stride
            for column in range(line, line + length):
                put(table, target + column, at(best, column * LANES + lane))


@kernel
def _solve_band(
    layout: Layout,
    after: Successors,
    lattice: tuple[Ints, Ints],
    rows: tuple[int, int],
    work: Ints,
    best: Bytes,
    table: Bytes,
) -> None:
    """`work` and `best` have a row for each group of lanes."""
    (placed, without), (first, stop) = lattice, rows
    for group in range(len(work)):
        _start_rows(layout, first + group * LANES, min(LANES, stop - first - group * LANES), work[group])
    for tile in range(0, len(placed), _TILE_COLUMNS):
        for group in range(len(work)):
            _offer_tile(
                after,
                placed,
                tile,
                without,
                min(LANES, stop - first - group * LANES),
                work[group],
                best[group],
            )
    for group in range(len(work)):
        _finish_rows(
            layout, first + group * LANES, min(LANES, stop - first - group * LANES), best[group], table
        )


def solve_placing(subspace: Subspace, after: Successors, workers: Workers) -> Bytes:
    layout = layout_of(subspace)
    table = empty_bytes(len(layout.others.rows) * layout.stride)
    placed = subsets(FULL.bit_count() - subspace.other, subspace.mover + 1)
    without = removals(subspace.other, subspace.mover + 1)

    band = rows_at_once(layout.stride)

    def solve_rows(first: int, stop: int) -> None:
        groups = -(-(stop - first) // LANES)
        best = empty_bytes(groups * LANES * subspace.columns).reshape(groups, -1)
        best.fill(WON_IN_ONE)
        work = np.zeros((groups, _WORK_SIZE), np.int32)
        _solve_band(layout, after, (placed, without), (first, stop), work, best, table)

    workers.over_rows(solve_rows, len(layout.others.rows), layout.stride, band)
    return table
