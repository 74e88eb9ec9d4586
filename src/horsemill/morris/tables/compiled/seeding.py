"""The first state of each moving-phase position: what its captures say, or else the count of its moves."""

import numpy as np

from horsemill.morris.board import FEWEST_STONES
from horsemill.morris.kernels import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules import Rules
from horsemill.morris.tables import codes
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.bits import deposit, prefetch
from horsemill.morris.tables.compiled.geometry import (
    CLOSER_STONES,
    CLOSER_TARGETS,
    EDGES,
    FULL,
    MILLS,
    Bytes,
    Longs,
    closing_lines,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of, offset_of, rows_at_once
from horsemill.morris.tables.compiled.planes import bit_planes, list_planes, plane
from horsemill.morris.tables.compiled.states import (
    BLOCKED,
    MOST_MOVES,
    NEVER,
    UNLOSABLE,
    Side,
    loss_above,
    soonest_above,
)
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

# Neighbouring rows look up neighbouring captures, so a run of rows is done a tile of columns at a time.
_TILE_LINES = 4
_CLOSER_FIELDS = 5  # three planes with a stone, the target's plane, and the edge

_STATE_OF_CAPTURE = np.array(
    [
        UNLOSABLE if code in (codes.ABSENT, codes.DRAWN) else min(codes.plies_of(code) + 2, 255)
        for code in range(256)
    ],
    np.uint8,
)


@inline
def _seed_flights(side: Side, after: Layout, captures: Bytes, row: int, best: Bytes) -> None:
    other = at(side.layout.others.rows, row)
    for line in range(len(MILLS)):
        if at(MILLS, line) & other == 0:
            put(best, line, at(captures, offset_of(after, other, at(MILLS, line))))
    all_open = 256 - FEWEST_STONES * (popcount(FULL ^ other) - FEWEST_STONES)
    for column in range(len(side.layout.columns)):
        lines = closing_lines(deposit(at(side.layout.columns, column), FULL ^ other), other)
        state, code = all_open, codes.WON_IN_ONE
        while lines:
            code = min(code, at(best, trailing_zeros(lines)))
            state, lines = at(_STATE_OF_CAPTURE, code), lines & lines - 1
        put(side.states, row * side.layout.stride + column, state)


@inline
def _count_slides(side: Side, planes: Longs, row: int, work: Longs) -> None:
    """An edge gives a move where just one of its ends holds a stone."""
    free, lines = FULL ^ at(side.layout.others.rows, row), side.layout.stride // LANES
    ends = 0
    for number in range(len(EDGES)):
        if at(EDGES, number) & ~free == 0:
            ends = list_planes(at(EDGES, number), free, work, ends)
    for line in range(lines):
        states, can_move = lanes.splat(0), 0
        for end in range(0, ends, 2):
            slides = plane(planes, line, at(work, end)) ^ plane(planes, line, at(work, end + 1))
            states, can_move = lanes.add(states, lanes.spread_bits(slides)), can_move | slides
        blocked = lanes.minimum(lanes.spread_bits(~can_move), lanes.splat(BLOCKED))
        lanes.store(side.states, (row * lines + line) * LANES, lanes.add(states, blocked))
    for padding in range(len(side.layout.columns), side.layout.stride):
        put(side.states, row * side.layout.stride + padding, UNLOSABLE)


@inline
def _describe_closers(free: int, closers: Longs) -> None:
    """Write how many fields follow, then the fields of each slide that can close a mill in a row."""
    fields = 1
    for closer in range(len(CLOSER_STONES)):
        if (at(CLOSER_STONES, closer) | at(CLOSER_TARGETS, closer)) & ~free == 0:
            fields = list_planes(at(CLOSER_STONES, closer), free, closers, fields)
            fields = list_planes(at(CLOSER_TARGETS, closer), free, closers, fields) + 1
            put(closers, fields - 1, at(EDGES, closer % len(EDGES)))
    put(closers, 0, fields)


@inline
def _list_closers(planes: Longs, first: int, stop: int, closers: Longs, out: Longs) -> int:
    """List each slide that closes a mill in some lines of a row, as its column above its edge."""
    count = 0
    for closer in range(1, at(closers, 0), _CLOSER_FIELDS):
        one, two, three = at(closers, closer), at(closers, closer + 1), at(closers, closer + 2)
        target, edge = at(closers, closer + 3), at(closers, closer + 4)
        for line in range(first, stop):
            bits = plane(planes, line, one) & plane(planes, line, two) & plane(planes, line, three)
            bits &= ~plane(planes, line, target)
            while bits:
                put(out, count, line * LANES + trailing_zeros(bits) << 32 | edge)
                bits, count = bits & bits - 1, count + 1
    return count


@inline
def _seed_captures(
    side: Side, after: Layout, captures: Bytes, row: int, count: int, slides: Longs, best: Bytes
) -> None:
    other = at(side.layout.others.rows, row)
    for number in range(count):
        column, edge = at(slides, number) >> 32, at(slides, number) & FULL
        offset = offset_of(after, other, deposit(at(side.layout.columns, column), FULL ^ other) ^ edge)
        prefetch(captures, offset)
        put(slides, number, column << 32 | offset)
        put(best, column, codes.WON_IN_ONE)
    for number in range(count):
        column, offset = at(slides, number) >> 32, at(slides, number) & 0xFFFFFFFF
        code = min(at(best, column), at(captures, offset))
        put(best, column, code)
        put(side.states, row * side.layout.stride + column, at(_STATE_OF_CAPTURE, code))


@kernel
def _seed(
    side: Side,
    after: Layout,
    captures: Bytes,
    planes: Longs,
    rows: tuple[int, int],
    work: tuple[Longs, Longs, Bytes],
) -> None:
    (first, stop), (closers, slides, best) = rows, work
    lines = side.layout.stride // LANES
    for row in range(first, stop):
        if side.flies:
            _seed_flights(side, after, captures, row, best)
        else:
            _count_slides(side, planes, row, slides)
            _describe_closers(FULL ^ at(side.layout.others.rows, row), closers[row - first])
    for tile in range(0, 0 if side.flies else lines, _TILE_LINES):
        for row in range(first, stop):
            count = _list_closers(planes, tile, min(tile + _TILE_LINES, lines), closers[row - first], slides)
            _seed_captures(side, after, captures, row, count, slides, best)
    for line in range(first * lines, stop * lines):
        put(side.soonest, line, soonest_above(side.states, line, 0))
        put(side.waiting, line, loss_above(side.states, line, BLOCKED))


def seed_side(subspace: Subspace, rules: Rules, captures: Bytes, workers: Workers) -> Side:
    layout, after = layout_of(subspace), layout_of(subspace.after())
    size = len(layout.others.rows) * layout.stride
    flies = rules.flying and subspace.mover == FEWEST_STONES
    # With a spare vector, so that the end can be read as one.
    soonest, waiting = np.full((2, size // LANES + LANES), NEVER, np.uint8)
    side = Side(
        layout, empty_bytes(size), soonest, waiting, flies, 256 - (MOST_MOVES if flies else len(EDGES))
    )
    planes = bit_planes(layout)

    def seed_rows(first: int, stop: int) -> None:
        closers = np.empty((stop - first, 1 + _CLOSER_FIELDS * len(CLOSER_STONES)), np.int64)
        slides = np.empty(_TILE_LINES * LANES * len(EDGES), np.int64)
        _seed(
            side, after, captures, planes, (first, stop), (closers, slides, np.empty(layout.stride, np.uint8))
        )

    workers.over_rows(seed_rows, len(layout.others.rows), layout.stride, rows_at_once(layout.stride))
    return side
