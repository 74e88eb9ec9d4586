"""Recognise a position's format, and read a list of positions."""

import re
from collections.abc import Iterator
from functools import partial

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.morris.formats.lines import MAX_LINE, OnError, Source, numbered_lines
from horsemill.morris.formats.other_rules import read_under
from horsemill.morris.formats.positions.diagram import DrawingRows, check_drawing, is_drawing_top
from horsemill.morris.formats.positions.fen import DIALECTS, read_fen
from horsemill.morris.formats.positions.foreign import ForeignRows, is_foreign, refusal
from horsemill.morris.formats.positions.grid import empty_rows, is_title, read_stones
from horsemill.morris.formats.positions.oneline import read_oneline
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import plain, quote

#: A position, and the quiet plies before it, which only a FEN counts.
Setup = tuple[Position, int]

_LONGEST_BROKEN = 1000
_LINE_FIELDS = 4
_LABEL = re.compile(r"(?:position|fen)(?:\s+fen)?[\s:]+", re.IGNORECASE)
_START = re.compile(r"\s*+(?:position\s++)?startpos\s*+", re.IGNORECASE)
_QUOTES = "\"'`\u201c\u201d\u2018\u2019"
_MAY_HOLD_A_BOARD = re.compile(r"[/|]|[*@O]{6}", re.IGNORECASE)
_BOARD = re.compile(r"(?=.{0,15}/)[.*@WBOX][.*@WBOX/]{15}|[*@O/]{6,}+\s+[wb]\s", re.IGNORECASE)
_FLAT_GRID = re.compile(r"(?=.*\|)(?:[-|.WB]{5,9}+ ){4,8}[-|.WB]{5,9}+$", re.IGNORECASE)
_FIELDS = re.compile(r"(?:\s++(?:[wbpmorns?]|white|black|-?\d++|ids:nodes|\w:\S++)(?!\S))++\s*+", re.I)
_FLAWED_BOARD = re.compile(r"(?:[^\s/]{0,9}/){2,}[^\s/]{0,9}\s+[wb]\s", re.IGNORECASE)
_GRID_TOP = re.compile(r"[^-\d](?:--?[^-\d]){2}")
_NOT_IN_A_GRID = re.compile(r"[\d\[/]")
_RECORD = re.compile(r'\s*(?:\[\w+\s+"|1\.+\s*(?:[a-g]\d|\d\d?\s)|[a-g][1-7]\s+[a-g][1-7]\b)', re.IGNORECASE)


def read_position(text: str, rules: Rules) -> Position:
    """The one position in the text."""
    if len(text) > MAX_LINE:
        raise LimitError(f"more than {MAX_LINE:,} characters, the limit for a position")
    text = unbroken(text)
    if sum(bool(plain(line).strip()) for _, line in numbered_lines(text)) <= 1:
        return read_under(rules, partial(read_setup, text), "position")[0]
    positions = read_positions(text, rules)
    position = next(positions)
    if next(positions, None):
        raise ParseError("the text holds more than one position")
    return position


def unbroken(text: str) -> str:
    """The text on one line, if it is a single position that was broken over several."""
    first, _, rest = text[:_LONGEST_BROKEN].strip().partition("\n")
    if len(text) > _LONGEST_BROKEN or not _FIELDS.fullmatch(f" {rest}") or not is_position(f"{first} w "):
        return text
    # Below a whole position, numbers are PlayOK's moves.
    fields = _bare(first).split()
    if _is_fen(fields[0]):
        is_whole = len(fields) in DIALECTS and len(fields) + len(rest.split()) not in DIALECTS
    else:
        is_whole = len(fields) >= _LINE_FIELDS
    return text if is_whole else " ".join(text.split())


def read_setup(line: str, rules: Rules) -> Setup:
    """A one-line position, a FEN, or a grid whose rows stand side by side."""
    text = _bare(line)
    if not text:
        raise ParseError("the position is empty")
    if _START.fullmatch(text):
        return Position.start(rules), 0
    board, *fields = text.split()
    if "|" in text and len(fields) + 1 == rules.board.height:
        return Position(*read_stones("\n".join(text.split()), rules=rules), rules=rules), 0
    if _RECORD.match(text) or "moves" in fields:
        raise ParseError(
            "this is a game, not a position: `horsemill morris convert --to position` gives its end"
        )
    if is_foreign(text):
        raise refusal(rules)
    if "/" not in board and not _BOARD.match(text):
        raise ParseError(
            f"{quote(text)} is not a position: give a line like '{Position.start(rules)}', a FEN or a grid"
        )
    return read_fen(text, rules) if _is_fen(board) else (read_oneline(text, rules), 0)


def _is_fen(board: str) -> bool:
    return sum(map(board.upper().count, "*@O")) > sum(map(board.upper().count, ".WB"))


def read_positions(
    source: Source,
    rules: Rules | str = CLASSIC,
    on_error: OnError | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Position]:
    """Each position of a list: one a line, or a grid. Blank lines, `#` lines and a title are passed over.

    A bad position raises its error, unless `on_error` is given to receive it.
    """
    for position, _ in read_setups(source, Rules.named(rules), on_error, encoding):
        yield position


