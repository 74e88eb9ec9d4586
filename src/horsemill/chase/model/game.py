"""A game: two pieces on a grid from a few arguments, or anything that a game file can say."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from horsemill.chase.model.arguments import expect, flag, names
from horsemill.chase.model.board import Board, Square, quote
from horsemill.chase.model.maps import AnyBoard
from horsemill.chase.model.piece import Piece
from horsemill.chase.model.symmetry import Symmetries, find_symmetries
from horsemill.chase.model.team import Parts, Placing, Position, Team, check_starts
from horsemill.errors import InvalidGameError

Side = Literal["white", "black"]
SIDES: tuple[Side, Side] = ("white", "black")
POLICIES = ("random", "best")

Start = Square | Sequence[Square | None] | None
"""Where a side starts: None for as the game has it, a square, or for each piece a square or None for open."""


def opponent(side: Side) -> Side:
    return "black" if side == "white" else "white"


@dataclass(frozen=True, init=False, repr=False)
class Game(Parts):
    """The arguments make two pieces on a grid, with open starts. `load` and `parse` read any game."""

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
            board = Board.parse(board, torus, holes)
        elif flag(torus, "torus") or names(holes or (), "holes"):
            raise InvalidGameError("give torus and holes to the Board, or give the board as text")
        teams = []
        for side, piece, policy in zip(SIDES, (white, black), (white_policy, black_policy), strict=True):
            if not isinstance(policy, str) or policy not in POLICIES:
                raise InvalidGameError(f"{side} policy {quote(str(policy))}: expected random or best")
            expect(piece, (str, Piece), side, "a piece, such as 'knight'")
            teams.append(
                Team((Piece.parse(piece) if isinstance(piece, str) else piece,), (None,), policy=policy)
            )
        vars(self).update(vars(Parts(board, tuple(teams))))

    @classmethod
    def load(cls, path: str | os.PathLike[str], encoding: str | None = None) -> "Game":
        """Read a game file; `-` is standard input."""
        from horsemill.chase.model.game_file import MAX_FILE_BYTES
        from horsemill.text import read_text, source_name

        expect(path, (str, os.PathLike), "path", "the name of a game file")
        path = os.fspath(path)
        expect(encoding, (str, type(None)), "encoding", "a name such as 'utf-8'")
        return cls.parse(read_text(path, MAX_FILE_BYTES, encoding), source_name(path))

    @classmethod
    def parse(cls, text: str, name: str = "game") -> "Game":
        """Read the text of a game file. A refusal starts with `name`, and gives the key and the cause."""
        from horsemill.chase.model.game_file import read_parts

        expect(text, str, "text", "the text of a game file")
        return cls._of(read_parts(text, name))

    def toml(self) -> str:
        """A game file for this game."""
        from horsemill.chase.model.writing import write_parts

        return write_parts(self)

    @property
    def sides(self) -> tuple[Side, ...]:
        """White alone in a solitaire."""
        return SIDES[: len(self.teams)]

    def team(self, side: Side) -> Team:
        if not isinstance(side, str) or side not in SIDES:
            raise InvalidGameError(f"side {quote(str(side))}: expected white or black")
        if side not in self.sides:
            raise InvalidGameError("this game is a solitaire, and has no Black")
        return self.teams[SIDES.index(side)]

    def policy(self, side: Side) -> str:
        return self.team(side).policy

    @property
    def white_policy(self) -> str:
        return self.policy("white")

    @property
    def black_policy(self) -> str:
        return self.policy("black")

    def placing(self, white: Start = None, black: Start = None) -> Placing:
        """The start of every piece, White's first, None for an open one. Refuses what cannot exist."""
        return tuple(square for team in self._started(white, black) for square in team.starts)

    def position(self, squares: Sequence[Square]) -> Position:
        """The numbers of a square for each piece, White's first. Refuses what cannot exist."""
        expect(squares, (tuple, list), "position", "a square for each piece")
        position, whites = tuple(map(self.board.index, squares)), len(self.teams[0].pieces)
        self.placing(position[:whites], position[whites:] if position[whites:] or self.teams[1:] else None)
        return position

    def with_starts(self, white: Start = None, black: Start = None) -> "Game":
        """The same rules from other starts."""
        return self._of(
            Parts(self.board, self._started(white, black), self.together, self.meeting, self.falls)
        )

    @cached_property
    def is_pair(self) -> bool:
        """Whether it is one plain piece a side on a grid, as the arguments of `Game` make."""
        plain = len(self.teams) == 2 and all(team.is_plain for team in self.teams)
        if not (plain and isinstance(self.board, Board)) or self.together or self.meeting or self.falls:
            return False
        return self.teams[0].starts == (None,) or self.teams[0].starts != self.teams[1].starts

    @property
    def grid(self) -> Board:
        """The board, of a game on a grid."""
        if not isinstance(self.board, Board):
            raise InvalidGameError(f"this game is played on {self.board}, not on a grid")
        return self.board

    def piece(self, side: Side) -> Piece:
        """The piece of a side that has just one, and no die."""
        team = self.team(side)
        if len(team.pieces) > 1 or team.die:
            raise InvalidGameError(f"{side} has several pieces or a die; team({side!r}) describes them")
        return team.pieces[0]

    @property
    def white(self) -> Piece:
        return self.piece("white")

    @property
    def black(self) -> Piece:
        return self.piece("black")

    def starts(self, white: Start, black: Start) -> tuple[int | None, int | None]:
        """`placing`, for a game with one piece a side."""
        if [len(team.pieces) for team in self.teams] != [1, 1]:
            raise InvalidGameError("this needs a game with one piece a side")
        first, second = self.placing(white, black)
        return first, second

    def routes(self, side: Side, square: int) -> Iterator[list[int]]:
        """For each leap of a side's only piece, the squares that it can touch down on, nearest first."""
        barred, turn = self.team(side).barred, 1 if side == "white" else -1
        for route in self.board.routes(self.piece(side).rides, self.board.index(square), turn):
            yield route[: next((step for step, stop in enumerate(route) if stop in barred), None)]

    def moves(self, side: Side, square: Square, other: Square | None = None) -> tuple[int, ...]:
        """The numbers of the squares that a side's only piece can move to, in order; none for a pass.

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
        """The reflections, turns and shifts of a grid that leave the game unchanged, its starts aside."""
        kinds = [
            kind for team in self.teams for face in range(len(team.weights)) for kind in team.kinds(face)
        ]
        marked = [squares for team in self.teams for squares in (team.goals, team.traps, team.barred)]
        return find_symmetries(self.grid, kinds, marked)

    def __repr__(self) -> str:
        if not self.is_pair or self.placing() != (None, None):
            return f"Game.parse({self.toml()!r})"
        parts = [repr(self.white.name), repr(self.black.name), f"board={str(self.board)!r}"]
        parts += ["torus=True"] if self.grid.torus else []
        parts += [f"holes={','.join(self.board.holes)!r}"] if self.board.holes else []
        parts += [f"{side}_policy='best'" for side in SIDES if self.policy(side) == "best"]
        return f"Game({', '.join(parts)})"

    @classmethod
    def _of(cls, parts: Parts) -> "Game":
        game = cls.__new__(cls)
        vars(game).update(vars(parts))
        return game

    def _started(self, white: Start, black: Start) -> tuple[Team, ...]:
        teams = list(self.teams)
        for side, start in zip(SIDES, (white, black), strict=True):
            if start is not None:
                team = self.team(side)
                teams[SIDES.index(side)] = replace(team, starts=_squares(self.board, side, team, start))
        check_starts(self.board, teams)
        if self.is_pair and (shared := teams[0].starts[0]) is not None and shared in teams[1].starts:
            raise InvalidGameError(f"both pieces start on {self.board.squares[shared]}")
        return tuple(teams)


def _squares(board: AnyBoard, side: Side, team: Team, start: Square | Sequence[Square | None]) -> Placing:
    role = f"{side.title()}'s start"
    squares = [start] if isinstance(start, str) or not isinstance(start, Sequence) else start
    if len(squares) != len(team.pieces):
        raise InvalidGameError(f"{role}: expected one square for each piece, {len(team.pieces)} in all")
    return tuple(None if square is None else board.index(square, role) for square in squares)
