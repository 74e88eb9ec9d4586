"""The variables that say where each piece is, and expressions about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game, Side

FALLEN = {"white": -1, "black": -2}
"""A fallen piece's file. They differ, so that two fallen pieces do not meet."""


def all_of(conditions: Iterable[str]) -> str:
    return " & ".join(conditions) or "true"


def any_of(conditions: Iterable[str]) -> str:
    return f"({joined})" if (joined := " | ".join(conditions)) else "false"


@dataclass(frozen=True)
class Step:
    guard: str
    update: str
    is_one_leap: bool
    """Whenever a side can move at all, it has a step of this kind."""


@dataclass(frozen=True)
class Token:
    """A piece: on a grid a file and a rank, elsewhere the number of its square."""

    game: Game
    side: Side
    name: str

    @property
    def variables(self) -> tuple[str, ...]:
        return (f"{self.name}x", f"{self.name}y") if isinstance(self.game.board, Board) else (self.name,)

    @property
    def earlier(self) -> "Token":
        """The copy that stays behind while the other side makes its move of the same ply."""
        return replace(self, name=f"old_{self.name}")

    def values(self, square: int) -> tuple[int, ...]:
        board = self.game.board
        return board.coordinates[square] if isinstance(board, Board) else (square,)

    def declare(self, start: int) -> list[str]:
        board = self.game.board
        sizes = (board.files, board.ranks) if isinstance(board, Board) else (board.size,)
        lowest = FALLEN[self.side] * self.game.falls, 0
        # A range of one value is not allowed.
        ranges = (f"[{low}..{max(size - 1, 1)}]" for low, size in zip(lowest, sizes, strict=False))
        parts = zip(self.variables, ranges, self.values(start), strict=True)
        return [f"{variable} : {span} init {value};" for variable, span, value in parts]

    def put(self, values: Sequence[int | str]) -> str:
        return all_of(
            f"({variable}'={value})" for variable, value in zip(self.variables, values, strict=True)
        )

    def at(self, values: Sequence[int | str]) -> str:
        return all_of(f"{variable}={value}" for variable, value in zip(self.variables, values, strict=True))

    def among(self, squares: Iterable[int]) -> str:
        """Squares side by side make one range."""
        conditions = []
        ordered = [self.values(square) for square in sorted(squares)]
        for _, run in groupby(enumerate(ordered), lambda item: (item[1][0] - item[0], item[1][1:])):
            first, *rest = (values for _, values in run)
            along, *across = self.variables
            span = f"{along}>={first[0]} & {along}<={rest[-1][0]}" if rest else f"{along}={first[0]}"
            conditions.append(all_of([span, *(f"{variable}={first[1]}" for variable in across)]))
        return any_of(conditions)


def list_tokens(game: Game, side: Side) -> list[Token]:
    count = len(game.team(side).pieces) if side in game.sides else 0
    return [Token(game, side, side[0] + str(number + 1) * (count > 1)) for number in range(count)]
