"""The static estimate of a position."""

from typing import Any

from horsemill.morris.engine.evaluation.network import (
    COUNT_ROWS,
    COUNTS,
    FLYING,
    HAND_ROWS,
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
def line_states(state: Any, key: int, word: int) -> int:
    """What stands on eight lines, a byte for each."""
    mover, other, _, _ = unpack(key)
    return looked_up(state.line_words[word], mover) | looked_up(state.line_words[word], other) << 3


@inline
def count_rows(key: int) -> tuple[int, ...]:
    mover, other, in_hand, other_in_hand = unpack(key)
    counts = (popcount(mover) + in_hand) * COUNTS + popcount(other) + other_in_hand
    return COUNT_ROWS + counts, HAND_ROWS + in_hand * COUNTS + other_in_hand


@kernel
def evaluate(state: Any, key: int) -> int:
    phase = phase_of(state.rules, key)
    words = line_states(state, key, 0), line_states(state, key, 1)
    # The rows of lines that a board lacks are zero, and most boards can skip the last eight.
    last = line_states(state, key, 2) if state.line_count > 2 * LINES_A_WORD else -1
    score: int = run_network(state, phase, count_rows(key), words, last)
    return max(-LARGEST_ESTIMATE, min(score, LARGEST_ESTIMATE))
