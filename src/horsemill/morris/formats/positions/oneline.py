"""Our one-line position, which `str(position)` writes: ranks, side to move, hands and any barred moves."""

import re

from horsemill.errors import ParseError
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted, quote

_BARRED = re.compile(r"[a-i][1-9]-[a-i][1-9]", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")


def read_oneline(text: str, rules: Rules) -> Position:
    board, *fields = text.split()
    white, black = _read_board(board, rules.board)
    if len(fields) < 3:
        raise ParseError("the board must be followed by the side to move and both hands, such as 'w 0 0'")
    barred = fields[3:]
    if len(barred) > 2 or not all(map(_BARRED.fullmatch, barred)):
        raise ParseError(f"extra text after the position: {quote(' '.join(barred))}")
    white_to_move = read_side(fields[0])
    hands = read_number(fields[1], "White's hand"), read_number(fields[2], "Black's hand")
    return Position(white, black, white_to_move, *hands, rules, barred)


def read_side(field: str) -> bool:
    """Whether White is to move."""
    if field.lower() not in ("w", "b", "white", "black"):
        raise ParseError(f"the side to move is 'w' or 'b', not {quote(field)}")
    return field[0] in "wW"


def read_number(field: str, meaning: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(field):
        raise ParseError(f"{meaning} must be a whole number of at most 20 digits, not {quote(field)}")
    return int(field)


def _read_board(text: str, board: Board) -> tuple[int, int]:
    ranks = text.split("/")
    if len(ranks) != len(board.ranks):
        raise ParseError(
            f"the board has {counted(len(ranks), 'rank')}, but it needs {len(board.ranks)}, separated by '/'"
        )
    stones = {"W": 0, "B": 0, ".": 0}
    for letters, points in zip(ranks, board.ranks, strict=True):
        if len(letters) != len(points):
            rank, found = board.names[points[0]][1], counted(len(letters), "point")
            raise ParseError(f"rank {rank} ({quote(letters)}) has {found}, but it needs {len(points)}")
        for letter, point in zip(letters, points, strict=True):
            if letter.upper() not in stones:
                raise ParseError(f"{board.names[point]} holds {letter!r}, but a point is 'W', 'B' or '.'")
            stones[letter.upper()] |= 1 << point
    return stones["W"], stones["B"]
