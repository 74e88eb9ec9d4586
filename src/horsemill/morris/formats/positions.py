"""Recognise a position's format, and read a list of positions."""

import re
from collections.abc import Callable, Iterator

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.morris.formats.diagram import DrawingRows, check_drawing, is_drawing_top
from horsemill.morris.formats.fen import read_fen
from horsemill.morris.formats.grid import is_title, read_stones
from horsemill.morris.formats.lines import MAX_LINE, Source, located, numbered_lines
from horsemill.morris.formats.oneline import read_oneline
from horsemill.morris.formats.titles import PROSE
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import plain, quote

RINGS = 3
SIZE = NINE.height

_LABEL = re.compile(r"(?:position|fen)(?:\s+fen)?[\s:]+", re.IGNORECASE)
_QUOTES = "\"'`\u201c\u201d\u2018\u2019"
_BOARD = re.compile(r"[.*@WBOX][.*@WBOX/]{15}", re.IGNORECASE)
_FLAWED_BOARD = re.compile(r"(?:[^\s/]{0,9}/){2,}[^\s/]{0,9}\s+[wb]\s", re.IGNORECASE)
_GRID_TOP = re.compile(r"[^-\d](?:--?[^-\d]){2}")
_NOT_IN_A_GRID = re.compile(r"[\d\[/]")
_RECORD = re.compile(r'\s*(?:\[\w+\s+"|1\.+\s*(?:[a-g]\d|\d\d?\s)|[a-g][1-7]\s+[a-g][1-7]\b)', re.IGNORECASE)


def read_position(text: str, rules: Rules) -> Position:
    """The one position in the text."""
    if len(text) > MAX_LINE:
        raise LimitError(f"more than {MAX_LINE:,} characters, the limit for a position")
    lines = [line for _, line in numbered_lines(text) if plain(line).strip()]
    if len(lines) <= 1:
        return read_setup(text, rules)[0]
    rest = " ".join(lines[1:]).lower().replace("ids:nodes", "")
    if is_position(lines[0]) and "/" not in rest and not PROSE.search(rest):
        return read_setup(" ".join(lines), rules)[0]  # One position, broken over lines.
    positions = read_positions(text, rules)
    position = next(positions)
    if next(positions, None):
        raise ParseError("the text holds more than one position")
    return position


def read_setup(line: str, rules: Rules) -> tuple[Position, int]:
    """A one-line position or a FEN, and the quiet plies that a FEN counts."""
    text = _bare(line)
    if not text:
        raise ParseError("the position is empty")
    board = text.split(maxsplit=1)[0]
    if "|" in text and len(rows := text.split()) == SIZE:
        return Position(*read_stones("\n".join(rows)), rules=rules), 0
    if _RECORD.match(text):
        raise ParseError(
            "this is a game, not a position: `horsemill morris convert --to position` gives its end"
        )
    if "/" not in board:
        raise ParseError(
            f"{quote(text)} is not a position: give a line like '{Position.start()}', a FEN or a grid"
        )
    groups = board.count("/") + 1
    if groups != SIZE and ("*" in board or "@" in board or (groups == RINGS and "." not in board)):
        return read_fen(text, rules)
    return read_oneline(text, rules), 0


def read_positions(
    source: Source, rules: Rules | str = CLASSIC, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Position]:
    """Each position of a list: one a line, or a grid. Blank lines, `#` lines and a title are passed over.

    A bad position raises its error, unless `on_error` is given to receive it.
    """
    rules, found = Rules.named(rules), False
    for number, text in _entries(source):
        found = True
        try:
            position = read_entry(text, number, rules)[0]
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
            if _RECORD.match(text):
                return
        else:
            yield position
    if not found:
        raise ParseError("no position found")


def read_entry(text: str, number: int, rules: Rules) -> tuple[Position, int]:
    """A position that begins on this line of a file: a grid or a drawing if it has several lines."""
    is_drawing = is_drawing_top(text.partition("\n")[0])
    if not is_drawing and ("\n" in text or is_grid_top(text)):
        return Position(*read_stones(text, number), rules=rules), 0
    try:
        return _read_drawing(text, rules) if is_drawing else read_setup(text, rules)
    except InputError as error:
        raise located(error, f"line {number}") from None


def _read_drawing(text: str, rules: Rules) -> tuple[Position, int]:
    drawing, _, line = text.rpartition("\n")
    if not line:
        raise ParseError("a drawn board needs its one-line position below it, for the turn and the hands")
    setup = read_setup(line, rules)
    check_drawing(drawing, setup[0])
    return setup


def is_position(line: str) -> bool:
    """Whether the line is meant as a one-line position or a FEN, right or not."""
    if "/" not in line:
        return False
    text = _bare(line[:200])
    return bool(_FLAWED_BOARD.match(text) or (_BOARD.match(text) and "/" in text[:16]))


def is_grid_top(line: str) -> bool:
    return len(line) < 200 and bool(_GRID_TOP.fullmatch("".join(plain(line).split()))) and not is_title(line)


class GridRows:
    """Collects the rows of a grid from its first on, with the blank lines that keep the numbering right."""

    def __init__(self, number: int, top: str) -> None:
        self.number = number
        self._lines = [top]
        self._rows = 1

    def take(self, line: str) -> bool:
        """Add the line, unless the grid is whole or the line cannot be a row."""
        if self._rows == SIZE or len(self._lines) > 4 * SIZE or len(line) > 200:
            return False
        if _NOT_IN_A_GRID.search(line) and "|" not in line and len(line.strip()) != SIZE:
            return False
        if self._lines[-1].strip() == "" and self._rows < SIZE - 1 and is_grid_top(line):
            return False
        self._lines.append(line)
        self._rows += bool(line.strip())
        return True

    @property
    def text(self) -> str:
        return "\n".join(self._lines)


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    grid: GridRows | DrawingRows | None = None
    begun = False
    for number, line in numbered_lines(source):
        if grid:
            if grid.take(line):
                continue
            yield grid.number, grid.text
            grid = None
        if not plain(line).strip() or line.lstrip().startswith("#"):
            continue
        if is_drawing_top(line):
            grid, begun = DrawingRows(number, line), True
            continue
        if not is_position(line) and not _RECORD.match(line):
            if is_grid_top(line) or _is_flawed_row(line):
                grid, begun = GridRows(number, line), True
                continue
            if not begun and (is_title(line) or not line.strip(" \t=-_~")):
                continue
        begun = True
        yield number, line
    if grid:
        yield grid.number, grid.text


def _is_flawed_row(line: str) -> bool:
    row = plain(line).strip()
    return len(row) < 2 * SIZE and ("--" in row or "|" in row) and bool(row.strip("-")) and not is_title(row)


def _bare(line: str) -> str:
    """The line without the label, quotation marks or comment that may come with it when it is copied."""
    text = " ".join(plain(line).split()).partition(" #")[0].replace(" /", "/").replace("/ ", "/")
    if label := _LABEL.match(text):
        text = text[label.end() :]
    return text.strip(_QUOTES).strip()
