"""Our one-line position: seven ranks, the side to move and the two hands. `str(position)` writes it."""

import re

from horsemill.errors import ParseError
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted, quote

POINT_NAMES = NINE.names
SIZE = NINE.height
RANKS = NINE.ranks

_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")


def read_oneline(text: str, rules: Rules) -> Position:
    board, *fields = text.split()
    white, black = _read_board(board)
    if len(fields) < 3:
        raise ParseError("the board must be followed by the side to move and both hands, such as 'w 0 0'")
    if len(fields) > 3:
        raise ParseError(f"extra text after the position: {quote(' '.join(fields[3:]))}")
    white_to_move = read_side(fields[0])
    hands = read_number(fields[1], "White's hand"), read_number(fields[2], "Black's hand")
    return Position(white, black, white_to_move, *hands, rules)


def read_side(field: str) -> bool:
    """Whether White is to move."""
    if field.lower() not in ("w", "b", "white", "black"):
        raise ParseError(f"the side to move is 'w' or 'b', not {quote(field)}")
    return field[0] in "wW"


def read_number(field: str, meaning: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(field):
        raise ParseError(f"{meaning} must be a whole number of at most 20 digits, not {quote(field)}")
    return int(field)


def _read_board(board: str) -> tuple[int, int]:
    ranks = board.split("/")
    if len(ranks) != SIZE:
        raise ParseError(
            f"the board has {counted(len(ranks), 'rank')}, but it needs {SIZE}, separated by '/'"
        )
    stones = {"W": 0, "B": 0, ".": 0}
    for row, (letters, points) in enumerate(zip(ranks, RANKS, strict=True)):
        if len(letters) != len(points):
            found = counted(len(letters), "point")
            raise ParseError(f"rank {SIZE - row} ({quote(letters)}) has {found}, but it needs {len(points)}")
        for letter, point in zip(letters, points, strict=True):
            if letter.upper() not in stones:
                raise ParseError(f"{POINT_NAMES[point]} holds {letter!r}, but a point is 'W', 'B' or '.'")
            stones[letter.upper()] |= 1 << point
    return stones["W"], stones["B"]
