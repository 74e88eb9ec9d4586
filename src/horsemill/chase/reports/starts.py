"""How reports name a game and its starts, and how a piece and its start are typed."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from horsemill.chase.model.arguments import check_progress, expect
from horsemill.chase.model.board import Board, quote
from horsemill.chase.model.game import Game, Side, Start
from horsemill.chase.solution import Solution
from horsemill.errors import InvalidGameError, ParseError

StartName = str | tuple[str | None, ...] | None
"""A side's square, or a tuple if it has several pieces. None is an open start, or no Black at all."""

_T = TypeVar("_T")
_HOLES_NAMED = 6
_PIECES_NAMED = 2


def game_of(solution: Solution, progress: object = None) -> Game:
    """The game, once the arguments that every report takes are known to be of the right kind."""
    expect(solution, Solution, "solution", "what chase.solve returns")
    check_progress(progress)
    return solution.game


def split_start(text: str) -> tuple[str, str | None]:
    """The piece and the square of `knight@a1`. Without `@`, the start is open."""
    if loose := re.fullmatch(r"\s*(\w{1,20})[ :]+([A-Za-z]{1,3}[0-9]{1,5})\s*", text):
        raise ParseError(f"{quote(text)}: did you mean {loose[1]}@{loose[2]}?")
    piece, at, square = text.partition("@")
    if at and not square.strip():
        raise ParseError(f"{quote(text)}: expected a square after @, such as {piece.strip() or 'knight'}@a1")
    return piece, square.strip() or None


def start_names(game: Game, white: Start, black: Start) -> tuple[StartName, StartName]:
    """The names of both sides' starts, however they were given. Refuses starts that cannot exist."""
    return name_placing(game, game.placing(white, black))


def name_placing(game: Game, placing: Sequence[int | None]) -> tuple[StartName, StartName]:
    names = tuple(None if square is None else game.board.squares[square] for square in placing)
    white, black = (part[0] if len(part) == 1 else tuple(part) for part in by_side(game, names))
    return white, black or None


def by_side(game: Game, placing: Sequence[_T]) -> tuple[Sequence[_T], Sequence[_T]]:
    count = len(game.team("white").pieces)
    return placing[:count], placing[count:]


def as_starts(game: Game, placing: Sequence[int | None]) -> tuple[Start, Start]:
    """The arguments that ask a solution about a placing."""
    white, black = by_side(game, placing)
    return white, black or None


def listed(start: StartName) -> tuple[str | None, ...]:
    return start if isinstance(start, tuple) else (start,)


def with_open(game: Game, wanted: Sequence[str]) -> Game:
    """The game with some starts left open: those on the squares named, or all of `white` or of `black`."""
    placing = game.placing()
    owners = [side for side in game.sides for _ in game.team(side).pieces]
    opened: set[int] = set()
    for name in wanted:
        if name.lower() in game.sides and name not in game.board.squares:
            opened.update(piece for piece, owner in enumerate(owners) if owner == name.lower())
        elif (square := game.board.index(name, "the start to open")) in placing:
            opened.update(piece for piece, start in enumerate(placing) if start == square)
        else:
            raise InvalidGameError(f"no piece starts on {game.board.squares[square]}, so it cannot be opened")
    return game.with_starts(*as_starts(game, [None if at in opened else on for at, on in enumerate(placing)]))


def describe_board(game: Game) -> str:
    board, holes = game.board, game.board.holes
    text = f"{board} torus" if isinstance(board, Board) and board.torus else str(board)
    if len(holes) > _HOLES_NAMED:
        return f"{text} with {len(holes)} holes"
    return f"{text} without {', '.join(holes)}" if holes else text


def describe(game: Game) -> str:
    """Such as `White king a1 against best Black knight on 8x8`."""
    sides = " against ".join(_describe_side(game, side) for side in game.sides)
    return f"{sides[0].upper()}{sides[1:]} on {describe_board(game)}"


def _describe_side(game: Game, side: Side) -> str:
    team = game.team(side)
    kinds = ["" if team.die else piece.name for piece in team.pieces]
    starts = ["" if start is None else game.board.squares[start] for start in team.starts]
    if len(kinds) > _PIECES_NAMED:
        pieces = " and ".join(f"{count} x {kind or 'piece'}" for kind, count in Counter(kinds).items())
    else:
        named = (f"{kind} {start}".strip() for kind, start in zip(kinds, starts, strict=True))
        pieces = " and ".join(name or "piece" for name in named)
    words = ["best" * (team.policy == "best"), side.title(), pieces, "with a die" * bool(team.die)]
    return " ".join(filter(None, words))
