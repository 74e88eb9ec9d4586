"""The contest's 7×7 grid. The contest program imports this module, so it imports nothing slow."""

from functools import partial

from horsemill.errors import InvalidPositionError, ParseError
from horsemill.morris.formats.sketch import sketch as sketch_of
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.rule_set import CLASSIC
from horsemill.morris.rules.wording import DASHES, counted, plain, quote

CELLS = NINE.cells
RINGS = 3
SIZE = NINE.height
STONES_EACH = CLASSIC.stones
sketch = partial(sketch_of, NINE)

_POINT_AT = {cell: point for point, cell in enumerate(CELLS)}
_SIDES = {"W": "White", "B": "Black"}


def write_stones(white: int, black: int) -> str:
    """Seven lines, without a final newline."""
    # Only the centre is neither a point nor on a line.
    return "\n".join(sketch(white, black)).replace(" ", ".")


_EMPTY = write_stones(0, 0).split()


def read_stones(text: str, first_line: int = 1) -> tuple[int, int]:
    """White's and Black's stones. An error names the line and the column, as they are in the text."""
    lines = [
        (number, line) for number, line in enumerate(text.split("\n"), first_line) if plain(line).strip()
    ]
    if not lines:
        raise ParseError(f"the input is empty: expected a board of {SIZE} lines of {SIZE} characters")
    titles = 0
    while len(lines) - titles > SIZE and is_title(lines[titles][1]):
        titles += 1
    if len(lines) > titles + 1 and is_title(lines[titles][1]) and "--" in plain(lines[titles + 1][1]):
        titles += 1  # The top row follows, so the fault is that the board is short.
    lines = lines[titles:]
    stones = dict.fromkeys(_SIDES, 0)
    for row, (number, line) in enumerate(lines[:SIZE]):
        for column, (place, character) in enumerate(_cells(line, number)):
            _put(stones, character, row, column, f"line {number}, column {place}")
    if len(lines) < SIZE:
        found = counted(len(lines), "line")
        raise ParseError(f"line {lines[-1][0]}: the board ends after {found}, but it needs {SIZE}")
    if len(lines) > SIZE:
        number, line = lines[SIZE]
        raise ParseError(f"line {number}: extra text after the board's {SIZE} lines: {quote(line.strip())}")
    return stones["W"], stones["B"]


def is_title(line: str) -> bool:
    """Whether a line is words for people, not a row of a board with a slip in it."""
    if line.lstrip().startswith("#"):
        return True
    letters = sum(character.isalpha() and character.upper() not in _SIDES for character in line)
    return letters > max(1, sum(character in ".|-" for character in line))


def _cells(line: str, number: int) -> list[tuple[int, str]]:
    """The characters of a row, each with its column in the text."""
    if len(line) > SIZE and len(plain("".join(line.split()))) > SIZE:
        found = len(plain("".join(line.split())))
        raise ParseError(f"line {number}: {quote(line.strip())} has {found} characters, but a row has {SIZE}")
    # A word processor turns "-" into a dash, and "--" too.
    readings = [
        [
            (place, character)
            for place, typed in enumerate(line, 1)
            if not typed.isspace()
            for character in (dash if typed in DASHES else plain(typed))
        ]
        for dash in ("-", "--")
    ]
    for cells in readings:
        if len(cells) == SIZE:
            return cells
    short = counted(len(readings[0]), "character")
    raise ParseError(f"line {number}: {quote(line.strip())} has {short}, but a row has {SIZE}")


def _put(stones: dict[str, int], character: str, row: int, column: int, place: str) -> None:
    letter, expected, point = character.upper(), _EMPTY[row][column], _POINT_AT.get((row, column))
    if letter == expected:
        return
    if letter not in _SIDES:
        wanted = repr(expected) if point is None else "'W', 'B' or '.'"
        kind = (
            "unknown letter" if letter.isalpha() else "misplaced" if letter in ".|-" else "unknown character"
        )
        raise ParseError(f"{place}: {kind} {character!r}, expected {wanted}")
    if point is None:
        where = "in the centre" if row == column == RINGS else "on a line"
        raise InvalidPositionError(f"{place}: a stone {where}, where there is no point")
    stones[letter] |= 1 << point
    if stones[letter].bit_count() > STONES_EACH:
        raise InvalidPositionError(f"{place}: {_SIDES[letter]} has more than nine stones")
