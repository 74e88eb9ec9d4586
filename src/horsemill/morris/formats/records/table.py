"""A spreadsheet with a row of heads: a turn a row under White and Black, or a game a row under Moves."""

import csv
import re

from horsemill.errors import ParseError
from horsemill.morris.formats.records.dialects import lines_of_record

_LONGEST_BROKEN_ROW = 2000
_SEPARATORS = "\t;|,"
_HEADS = {
    "white": re.compile(r"w|white(?:'?s)?(?: moves?)?|wei(?:ss|ß)"),
    "black": re.compile(r"b|black(?:'?s)?(?: moves?)?|schwarz"),
    "game": re.compile(r"(?:game|partie|spiel)(?:[ _]?(?:n[or]\.?|number|id|#))?"),
    "moves": re.compile(r"moves|move list"),
    "number": re.compile(r"#|n[or]\.?|(?:move|turn|zug)(?: (?:n[or]\.?|number))?"),
}
_MAY_BE_HEADS = re.compile(r"(?=.*[\t;|,])[^\d{\[]{3,300}+")


class Table:
    def __init__(self, separator: str, heads: list[str], columns: dict[str, int]) -> None:
        self._separator, self._heads, self._columns = separator, heads, columns
        self._next_side: str | None = None
        self._game = ""

    @classmethod
    def headed_by(cls, line: str) -> "Table | None":
        if not _MAY_BE_HEADS.fullmatch(line):
            return None
        separator = next(each for each in _SEPARATORS if each in line)
        heads = _cells(line, separator)
        columns = {
            role: column
            for column, head in enumerate(heads)
            for role, pattern in _HEADS.items()
            if pattern.fullmatch(head.lower())
        }
        is_table = {"white", "black"} <= columns.keys() or ("moves" in columns and all(heads[:2]))
        return cls(separator, heads, columns) if is_table else None

    def ends_inside_a_cell(self, row: str) -> bool:
        """Whether a quoted cell goes on in the next line: it would swallow a further cell."""
        return (
            len(row) < _LONGEST_BROKEN_ROW and _cells(f"{row}{self._separator}x", self._separator)[-1] != "x"
        )

    def lines_of(self, row: str) -> list[str] | None:
        """The row in the usual notation, or None if the line is no row of this table."""
        cells = _cells(row, self._separator)
        if self._separator not in row or any(cells[len(self._heads) :]):
            self._next_side = None
            return None
        cells += [""] * len(self._heads)
        if not "".join(cells).strip("-: "):  # An empty row, or Markdown's rule.
            self._next_side = None
            return []
        if "moves" not in self._columns:
            return self._turn(cells)
        moves = cells.pop(self._columns["moves"])
        names = [re.sub(r"\W", "", head) for head in self._heads]
        del names[self._columns["moves"]]
        return lines_of_record(
            {name: cell for name, cell in zip(names, cells, strict=False) if name and cell}, moves
        )

    def _turn(self, cells: list[str]) -> list[str]:
        number = cells[self._columns["number"]].rstrip(".") if "number" in self._columns else ""
        game = cells[self._columns["game"]] if "game" in self._columns else ""
        lines = lines_of_record({"Game": game}, "") if game not in ("", self._game) else []
        self._game = game or self._game
        if lines or number == "1":
            self._next_side = None
        lines += [f"{number}."] if number.isdecimal() else []
        for side, other in (("white", "black"), ("black", "white")):
            if move := cells[self._columns[side]].strip(".…"):
                if self._next_side == other:
                    raise ParseError(f"{other.title()}'s move before this one is missing from its column")
                lines.append(move)
                self._next_side = other
        notes = [cell for column, cell in enumerate(cells) if column not in self._columns.values()]
        return [*lines, *(f";{note}" for note in notes if note and not note.rstrip(".").isdecimal())]


def _cells(line: str, separator: str) -> list[str]:
    try:
        return [
            cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        ]
    except csv.Error:  # A cell past the module's limit, or with a line break inside.
        return [line]
