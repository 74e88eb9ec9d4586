"""The one byte of state that a moving-phase position has while it is being solved.

- `UNLOSABLE`: a capture draws, and no win is known.
- A level, which is 1 + the plies to the end: odd for a loss, even for a win. A level above the one being
  worked on is only what the best capture gives; a quiet move may still do better.
- 256 - n: n quiet moves are not yet known to lose. A position that keeps such a count is a draw.

A position whose captures all lose waits at their level and is counted only then, which is why one byte does.
"""

from typing import NamedTuple

import numpy as np

from horsemill.morris.board import EDGES, FEWEST_STONES, POINTS
from horsemill.morris.kernels import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules import Rules
from horsemill.morris.tables import codes
from horsemill.morris.tables.compiled import geometry, lanes
from horsemill.morris.tables.compiled.bits import deposit, extract, prefetch
from horsemill.morris.tables.compiled.geometry import FULL, MILLS, Bytes, Longs
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import (
    Layout,
    empty_bytes,
    layout_of,
    offset_of,
)
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.workers import Workers

UNLOSABLE = 0
BLOCKED = 1
NEVER = 255
MOST_MOVES = FEWEST_STONES * (len(POINTS) - 2 * FEWEST_STONES)

_STATE_OF_CAPTURE = np.array(
    [
        UNLOSABLE if code in (codes.ABSENT, codes.DRAWN) else min(codes.plies_of(code) + 2, 255)
        for code in range(256)
    ],
    np.uint8,
)


class Side(NamedTuple):
    """One table of a pair that is being solved."""

    layout: Layout
    states: Bytes
    soonest: Bytes  # for each cache line of states, the lowest level in it that is still to be worked on
    flies: bool
    least_count: int  # states from here up are counts


@inline
def soonest_above(states: Bytes, line: int, level: int) -> int:
    above = lanes.least(lanes.subtract(lanes.load(states, line * LANES), lanes.splat(level + 1)))
    return int(min(above + level + 1, NEVER))


@inline
def _seed_flights(side: Side, after: Layout, captures: Bytes, row: int, best: Bytes) -> None:
    other = at(side.layout.others.rows, row)
    for line in range(len(MILLS)):
        if at(MILLS, line) & other == 0:
            put(best, line, at(captures, offset_of(after, other, at(MILLS, line))))
    all_open = 256 - FEWEST_STONES * (popcount(FULL ^ other) - FEWEST_STONES)
    for column in range(len(side.layout.columns)):
        lines = geometry.closing_lines(deposit(at(side.layout.columns, column), FULL ^ other), other)
        state, code = all_open, codes.WON_IN_ONE
        while lines:
            code = min(code, at(best, trailing_zeros(lines)))
            state, lines = at(_STATE_OF_CAPTURE, code), lines & lines - 1
        put(side.states, row * side.layout.stride + column, state)


@inline
def _plane(point: int, free: int, lines: int) -> int:
    """Where the bit plane of a free point starts. It has a word for each line and a bit for each column."""
    return int(trailing_zeros(extract(point, free)) * lines)


@inline
def _count_slides(side: Side, planes: Longs, row: int, work: Longs) -> None:
    """64 columns at a time: an edge gives a move where just one of its ends holds a stone."""
    free, lines = FULL ^ at(side.layout.others.rows, row), side.layout.stride // LANES
    ends = 0
    for number in range(len(geometry.EDGES)):
        edge = at(geometry.EDGES, number)
        if edge & free == edge:
            put(work, ends, _plane(edge & -edge, free, lines))
            put(work, ends + 1, _plane(edge & edge - 1, free, lines))
            ends += 2
    for line in range(lines):
        states, can_move = lanes.splat(0), 0
        for end in range(0, ends, 2):
            slides = at(planes, at(work, end) + line) ^ at(planes, at(work, end + 1) + line)
            states, can_move = lanes.add(states, lanes.spread_bits(slides)), can_move | slides
        blocked = lanes.minimum(lanes.spread_bits(~can_move), lanes.splat(BLOCKED))
        lanes.store(side.states, (row * lines + line) * LANES, lanes.add(states, blocked))
    for padding in range(len(side.layout.columns), side.layout.stride):
        put(side.states, row * side.layout.stride + padding, UNLOSABLE)


