"""A game's rules, without the starts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from horsemill.chase.model.board import Board, Square, quote
from horsemill.chase.model.piece import Piece
from horsemill.chase.model.symmetry import Symmetries, find_symmetries
from horsemill.errors import InvalidGameError

Side = Literal["white", "black"]
SIDES: tuple[Side, Side] = ("white", "black")
POLICIES = ("random", "best")


def opponent(side: Side) -> Side:
    return "black" if side == "white" else "white"


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """Two pieces on a board, each playing at `random` or `best`. White moves first."""

    white: Piece
    black: Piece
    board: Board
    white_policy: str
    black_policy: str

    def __init__(
        self,
        white: str | Piece,
        black: str | Piece,
        board: str | Board = "8x8",
        *,
        torus: bool = False,
        holes: str | Iterable[str] = (),
        white_policy: str = "random",
        black_policy: str = "random",
    ) -> None:
        if not isinstance(board, Board):
            board = Board.parse(str(board), torus, holes)
        elif torus or holes:
            raise InvalidGameError("give torus and holes to the Board, or give the board as text")
        for side, policy in zip(SIDES, (white_policy, black_policy), strict=True):
            if policy not in POLICIES:
                raise InvalidGameError(f"{side} policy {quote(str(policy))}: expected random or best")
        vars(self).update(
            white=white if isinstance(white, Piece) else Piece.parse(white),
            black=black if isinstance(black, Piece) else Piece.parse(black),
            board=board,
            white_policy=white_policy,
            black_policy=black_policy,
        )

    def piece(self, side: Side) -> Piece:
        return self.white if _is_white(side) else self.black

    def policy(self, side: Side) -> str:
        return self.white_policy if _is_white(side) else self.black_policy

    def starts(self, white: Square | None, black: Square | None) -> tuple[int | None, int | None]:
        """The numbers of two start squares, None for an open start. Refuses starts that cannot exist."""
        first = None if white is None else self.board.index(white, "White's start")
        second = None if black is None else self.board.index(black, "Black's start")
        if first is not None and first == second:
            raise InvalidGameError(f"both pieces start on {self.board.squares[first]}")
        return first, second

    def routes(self, side: Side, square: int) -> Iterator[list[int]]:
        """For each leap of a lone piece, the squares that it can touch down on, nearest first."""
        turn = 1 if _is_white(side) else -1
        file, rank = self.board.coordinates[square]
        for (right, forward), reach in self.piece(side).rides:
            route = []
            for step in range(1, reach + 1):
                target = self.board.at(file + turn * step * right, rank + turn * step * forward)
                if target is None or target == square:
                    break
                route.append(target)
            yield route

    def moves(self, side: Side, square: Square, other: Square | None = None) -> tuple[int, ...]:
        """The numbers of the squares that a piece can move to, in order; none if it has to pass.

        `other` is where the other piece stands: it can be taken, but not ridden through.
        """
        blocker = None if other is None else self.board.index(other)
        targets: set[int] = set()
        for route in self.routes(side, self.board.index(square)):
            targets.update(
                route[: route.index(blocker) + 1] if blocker is not None and blocker in route else route
            )
        return tuple(sorted(targets))

    @cached_property
    def symmetries(self) -> Symmetries:
        """The reflections, turns and shifts of the board that leave the game unchanged."""
        return find_symmetries(self.board, self.white, self.black)

    def __repr__(self) -> str:
        parts = [repr(self.white.name), repr(self.black.name), f"board={str(self.board)!r}"]
        parts += ["torus=True"] if self.board.torus else []
        parts += [f"holes={','.join(self.board.holes)!r}"] if self.board.holes else []
        parts += [f"{side}_policy='best'" for side in SIDES if self.policy(side) == "best"]
        return f"Game({', '.join(parts)})"


def _is_white(side: str) -> bool:
    if side not in SIDES:
        raise InvalidGameError(f"side {quote(str(side))}: expected white or black")
    return side == "white"
