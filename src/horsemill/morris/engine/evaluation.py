"""The static estimate of a position."""

from typing import Any

from horsemill.morris.engine.keys import FLYING
from horsemill.morris.engine.movegen import mirrored, unpack
from horsemill.morris.engine.network import (
    COUNT_ROWS,
    COUNTS,
    FLYING_PHASE,
    HAND_ROWS,
    LINE_STATES,
    MOVING,
    NO_FLYING_PHASE,
    PLACING,
)
from horsemill.morris.engine.results import LARGEST_ESTIMATE
from horsemill.morris.engine.vectors import run_network
from horsemill.morris.jit.primitives import inline, kernel, popcount
from horsemill.morris.rules.stones import FEWEST_STONES


@inline
def phase_of(key: int) -> int:
    mover, other, in_hand, other_in_hand = unpack(key)
    if in_hand + other_in_hand:
        return PLACING
    if not key & FLYING:
        return NO_FLYING_PHASE
    return FLYING_PHASE if min(popcount(mover), popcount(other)) == FEWEST_STONES else MOVING


@inline
def _rows_across(mover: int, other: int, first: int) -> tuple[int, ...]:
    # Each line gets six bits, the mover's three and then the other's, so they take two words.
    even = mover & 0o07070707 | (other & 0o07070707) << 3
    odd = mover >> 3 & 0o07070707 | other & 0o70707070
    return (
        first + (even & 63),
        first + LINE_STATES + (odd & 63),
        first + 2 * LINE_STATES + (even >> 6 & 63),
        first + 3 * LINE_STATES + (odd >> 6 & 63),
        first + 4 * LINE_STATES + (even >> 12 & 63),
        first + 5 * LINE_STATES + (odd >> 12 & 63),
        first + 6 * LINE_STATES + (even >> 18),
        first + 7 * LINE_STATES + (odd >> 18),
    )


@inline
def active_rows(key: int) -> tuple[int, ...]:
    mover, other, in_hand, other_in_hand = unpack(key)
    counts = (popcount(mover) + in_hand) * COUNTS + popcount(other) + other_in_hand
    hands = 2 * in_hand + (other_in_hand < in_hand)
    across = _rows_across(mover, other, 0)
    down = _rows_across(mirrored(mover), mirrored(other), COUNT_ROWS // 2)
    return across + down + (COUNT_ROWS + counts, HAND_ROWS + hands)


@kernel
def evaluate(state: Any, key: int) -> int:
    score: int = run_network(state, phase_of(key), active_rows(key))
    return max(-LARGEST_ESTIMATE, min(score, LARGEST_ESTIMATE))
