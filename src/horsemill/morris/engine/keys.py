"""Positions and moves as the kernels see them: one integer each.

A key holds the whole position and its rules, seen from the side to move, so two keys are equal only if the
positions are. The hash table compares whole keys: a collision can lose an entry but never confuse two.
A move is the set of points that it changes.
"""

from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import points_of

FULL = NINE.full
POINTS = NINE.points

OTHER_SHIFT = len(POINTS)
MOVER_HAND_SHIFT = 2 * len(POINTS)
OTHER_HAND_SHIFT = MOVER_HAND_SHIFT + 4
HAND_MASK = 15
FLYING = 1 << (OTHER_HAND_SHIFT + 4)
DOUBLE_CAPTURE = FLYING << 1
RULE_BITS = FLYING | DOUBLE_CAPTURE
FIRST_FREE_BIT = DOUBLE_CAPTURE << 1


def key_of(position: Position) -> int:
    return (
        position.mover
        | position.other << OTHER_SHIFT
        | position.mover_in_hand << MOVER_HAND_SHIFT
        | position.other_in_hand << OTHER_HAND_SHIFT
        | FLYING * position.rules.flying
        | DOUBLE_CAPTURE * position.rules.double_capture
    )


def move_of(position: Position, changes: int) -> Move:
    origins = points_of(changes & position.mover)
    (target,) = points_of(changes & FULL & ~(position.mover | position.other))
    return position.check(Move(origins[0] if origins else None, target, points_of(changes & position.other)))
