"""Positions and moves as the kernels see them.

A *key* holds the stones and the hands, seen from the side to move. The *bars* hold the steps that
`swing-back=no` forbids, and are 0 under other rules. A move is the set of points that it changes.
"""

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import MOST_POINTS, points_of

#: Every bit that a set of stones can have.
STONES = (1 << MOST_POINTS) - 1
OTHER_SHIFT = MOST_POINTS
MOVER_HAND_SHIFT = 2 * MOST_POINTS
OTHER_HAND_SHIFT = MOVER_HAND_SHIFT + 4
HAND_MASK = 15
FIRST_FREE_BIT = 1 << OTHER_HAND_SHIFT + 4

# A step is its origin above its target. The bars are the other side's step above the mover's.
POINT_BITS = 5
POINT_MASK = (1 << POINT_BITS) - 1
STEP_BITS = 2 * POINT_BITS
STEP_MASK = (1 << STEP_BITS) - 1


def key_of(position: Position) -> int:
    return (
        position.mover
        | position.other << OTHER_SHIFT
        | position.mover_in_hand << MOVER_HAND_SHIFT
        | position.other_in_hand << OTHER_HAND_SHIFT
    )


def bars_of(position: Position) -> int:
    bars = 0
    for step in position.barred:
        assert step.origin is not None
        shift = 0 if position.mover >> step.origin & 1 else STEP_BITS
        bars |= (step.origin << POINT_BITS | step.target) << shift
    return bars


def move_of(position: Position, changes: int) -> Move:
    origins, captures = points_of(changes & position.mover), points_of(changes & position.other)
    (target,) = points_of(changes & STONES & ~(position.mover | position.other))
    return position.check(Move(origins[0] if origins else None, target, captures, position.board))
