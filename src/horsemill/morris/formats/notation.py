"""A move, its number and its glyphs, as records write them."""

import re
from functools import lru_cache

from horsemill.errors import IllegalMoveError, ParseError
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.wording import plain, quote

GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
# Braces cannot hold a brace, and Sanmill stops reading at the other kind of comment. So these stand in.
BRACES_AWAY, BRACES_BACK = str.maketrans("{}", "\u2774\u2775"), str.maketrans("\u2774\u2775", "{}")

_NUMERIC = re.compile(r"(?:([0-9]+)-)?([0-9]+(?:x[0-9]+)*)")
_WITHOUT_DASH = re.compile(r"(?<=^[a-i][1-9])(?=[a-i][1-9])")


def move_number(game: Game, ply: int) -> int:
    """The number of the move that is played after so many plies."""
    return 1 + (ply + (not game.start.white_to_move)) // 2


@lru_cache(maxsize=8192)
def read_move(text: str, board: Board, numeric: bool) -> Move:
    """`numeric`: the points have PlayOK's numbers, from 1 in reading order."""
    text = re.sub("-?/(?=[xX])", "", plain(text).replace("→", "-").replace("->", "-"))
    if text.lower() in ("p", "pass", "--"):
        raise IllegalMoveError(f"{quote(text)} is illegal: a player may not pass")
    if not numeric:
        dashed, dashes = _WITHOUT_DASH.subn("-", text.lower())
        return Move.parse(dashed if dashes else text, board)
    match = _NUMERIC.fullmatch(text.lower())
    if not match:
        raise ParseError(f"{quote(text)} is not a PlayOK move: write it like 5, 23-24 or 10-1x23")
    origin = _point(match[1], text, board) if match[1] else None
    target, *captures = [_point(number, text, board) for number in match[2].split("x")]
    return Move(origin, target, captures, board)


def _point(number: str, text: str, board: Board) -> int:
    if int(number) - 1 not in board.points:
        raise ParseError(f"{quote(text)} is not a move: PlayOK's points are 1 to {len(board.points)}")
    return int(number) - 1


def write_numeric(move: Move) -> str:
    leaves = "" if move.origin is None else f"{move.origin + 1}-"
    return leaves + "x".join(str(point + 1) for point in (move.target, *move.captures))
