"""What a network should say of a position, where 1 is a sure win: from the tables, or else from a search."""

import numpy as np
from numba import njit

from horsemill.morris import Position
from horsemill.morris.engine.alphabeta import search
from horsemill.morris.engine.budget import UNLIMITED
from horsemill.morris.engine.draws import set_draws
from horsemill.morris.engine.moves.generator import unpack
from horsemill.morris.engine.moves.keys import MOVER_HAND_SHIFT
from horsemill.morris.engine.results import END, PROVEN, SURE_WIN
from horsemill.morris.engine.state import begin_search
from horsemill.morris.jit.primitives import popcount
from horsemill.morris.rules.draws import NO_DRAWS, Standing

LARGEST_UNPROVEN = 1.15


def worth(values, plies):
    """A near end counts for more than a far one, so that following the estimate makes progress."""
    return values * (0.8 + 0.5 * np.exp(-np.maximum(plies, 0) / 25))


@njit
def pressure(keys, neighbours):
    """A small preference for stones and room to move, which tells one drawn position from another."""
    result = np.zeros(len(keys), np.float32)
    for index, key in enumerate(keys):
        mover, other, in_hand, other_in_hand = unpack(key)
        result[index] = 0.04 * (popcount(mover) + in_hand - popcount(other) - other_in_hand)
        for point, near in enumerate(neighbours):
            owner = (mover >> point & 1) - (other >> point & 1)
            result[index] += 0.006 * owner * popcount(near & ~(mover | other))
    return result


def covered(tables, rules, keys):
    mover, other, *_ = unpack.py_func(keys)
    subspaces = keys >> MOVER_HAND_SHIFT << 8 | np.bitwise_count(mover) << 4 | np.bitwise_count(other)
    _, examples, groups = np.unique(subspaces, return_index=True, return_inverse=True)
    parts = map(unpack.py_func, keys[examples].tolist())
    return np.array([tables.covers(Position(*each[:2], True, *each[2:], rules)) for each in parts], bool)[
        groups
    ]


def from_tables(tables, rules, keys):
    values, plies = tables.probe_many(*unpack.py_func(keys), rules)
    return worth(values, plies) + pressure(keys, np.array(rules.board.neighbours))


def from_search(state, rules, keys, depth):
    """The present networks' own opinion, some plies deeper. Round by round, it reaches back from the ends."""
    set_draws(state, Standing(Position.start(rules), NO_DRAWS), shun_returns=False)
    begin_search(state)
    state["table"], state["node_limit"] = 0, UNLIMITED
    # Odd and even depths in turn, since each flatters one side.
    scores = np.array(
        [search(state, key, 0, depth + n % 2, -END, END, 1, 0) for n, key in enumerate(keys.tolist())]
    )
    estimates = np.clip(scores / SURE_WIN, -LARGEST_UNPROVEN, LARGEST_UNPROVEN)
    return np.where(abs(scores) > PROVEN, worth(np.sign(scores), END - abs(scores)), estimates)


def label(state, tables, rules, keys, depth):
    """The keys that get a label, and their labels. With no `depth`, only the tables give any."""
    is_covered = covered(tables, rules, keys)
    known, rest = keys[is_covered], keys[~is_covered]
    parts = [(known, from_tables(tables, rules, known))] if len(known) else []
    if depth and len(rest):
        parts.append((rest, from_search(state, rules, rest, depth)))
    if not parts:
        raise SystemExit(f"no table covers these positions: solve {rules} first, or give --depth")
    return tuple(np.concatenate(column) for column in zip(*parts, strict=True))
