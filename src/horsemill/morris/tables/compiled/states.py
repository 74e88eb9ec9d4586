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
from horsemill.morris.tables.compiled.bits import deposit, prefetch
from horsemill.morris.tables.compiled.geometry import FULL, MILLS, Bytes, Ints, edges_clear_of, slide_edges
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.layout import Layout, empty_bytes, layout_of, offset_of, rank
from horsemill.morris.tables.compiled.sliding import closing_by_rank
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
    closing: Ints
    flies: bool
    least_count: int  # states from here up are counts


@inline
def soonest_above(states: Bytes, line: int, level: int) -> int:
    above = lanes.least(lanes.subtract(lanes.load(states, line * LANES), lanes.splat(level + 1)))
    return int(min(above + level + 1, NEVER))


@inline
def _seed_flights(side: Side, after: Layout, captures: Bytes, row: int) -> None:
    other = at(side.layout.others.rows, row)
    free = FULL ^ other
    for column in range(len(side.layout.columns)):
        mover, best = deposit(at(side.layout.columns, column), free), 256
        for line in range(len(MILLS)):
            mill = at(MILLS, line)
            if popcount(mill & mover) == 2 and mill & other == 0:
                best = min(best, at(captures, offset_of(after, other, mill)))
        state = 256 - FEWEST_STONES * popcount(free ^ mover) if best == 256 else at(_STATE_OF_CAPTURE, best)
        put(side.states, row * side.layout.stride + column, state)


@inline
def _seed_slides(side: Side, after: Layout, captures: Bytes, row: int, work: Ints, best: Bytes) -> None:
    """In flat loops over lists, since whether a position has a capture cannot be predicted."""
    layout, other = side.layout, at(side.layout.others.rows, row)
    free, clear, start = FULL ^ other, edges_clear_of(other), row * side.layout.stride
    waiting = 0
    for column in range(len(layout.columns)):
        mover = deposit(at(layout.columns, column), free)
        moves = popcount(slide_edges(mover) & clear)
        put(side.states, start + column, 256 - moves if moves else BLOCKED)
        put(best, column, codes.WON_IN_ONE)
        takes = at(side.closing, rank(layout.movers, mover)) & clear
        put(work, 3 * waiting, column)
        put(work, 3 * waiting + 1, takes)
        waiting += takes != 0
    while waiting:
        for entry in range(0, 3 * waiting, 3):
            mover = deposit(at(layout.columns, at(work, entry)), free)
            moved = mover ^ at(geometry.EDGES, trailing_zeros(at(work, entry + 1)))
            offset = offset_of(after, other, moved)
            prefetch(captures, offset)
            put(work, entry + 2, offset)
        listed, waiting = waiting, 0
        for entry in range(0, 3 * listed, 3):
            column, takes = at(work, entry), at(work, entry + 1) & geometry.ALL_EDGES
            code = min(at(best, column), at(captures, at(work, entry + 2)))
            put(best, column, code)
            put(side.states, start + column, at(_STATE_OF_CAPTURE, code))
            put(work, 3 * waiting, column)
            put(work, 3 * waiting + 1, takes & takes - 1)
            waiting += takes & takes - 1 != 0


@kernel
def _seed(side: Side, after: Layout, captures: Bytes, first: int, stop: int, work: Ints, best: Bytes) -> None:
    lines = side.layout.stride // LANES
    for row in range(first, stop):
        if side.flies:
            _seed_flights(side, after, captures, row)
        else:
            _seed_slides(side, after, captures, row, work, best)
        for line in range(row * lines, (row + 1) * lines):
            put(side.soonest, line, soonest_above(side.states, line, 0))


def seed_side(subspace: Subspace, rules: Rules, captures: Bytes, workers: Workers) -> Side:
    """Give every position what its captures say, or else the count of its moves."""
    layout, after = layout_of(subspace), layout_of(subspace.after())
    size = len(layout.others.rows) * layout.stride
    flies = rules.flying and subspace.mover == FEWEST_STONES
    soonest = empty_bytes(size // LANES + LANES)  # A spare vector, so that the end can be read as one.
    soonest.fill(NEVER)
    least_count = 256 - (MOST_MOVES if flies else len(EDGES))
    side = Side(layout, empty_bytes(size), soonest, closing_by_rank(subspace.mover), flies, least_count)

    def seed_rows(first: int, stop: int) -> None:
        work, best = np.empty(3 * subspace.columns, np.int32), np.empty(subspace.columns, np.uint8)
        _seed(side, after, captures, first, stop, work, best)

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
