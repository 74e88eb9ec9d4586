"""Games played out with dice, from the rules alone. Nothing here uses the solver's arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING

from horsemill.chase.model.board import Square
from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.length import check_plies

if TYPE_CHECKING:
    from horsemill.chase.solution import Solution

_Mover = Callable[[int, int], int]
"""From a piece's square and the other's, the square that it moves to."""
_BLOCKED_PAIRS_KEPT = 1 << 16


@dataclass(frozen=True)
class Ply(Report):
    """One move. In a pass, `target` is `origin`."""

    side: Side
    origin: str
    target: str


@dataclass(frozen=True)
class PlayOut(Report):
    white_start: str
    black_start: str
    moves: tuple[Ply, ...]
    winner: Side | None
    """None if the game was called off."""


class Table:
    """Plays one game after another, from one seed."""

    def __init__(self, solution: "Solution", white: Square | None, black: Square | None, seed: int) -> None:
        self._board = solution.game.board
        self._starts = solution.game.starts(white, black)
        # random() alone is promised to give the same numbers in every version of Python.
        self._draw = Random(seed).random
        self._movers = [
            _best_mover(solution, side)
            if solution.game.policy(side) == "best"
            else _random_mover(solution.game, side, self._draw)
            for side in SIDES
        ]

    def play(self, cap: int) -> int | None:
        """The ply of the capture, odd for White and even for Black; None if there is none within `cap`."""
        white, black = self._deal()
        return _play(self._movers[0], self._movers[1], white, black, cap)

    def record(self, cap: int) -> PlayOut:
        """Play the next game, and keep its moves."""
        names, moves = self._board.squares, []

        def recording(side: Side, mover: _Mover) -> _Mover:
            def move(square: int, other: int) -> int:
                target = mover(square, other)
                moves.append(Ply(side, names[square], names[target]))
                return target

            return move

        white, black = self._deal()
        last = _play(
            recording("white", self._movers[0]), recording("black", self._movers[1]), white, black, cap
        )
        return PlayOut(names[white], names[black], tuple(moves), moves[-1].side if last else None)

    def _deal(self) -> tuple[int, int]:
        while True:
            white, black = (int(self._draw() * self._board.size) if at is None else at for at in self._starts)
            if white != black:
                return white, black


def play_out(
    solution: "Solution",
    white: Square | None = None,
    black: Square | None = None,
    *,
    seed: int = 0,
    cap: int = 1000,
) -> PlayOut:
    """One game move by move, called off after `cap` plies. The solution gives only a best player's moves."""
    check_plies(cap, "cap")
    return Table(solution, white, black, seed).record(cap)


def _play(move: _Mover, reply: _Mover, square: int, other: int, cap: int) -> int | None:
    for ply in range(1, cap + 1):
        square = move(square, other)
        if square == other:
            return ply
        move, reply, square, other = reply, move, other, square
    return None


def _random_mover(game: Game, side: Side, draw: Callable[[], float]) -> _Mover:
    @cache
    def alone(square: int) -> tuple[tuple[int, ...], frozenset[int]]:
        """A lone piece's moves, and the squares where another piece would cut some of them off."""
        in_the_way = frozenset(passed for route in game.routes(side, square) for passed in route[:-1])
        return game.moves(side, square) or (square,), in_the_way

    @lru_cache(_BLOCKED_PAIRS_KEPT)
    def blocked(square: int, other: int) -> tuple[int, ...]:
        return game.moves(side, square, other)

    def move(square: int, other: int) -> int:
        targets, in_the_way = alone(square)
        if other in in_the_way:
            targets = blocked(square, other)
        return targets[int(draw() * len(targets))]

    return move


def _best_mover(solution: "Solution", side: Side) -> _Mover:
    policy = solution.policy(side)
    by_own_square: _Mover = (policy if side == "white" else policy.T).item
    return by_own_square
