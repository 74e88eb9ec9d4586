"""The one byte of state that a position has while it is being solved.

- `UNLOSABLE`: an exit draws, and no win is known.
- A level, which is odd for a loss and even for a win: 1 + the plies to the end. A level above the one being
  worked on is only what the best exit gives; a quiet move may still do better.
- 256 - n: n quiet moves are not yet known to lose. A position that keeps such a count is a draw.

A position whose exits all lose waits at their level and is counted only then, which is why one byte does.
That is slow where there are many: with stones in hand, or for the side with fewer stones. Their level then
waits in a second byte, in `deferred`, and they are counted from the start, with the exits as one more move.

Under a limit of quiet plies, a level is twice the plies to the next exit, and one more for a loss.
"""

from typing import Any, NamedTuple

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.geometry import (
    Geometry,
)
from horsemill.morris.tables.format.layout import (
    Layout,
)
from horsemill.morris.tables.format.rings import (
    POINT_COUNT,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

UNLOSABLE = 0
BLOCKED = 1
NEVER = 255
MOST_MOVES = FEWEST_STONES * (POINT_COUNT - FEWEST_STONES)


class Side(NamedTuple):
    """One table of a pair that is being solved."""

    layout: Layout
    states: Bytes
    soonest: Bytes  # for each cache line of states, the lowest level in it that is still to be worked on
    waiting: Bytes  # likewise, the lowest at which a position whose exits all lose is to be counted
    deferred: Bytes  # for each position, that level or 0; empty unless `defers`
    geometry: Geometry  # of the mover's mills
    flies: bool
    least_count: int  # states from here up are counts


def least_count(subspace: Subspace) -> int:
    """The state of a position with the most quiet moves that there can be. Levels must stay below it."""
    flights = subspace.mover * (POINT_COUNT - subspace.mover - subspace.other)
    return 256 - max(1, flights if subspace.flies else len(subspace.board.edges))


@inline
def _least_above(states: Any, level: int) -> int:
    return int(min(lanes.least(lanes.subtract(states, lanes.splat(level + 1))) + level + 1, NEVER))


@inline
def soonest_above(states: Bytes, line: int, level: int) -> int:
    return _least_above(lanes.load(states, line * LANES), level)


@inline
def loss_above(states: Bytes, line: int, level: int) -> int:
    loaded = lanes.load(states, line * LANES)
    return _least_above(lanes.where_bit(loaded, 0, loaded, lanes.splat(NEVER)), level)


@kernel
def _translate(layout: Layout, first: int, stop: int, code_of_state: Bytes, table: Bytes) -> None:
    for row in range(first, stop):
        for offset in range(row * layout.stride, row * layout.stride + len(layout.columns)):
            put(table, offset, at(code_of_state, at(table, offset)))


def finish_side(side: Side, workers: Workers) -> None:
    """Turn the states into codes, in place."""
    code_of_state = np.full(256, codes.DRAWN, np.uint8)
    code_of_state[1 : side.least_count] = [codes.code_of(plies) for plies in range(side.least_count - 1)]
    workers.over_rows(
        lambda first, stop: _translate(side.layout, first, stop, code_of_state, side.states),
        len(side.layout.others.rows),
        side.layout.stride,
    )
