"""The moves that catch a player's eye. They break ties, and they are tried first."""

from collections.abc import Iterable

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position


def natural_order(position: Position, moves: Iterable[Move]) -> list[Move]:
    """Moves as a player would try them: captures, blocks of open mills, then the freest points."""
    board, empty = position.board, ~(position.mover | position.other)
    blocks, neighbours = board.completing(position.other), board.neighbours

    def appeal(move: Move) -> tuple[int, int, int]:
        return len(move.captures), blocks >> move.target & 1, (neighbours[move.target] & empty).bit_count()

    return sorted(moves, key=appeal, reverse=True)


def hint_at(move: Move) -> str:
    """Words that draw the eye to a move without giving it away."""
    if move.origin is None:
        return f"Place a stone on the {move.board.names[move.target][0]}-file."
    return f"Move the stone on {move.board.names[move.origin]}."
