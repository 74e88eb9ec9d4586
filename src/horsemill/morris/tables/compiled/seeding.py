"""The first state of each moving-phase position: what its captures say, or else the count of its moves."""

from typing import NamedTuple

import numpy as np

from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables import codes
from horsemill.morris.tables.compiled import lanes
from horsemill.morris.tables.compiled.arena import Arena
from horsemill.morris.tables.compiled.bits import deposit, extract, lesser
from horsemill.morris.tables.compiled.crossing import cross_rows, crossing_tasks, new_crossing
from horsemill.morris.tables.compiled.geometry import (
    CLOSER_STONES,
    CLOSER_TARGETS,
    EDGES,
    FULL,
    MILLS,
    Bytes,
    Ints,
    Longs,
    closing_lines,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of, offset_of, rank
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

_CLOSER_FIELDS = 5  # three planes with a stone, the target's plane, and the edge

_STATE_OF_CAPTURE = np.array(
    [
        UNLOSABLE if code in (codes.ABSENT, codes.DRAWN) else min(codes.plies_of(code) + 2, 255)
        for code in range(256)
    ],
    np.uint8,
)


class _Work(NamedTuple):
    fields: Longs
    slides: Longs
    best: Bytes  # for each column of a line
    captures: Bytes  # for each column of a row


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


@inline
def _describe_closers(free: int, closers: Longs) -> int:
    """Write the fields of each slide that can close a mill in a row, and count them."""
    fields = 0
    for closer in range(len(CLOSER_STONES)):
        if (at(CLOSER_STONES, closer) | at(CLOSER_TARGETS, closer)) & ~free == 0:
            fields = list_planes(at(CLOSER_STONES, closer), free, closers, fields)
            fields = list_planes(at(CLOSER_TARGETS, closer), free, closers, fields) + 1
            put(closers, fields - 1, extract(at(EDGES, closer % len(EDGES)), free))
    return fields


@inline
def _list_closers(planes: Longs, line: int, closers: Longs, fields: int, out: Longs) -> int:
    """List the slides that close a mill somewhere in a line: a bit for each such column, and the edge."""
    count = 0
    for closer in range(0, fields, _CLOSER_FIELDS):
        bits = plane(planes, line, at(closers, closer)) & plane(planes, line, at(closers, closer + 1))
        bits &= plane(planes, line, at(closers, closer + 2)) & ~plane(planes, line, at(closers, closer + 3))
        put(out, count, bits)
        put(out, count + 1, at(closers, closer + 4))
        count += 2 * (bits != 0)
    return count


@inline
def _seed_captures(side: Side, planes: Longs, row: int, work: _Work) -> None:
    layout, start = side.layout, row * side.layout.stride
    fields = _describe_closers(FULL ^ at(layout.others.rows, row), work.fields)
    for first in range(0, layout.stride, LANES):
        lanes.store(work.best, 0, lanes.splat(codes.WON_IN_ONE))
        for number in range(0, _list_closers(planes, first // LANES, work.fields, fields, work.slides), 2):
            bits, edge = at(work.slides, number), at(work.slides, number + 1)
            while bits:
                lane, bits = trailing_zeros(bits), bits & bits - 1
                moved = rank(layout.movers, at(layout.columns, first + lane) ^ edge)
                code = lesser(at(work.best, lane), at(work.captures, moved))
                put(work.best, lane, code)
                put(side.states, start + first + lane, at(_STATE_OF_CAPTURE, code))


@kernel
def _seed(side: Side, after: Layout, captures: Bytes, planes: Longs, rows: Ints, work: _Work) -> None:
    """Unless the side flies, each row holds at first the best capture for each set that has just moved."""
    lines = side.layout.stride // LANES
    for number in range(len(rows)):
        row = at(rows, number)
        if side.flies:
            _seed_flights(side, after, captures, row, work.best)
        else:
            for line in range(lines):
                lanes.store(
                    work.captures, line * LANES, lanes.load(side.states, (row * lines + line) * LANES)
                )
            _count_slides(side, planes, row, work.fields)
            _seed_captures(side, planes, row, work)
        for padding in range(len(side.layout.columns), side.layout.stride):
            put(side.states, row * side.layout.stride + padding, UNLOSABLE)
        for line in range(row * lines, (row + 1) * lines):
            put(side.soonest, line, soonest_above(side.states, line, 0))
            put(side.waiting, line, loss_above(side.states, line, BLOCKED))


def seed_side(subspace: Subspace, rules: Rules, captures: Bytes, workers: Workers, arena: Arena) -> Side:
    layout, after = layout_of(subspace), layout_of(subspace.after())
    size = len(layout.others.rows) * layout.stride
    flies = rules.flying and subspace.mover == FEWEST_STONES
    # With a spare vector, so that the end can be read as one.
    soonest, waiting = np.full((2, size // LANES + LANES), NEVER, np.uint8)
    side = Side(
        layout, arena.for_output(size), soonest, waiting, flies, 256 - (MOST_MOVES if flies else len(EDGES))
    )
    planes = bit_planes(layout)

    def seed_rows(rows: Ints) -> None:
        if not flies:
            cross_rows(layout, after, new_crossing(layout.others, rows), captures, side.states)
        fields, slides = np.empty((2, _CLOSER_FIELDS * len(CLOSER_STONES)), np.int64)
        _seed(
            side,
            after,
            captures,
            planes,
            rows,
            _Work(fields, slides, empty_bytes(LANES), empty_bytes(layout.stride)),
        )

    workers.run(seed_rows, crossing_tasks(layout.others, layout.stride))
    return side
