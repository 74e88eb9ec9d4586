"""Between arrays of the engine's keys and the fields that users see."""

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.engine.moves.keys import (
    HAND_MASK,
    MOVER_HAND_SHIFT,
    OTHER_HAND_SHIFT,
    OTHER_SHIFT,
    POINT_BITS,
    STEP_BITS,
    STEP_MASK,
    STONES,
)
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules

Longs = NDArray[np.int64]


def fields_of(keys: Longs) -> tuple[Longs, Longs, Longs, Longs]:
    """`mover`, `other`, `mover_in_hand` and `other_in_hand`."""
    hands = keys >> MOVER_HAND_SHIFT & HAND_MASK, keys >> OTHER_HAND_SHIFT & HAND_MASK
    return keys & STONES, keys >> OTHER_SHIFT & STONES, *hands


def keys_of(mover: Longs, other: Longs, mover_in_hand: Longs, other_in_hand: Longs) -> Longs:
    return (
        mover | other << OTHER_SHIFT | mover_in_hand << MOVER_HAND_SHIFT | other_in_hand << OTHER_HAND_SHIFT
    )


def position_of(key: int, bars: int, rules: Rules, white_to_move: bool = True) -> Position:
    mover, other, in_hand, other_in_hand = map(int, fields_of(np.array(key)))
    steps = (divmod(step, 1 << POINT_BITS) for step in (bars & STEP_MASK, bars >> STEP_BITS) if step)
    barred = [Move(origin, target, (), rules.board) for origin, target in steps]
    if white_to_move:
        return Position(mover, other, True, in_hand, other_in_hand, rules, barred)
    return Position(other, mover, False, other_in_hand, in_hand, rules, barred)
