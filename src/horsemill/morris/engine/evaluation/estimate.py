"""The static estimate of a position."""

from typing import Any

from horsemill.morris.engine.evaluation.network import (
    COUNT_ROWS,
    COUNTS,
    FLYING,
    HAND_ROWS,
    LINE_STATES,
    LINES_A_WORD,
    MOVING,
    PLACING,
)
from horsemill.morris.engine.evaluation.vectors import run_network
from horsemill.morris.engine.moves.generator import fewest_stones, looked_up, unpack
from horsemill.morris.engine.results import LARGEST_ESTIMATE
from horsemill.morris.jit.primitives import inline, kernel, popcount
from horsemill.morris.rules.stones import FEWEST_STONES


@inline
def phase_of(rules: Any, key: int) -> int:
    _, _, in_hand, other_in_hand = unpack(key)
    if in_hand + other_in_hand:
        return PLACING
    return FLYING if rules.flying and fewest_stones(key) == FEWEST_STONES else MOVING


@inline
def line_rows(state: Any, key: int, word: int) -> tuple[int, ...]:
    """The active rows of eight lines."""
    mover, other, _, _ = unpack(key)
    table, first = state.line_words[word], word * LINES_A_WORD * LINE_STATES
    states = looked_up(table, mover) | looked_up(table, other) << 3
    return (
        first + (states & 255),
        first + LINE_STATES + (states >> 8 & 255),
        first + 2 * LINE_STATES + (states >> 16 & 255),
        first + 3 * LINE_STATES + (states >> 24 & 255),
        first + 4 * LINE_STATES + (states >> 32 & 255),
        first + 5 * LINE_STATES + (states >> 40 & 255),
        first + 6 * LINE_STATES + (states >> 48 & 255),
        first + 7 * LINE_STATES + (states >> 56),
    )


@inline
def count_rows(key: int) -> tuple[int, ...]:
    mover, other, in_hand, other_in_hand = unpack(key)
    counts = (popcount(mover) + in_hand) * COUNTS + popcount(other) + other_in_hand
    return COUNT_ROWS + counts, HAND_ROWS + in_hand * COUNTS + other_in_hand


@kernel
def evaluate(state: Any, key: int) -> int:
    phase = phase_of(state.rules, key)
    rows = count_rows(key) + line_rows(state, key, 0) + line_rows(state, key, 1)
    # The rows of lines that a board lacks are zero, and most boards can skip the last eight.
    if state.line_count > 2 * LINES_A_WORD:
        score: int = run_network(state, phase, rows + line_rows(state, key, 2))
    else:
        score = run_network(state, phase, rows)
    return max(-LARGEST_ESTIMATE, min(score, LARGEST_ESTIMATE))