def read_setups(
    source: Source, rules: Rules, on_error: OnError | None, encoding: str | None = None
) -> Iterator[Setup]:
    found = False
    for number, text in _entries(numbered_lines(source, encoding), rules.board):
        found = True
        try:
            setup = read_under(rules, partial(read_entry, text, number), "position")
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
            if _RECORD.match(text):
                return
        else:
            yield setup
    if not found:
        raise ParseError("no position found")


def read_entry(text: str, number: int, rules: Rules) -> Setup:
    """A position that begins on this line of a file: a grid or a drawing if it has several lines."""
    is_drawing = is_drawing_top(text.partition("\n")[0])
    if not is_drawing and ("\n" in text or is_grid_top(text, rules.board)):
        return Position(*read_stones(text, number, rules), rules=rules), 0
    try:
        return _read_drawing(text, rules) if is_drawing else read_setup(text, rules)
    except InputError as error:
        raise error.at(f"line {number}") from None


def _read_drawing(text: str, rules: Rules) -> Setup:
    drawing, _, line = text.rpartition("\n")
    if not line:
        raise ParseError("a drawn board needs its one-line position below it, for the turn and the hands")
    setup = read_setup(line, rules)
    check_drawing(drawing, setup[0])
    return setup


def is_position(line: str) -> bool:
    """Whether the line is meant as a whole position, right or not."""
    if not _MAY_HOLD_A_BOARD.search(line, 0, 200):
        return bool(_START.fullmatch(line))
    text = _bare(line[:200]) + " "
    return bool(_FLAWED_BOARD.match(text) or _BOARD.match(text) or _FLAT_GRID.match(text[:-1]))


def is_grid_top(line: str, board: Board) -> bool:
    if len(line) >= 200:
        return False
    row = "".join(plain(line).split())
    if row.upper().replace("W", ".").replace("B", ".") == empty_rows(board)[0]:
        return True
    return bool(_GRID_TOP.fullmatch(row)) and not is_title(line)


def is_entry(line: str, board: Board) -> bool:
    """Whether a position in any form begins on this line."""
    return is_position(line) or bool(rows_from(0, line, board)) or _is_flawed_row(line, board)


def rows_from(number: int, line: str, board: Board) -> "Rows | None":
    """What collects the further lines, if this one is the top of a board."""
    if is_drawing_top(line):
        return DrawingRows(number, line)
    if not line.lstrip()[:1].isdigit() and is_grid_top(line, board):
        return GridRows(number, line, board)
    return ForeignRows(number, line) if is_foreign(line) else None


class GridRows:
    """Collects the rows of a grid from its first on, with the blank lines that keep the numbering right."""

    def __init__(self, number: int, top: str, board: Board) -> None:
        self.number = number
        self._lines = [top]
        self._rows = 1
        self._board = board

    def take(self, line: str) -> bool:
        """Add the line, unless the grid is whole or the line cannot be a row."""
        board = self._board
        if self._rows == board.height or len(self._lines) > 4 * board.height or len(line) > 200:
            return False
        if _NOT_IN_A_GRID.search(line) and "|" not in line and len(line.strip()) != board.width:
            return False
        is_due = empty_rows(board)[self._rows] == empty_rows(board)[0]
        if self._lines[-1].strip() == "" and not is_due and is_grid_top(line, board):
            return False
        self._lines.append(line)
        self._rows += bool(line.strip())
        return True

    @property
    def text(self) -> str:
        return "\n".join(self._lines)


Rows = GridRows | DrawingRows | ForeignRows


def _entries(lines: Iterator[tuple[int, str]], board: Board) -> Iterator[tuple[int, str]]:
    grid: Rows | None = None
    begun = False
    for number, line in lines:
        if grid:
            if grid.take(line):
                continue
            yield grid.number, grid.text
            grid = None
        if not plain(line).strip() or line.lstrip().startswith("#"):
            continue
        if not is_position(line) and not _RECORD.match(line):
            grid = rows_from(number, line, board)
            if not grid and _is_flawed_row(line, board):
                grid = GridRows(number, line, board)
            if grid:
                begun = True
                continue
            if not begun and (is_title(line) or not line.strip(" \t=-_~")):
                continue
        begun = True
        yield number, line
    if grid:
        yield grid.number, grid.text


def _is_flawed_row(line: str, board: Board) -> bool:
    row = plain(line).strip()
    is_drawn = ("--" in row or "|" in row) and bool(row.strip("-"))
    return len(row) < 2 * board.width and is_drawn and not is_title(row)


def _bare(line: str) -> str:
    """The line without the label, quotation marks or comment that may come with it when it is copied."""
    text = " ".join(plain(line).split()).partition(" #")[0].replace(" /", "/").replace("/ ", "/")
    if label := _LABEL.match(text):
        text = text[label.end() :]
    return text.strip(_QUOTES).strip()
