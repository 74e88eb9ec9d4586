"""Moves and positions as the numbers that a model reads and writes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.rule_set import CLASSIC, Rules


def action_count(board: Board) -> int:
    return len(board.points) * (len(board.points) + 1)


def actions_of(move: Move) -> list[int]:
    """The move's step and then its captures. With P points, placing or taking on `point` is `point`, and
    moving a stone is `P * (1 + origin) + target`."""
    row = 0 if move.origin is None else 1 + move.origin
    return [len(move.board.points) * row + move.target, *move.captures]


def observations(
    mover: ArrayLike,
    other: ArrayLike,
    mover_in_hand: ArrayLike = 0,
    other_in_hand: ArrayLike = 0,
    rules: Rules | str = CLASSIC,
    *,
    to_take: ArrayLike = 0,
    quiet_plies: ArrayLike = 0,
) -> NDArray[np.float32]:
    """For each position, given as to `Tablebase.probe_many`, a row of 2P + 4 numbers.

    They are 1 or 0 for the mover's stone on each point, the same for the other side, the two hands, the
    stones that the mover has yet to take in this turn, and the count of quiet plies.
    """
    points = len(Rules.named(rules).board.points)
    own, theirs, *counts = np.broadcast_arrays(
        mover, other, mover_in_hand, other_in_hand, to_take, quiet_plies
    )
    both = (own.astype(np.int64) | theirs.astype(np.int64) << points).astype("<i8")[..., None]
    rows = np.empty((*own.shape, 2 * points + len(counts)), np.float32)
    rows[..., : 2 * points] = np.unpackbits(both.view(np.uint8), -1, 2 * points, "little")
    for column, count in enumerate(counts, 2 * points):
        rows[..., column] = count
    return rows
