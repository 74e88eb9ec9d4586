"""How reports name a game and lay out a table, and how a piece and its start are typed."""

import re
from collections.abc import Sequence

from horsemill.chase.model.board import Square, quote
from horsemill.chase.model.game import SIDES, Game
from horsemill.errors import ParseError

_HOLES_NAMED = 6


def split_start(text: str) -> tuple[str, str | None]:
    """The piece and the square of `knight@a1`. Without `@`, the start is open."""
    if loose := re.fullmatch(r"\s*(\w{1,20})[ :]+([A-Za-z]{1,3}[0-9]{1,5})\s*", text):
        raise ParseError(f"{quote(text)}: did you mean {loose[1]}@{loose[2]}?")
    piece, at, square = text.partition("@")
    if at and not square.strip():
        raise ParseError(f"{quote(text)}: expected a square after @, such as {piece.strip() or 'knight'}@a1")
    return piece, square.strip() or None


def start_names(game: Game, white: Square | None, black: Square | None) -> tuple[str | None, str | None]:
    """The names of two starts, however they were given. Refuses starts that cannot exist."""
    first, second = (
        None if start is None else game.board.squares[start] for start in game.starts(white, black)
    )
    return first, second


def describe_board(game: Game) -> str:
    board, holes = game.board, game.board.holes
    text = f"{board} torus" if board.torus else str(board)
    if len(holes) > _HOLES_NAMED:
        return f"{text} with {len(holes)} holes"
    return f"{text} without {', '.join(holes)}" if holes else text


def describe(game: Game, white: str | None = None, black: str | None = None) -> str:
    """Such as `White king a1 against best Black knight on 8x8`."""
    first, second = (
        " ".join(
            filter(None, ["best" * (game.policy(side) == "best"), side.title(), game.piece(side).name, start])
        )
        for side, start in zip(SIDES, (white, black), strict=True)
    )
    return f"{first[0].upper()}{first[1:]} against {second} on {describe_board(game)}"


def headline(game: Game, white: str | None, black: str | None) -> str:
    """The game, and which of its starts are drawn at random."""
    open_sides = [side.title() for side, start in zip(SIDES, (white, black), strict=True) if start is None]
    endings = ["", f", {''.join(open_sides)} from a random start", ", from random starts"]
    return describe(game, white, black) + endings[len(open_sides)]


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def table(rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """Aligned columns: the first `left` of them to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
