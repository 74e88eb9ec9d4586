"""Count the lines of play of a given length, to compare move generators."""

from horsemill.errors import LimitError
from horsemill.machine import Progress
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

MAX_DEPTH = 100
_MOST_CACHED = 500_000


def perft(position: Position, depth: int, progress: Progress | None = None) -> int:
    """The number of sequences of `depth` whole turns. A game that ends sooner adds none; no draw ends one."""
    return 1 if depth == 0 else sum(perft_by_move(position, depth, progress).values())


def perft_by_move(position: Position, depth: int, progress: Progress | None = None) -> dict[Move, int]:
    """The same count, split by the first move."""
    if not 0 <= depth <= MAX_DEPTH:
        raise LimitError(f"the depth must be from 0 to {MAX_DEPTH}, not {depth}")
    moves = position.legal_moves() if depth else []
    known: dict[tuple[Position, int], int] = {}
    leaves = {}
    for move in moves:
        leaves[move] = _count(position.play(move), depth - 1, known)
        if progress:
            progress("counting", len(leaves) / len(moves))
    return leaves


def _count(position: Position, depth: int, known: dict[tuple[Position, int], int]) -> int:
    if depth == 0:
        return 1
    leaves = known.get((position, depth))
    if leaves is None:
        moves = position.legal_moves()
        leaves = len(moves) if depth == 1 else sum(_count(position.play(m), depth - 1, known) for m in moves)
        if len(known) >= _MOST_CACHED:
            known.clear()
        known[position, depth] = leaves
    return leaves