@inline
def _list_closers(side: Side, planes: Longs, free: int, closer: int, work: Longs) -> int:
    """List the columns in which one particular slide closes a mill."""
    lines, stones = side.layout.stride // LANES, at(geometry.CLOSER_STONES, closer)
    rest = stones & stones - 1
    first, second = _plane(stones & -stones, free, lines), _plane(rest & -rest, free, lines)
    third, target = (
        _plane(rest & rest - 1, free, lines),
        _plane(at(geometry.CLOSER_TARGETS, closer), free, lines),
    )
    count = 0
    for line in range(lines):
        bits = at(planes, first + line) & at(planes, second + line) & at(planes, third + line)
        bits &= ~at(planes, target + line)
        while bits:
            put(work, count, line * LANES + trailing_zeros(bits))
            bits, count = bits & bits - 1, count + 1
    return count


@inline
def _seed_slides(
    side: Side, after: Layout, captures: Bytes, planes: Longs, row: int, work: Longs, best: Bytes
) -> None:
    layout, other = side.layout, at(side.layout.others.rows, row)
    free, offsets = FULL ^ other, len(layout.columns)
    _count_slides(side, planes, row, work)
    for column in range(0, layout.stride, LANES):
        lanes.store(best, column, lanes.splat(codes.WON_IN_ONE))
    for closer in range(len(geometry.CLOSER_STONES)):
        if (at(geometry.CLOSER_STONES, closer) | at(geometry.CLOSER_TARGETS, closer)) & other:
            continue
        count, edge = (
            _list_closers(side, planes, free, closer, work),
            at(geometry.EDGES, closer % len(geometry.EDGES)),
        )
        for number in range(count):
            offset = offset_of(after, other, deposit(at(layout.columns, at(work, number)), free) ^ edge)
            prefetch(captures, offset)
            put(work, offsets + number, offset)
        for number in range(count):
            column = at(work, number)
            code = min(at(best, column), at(captures, at(work, offsets + number)))
            put(best, column, code)
            put(side.states, row * layout.stride + column, at(_STATE_OF_CAPTURE, code))


@kernel
def _seed(
    side: Side, after: Layout, captures: Bytes, planes: Longs, first: int, stop: int, work: Longs, best: Bytes
) -> None:
    lines = side.layout.stride // LANES
    for row in range(first, stop):
        if side.flies:
            _seed_flights(side, after, captures, row, best)
        else:
            _seed_slides(side, after, captures, planes, row, work, best)
        for line in range(row * lines, (row + 1) * lines):
            put(side.soonest, line, soonest_above(side.states, line, 0))


def _bit_planes(layout: Layout) -> Longs:
    columns = np.zeros(layout.stride, np.int32)
    columns[: len(layout.columns)] = layout.columns
    planes = [np.packbits(columns >> point & 1, bitorder="little") for point in POINTS]
    return np.concatenate(planes).view(np.int64)


def seed_side(subspace: Subspace, rules: Rules, captures: Bytes, workers: Workers) -> Side:
    """Give every position what its captures say, or else the count of its moves."""
    layout, after = layout_of(subspace), layout_of(subspace.after())
    size = len(layout.others.rows) * layout.stride
    flies = rules.flying and subspace.mover == FEWEST_STONES
    soonest = empty_bytes(size // LANES + LANES)  # A spare vector, so that the end can be read as one.
    soonest.fill(NEVER)
    least_count = 256 - (MOST_MOVES if flies else len(EDGES))
    side = Side(layout, empty_bytes(size), soonest, flies, least_count)

    planes = _bit_planes(layout)

    def seed_rows(first: int, stop: int) -> None:
        work, best = np.empty(2 * subspace.columns, np.int64), np.empty(layout.stride, np.uint8)
        _seed(side, after, captures, planes, first, stop, work, best)

    workers.over_rows(seed_rows, len(layout.others.rows), layout.stride)
    return side


@kernel
def _translate(layout: Layout, first: int, stop: int, code_of_state: Bytes, table: Bytes) -> None:
    for row in range(first, stop):
        for offset in range(row * layout.stride, row * layout.stride + len(layout.columns)):
            put(table, offset, at(code_of_state, at(table, offset)))


def finish_side(side: Side, workers: Workers) -> Bytes:
    """Turn the states into codes, in place."""
    code_of_state = np.full(256, codes.DRAWN, np.uint8)
    code_of_state[1 : side.least_count] = [codes.code_of(plies) for plies in range(side.least_count - 1)]
    workers.over_rows(
        lambda first, stop: _translate(side.layout, first, stop, code_of_state, side.states),
        len(side.layout.others.rows),
        side.layout.stride,
    )
    return side.states
