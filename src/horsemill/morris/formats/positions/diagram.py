"""The drawn board of `Position.diagram()` and `horsemill morris show`, with its one-line form below."""

import re

from horsemill.errors import ParseError
from horsemill.morris.formats.positions.sketch import board_text
from horsemill.morris.rules.position import Position

_LONGEST_REPORT = 200
_TOP = re.compile(r"\s*+(?:[1-9]\s++[.WB](?:(?:-{3,}+|\s{3,}+)[.WB])++|[2-9]\s{2,}+[.WB])\s*+")
_ROW = re.compile(r"[\s|/\\.WB1-9-]++")
_FILES = re.compile(r"\s*+a(?:\s++[b-i])++\s*+")
_STATUS = re.compile(r"\s*+(?:$|(?:White|Black) (?:to move|has won)|Drawn: )")
_POSITION = re.compile(r"\s*+(?:Position: )?[.WB]++/")
_REPORT = re.compile(r"FEN: |Legal moves|Barred: |(?:White|Black):\s*+$|  [A-Z][a-z ]++:|    \w")


def is_drawing_top(line: str) -> bool:
    return bool(_TOP.fullmatch(line))


class DrawingRows:
    """Collects a drawing and its position, and passes over what `show` prints around that."""

    def __init__(self, number: int, top: str) -> None:
        self.number = number
        self._rows = [top]
        self._position = ""
        self._lines = 1

    def take(self, line: str) -> bool:
        self._lines += 1
        if self._lines > _LONGEST_REPORT:
            return False
        if self._position:
            return "Position" in self._position and bool(_REPORT.match(line))
        is_whole = _FILES.fullmatch(self._rows[-1])
        if not is_whole and (_ROW.fullmatch(line) or _FILES.fullmatch(line)):
            self._rows.append(line)
        elif _POSITION.match(line):
            self._position = line
        else:
            return bool(_STATUS.match(line))
        return True

    @property
    def text(self) -> str:
        """The drawing, then a line for the position, which is empty if there was none."""
        return "\n".join([*self._rows, self._position])


def check_drawing(drawing: str, position: Position) -> None:
    if drawing.split() != board_text(position).split():
        raise ParseError("the drawn board differs from the position below it")
