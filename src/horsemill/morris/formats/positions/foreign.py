"""Other programs' boards. We cannot be sure of their order of points or their letters, so we only say so."""

import re

from horsemill.errors import ParseError
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules

_LINK = r"\s*+[-─━═]{3,}+\s*+"
_POINT = r"[^\s\-─━═|+=]{1,5}+"
_DRAWN = re.compile(rf"\s*+(?:\d\s++)?{_POINT}{_LINK}{_POINT}{_LINK}{_POINT}(?:\s++\d)?\s*+")
_LISTED = re.compile(
    r"""(?=.*[^\s.*_])[\s\[("']*+(?:[\s,"']*+(?:-1|[012WBXO.*@_])){21,25}[,"']*+\s*?[\])]?"""
    r"""(?:\s++\w{1,5}+){0,4}\s*+""",
    re.I,
)
_LINES = re.compile(r"[|│┃║]|[-─━═].?[-─━═]|^\s*+a\s++b\s", re.IGNORECASE)
_MOST_ROWS = 40


def is_foreign(line: str) -> bool:
    """Whether the line is a board's points in a row, or the top of a drawing. Ask after our own forms."""
    return len(line) < 200 and bool(_DRAWN.fullmatch(line) or _LISTED.fullmatch(line))


class ForeignRows:
    """Collects the rest of a drawing, so that it gets one message and not one a line."""

    def __init__(self, number: int, top: str) -> None:
        self.number = number
        self.text = top
        self._rows_left = _MOST_ROWS if _DRAWN.fullmatch(top) else 0

    def take(self, line: str) -> bool:
        self._rows_left -= 1
        return self._rows_left > 0 and bool(_LINES.search(line))


def refusal(rules: Rules) -> ParseError:
    return ParseError(
        "this is another program's board, whose order of points, letters and hands are not certain: write "
        f"the ranks from the top, the side to move and both hands, like '{Position.start(rules)}'"
    )
