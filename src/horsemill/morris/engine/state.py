"""All the memory of a search, as one record: a kernel gets it as a bare pointer, with no reference counts."""

import numpy as np

from horsemill.morris.engine.evaluation.choice import networks_for
from horsemill.morris.engine.evaluation.network import LINE_WORDS, NETWORK, PHASES, line_words, lines_read
from horsemill.morris.engine.moves.generator import HAND, MAX_MOVES
from horsemill.morris.engine.moves.rulebook import RULEBOOK, rulebook_of
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import MOST_POINTS

MAX_PLY = 128
#: Earlier positions of the game that a search can see repeated.
MAX_EARLIER = 1 << 16
TABLE_BITS = 19
_CACHE_LINE = 64

STATE = np.dtype(
    [
        ("networks", NETWORK, (len(PHASES),)),
        ("table", np.int64, (1 << TABLE_BITS, 4)),  # Two entries a bucket, each a key and its data.
        ("line_words", LINE_WORDS),
        ("line_count", np.int64),
        ("nodes", np.int64),
        ("node_limit", np.int64),  # Another thread stops the search by setting this to 0.
        ("age", np.int64),
        ("quiet_limit", np.int64),
        ("ending_limit", np.int64),  # Never more than `quiet_limit`.
        ("earlier_count", np.int64),
        ("repetition_looms", np.int64),  # Some earlier position would end the game if it came again.
        ("rules", RULEBOOK),
        ("path", np.int64, (MAX_PLY,)),
        ("merit", np.int64, (2, HAND + 1, MOST_POINTS)),
        ("moves", np.int64, (MAX_PLY, MAX_MOVES)),
        ("earlier", np.int64, (MAX_EARLIER, 3)),  # Sorted: a key, its bars and side, and whether it draws.
    ]
)


def new_state() -> np.void:
    memory = np.zeros(STATE.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    state: np.void = memory[start : start + STATE.itemsize].view(STATE)[0]
    return state


def set_rules(state: np.void, rules: Rules) -> None:
    state["rules"], state["networks"] = rulebook_of(rules), networks_for(rules)
    state["line_words"], state["line_count"] = line_words(rules.board), len(lines_read(rules.board))
    if state["age"]:
        state["table"] = 0  # A key says nothing of the rules.


def begin_search(state: np.void) -> None:
    if state["age"] == 255:
        state["table"] = state["age"] = 0  # No old entry may pass for one of this search.
    state["age"] += 1
    state["nodes"] = 0
