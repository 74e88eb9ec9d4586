"""The contest's 7×7 grid, and its like for the other boards: a character a cell."""

from functools import cache

from horsemill.errors import InvalidPositionError, ParseError
from horsemill.morris.formats.positions.sketch import sketch
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import DASHES, counted, plain, quote

_SIDES = {"W": "White", "B": "Black"}


def write_stones(white: int, black: int, board: Board = CLASSIC.board) -> str:
    """A line a row, without a final newline. A cell that is neither a point nor on a line is a dot too."""
    return "\n".join(sketch(board, white, black)).replace(" ", ".")


def write_grid(position: Position) -> str:
    return write_stones(position.white, position.black, position.board)


@cache
def empty_rows(board: Board) -> list[str]:
    return write_stones(0, 0, board).split()


def read_stones(text: str, first_line: int = 1, rules: Rules = CLASSIC) -> tuple[int, int]:
    """White's and Black's stones. An error names the line and the column, as they are in the text."""
    height, width = rules.board.height, rules.board.width
    lines = [
        (number, line) for number, line in enumerate(text.split("\n"), first_line) if plain(line).strip()
    ]
    if not lines:
        raise ParseError(f"the input is empty: expected a board of {height} lines of {width} characters")
    titles = 0
    while len(lines) - titles > height and is_title(lines[titles][1]):
        titles += 1
    if len(lines) > titles + 1 and is_title(lines[titles][1]) and "--" in plain(lines[titles + 1][1]):
        titles += 1  # The top row follows, so the fault is that the board is short.
    lines = lines[titles:]
    stones = dict.fromkeys(_SIDES, 0)
    for row, (number, line) in enumerate(lines[:height]):
        for column, (place, character) in enumerate(_cells(line, number, width)):
            _put(stones, character, (row, column), rules, f"line {number}, column {place}")
    if len(lines) < height:
        found = counted(len(lines), "line")
        raise ParseError(f"the board ends after {found}, but it needs {height}", f"line {lines[-1][0]}")
    if len(lines) > height:
        number, line = lines[height]
        raise ParseError(
            f"extra text after the board's {height} lines: {quote(line.strip())}", f"line {number}"
        )
    return stones["W"], stones["B"]


def is_title(line: str) -> bool:
    """Whether a line is words for people, not a row of a board with a slip in it."""
    if line.lstrip().startswith("#"):
        return True
    letters = sum(character.isalpha() and character.upper() not in _SIDES for character in line)
    return letters > max(1, sum(character in ".|-" for character in line))


def _cells(line: str, number: int, width: int) -> list[tuple[int, str]]:
    """The characters of a row, each with its column in the text."""
    found = len(plain("".join(line.split())))
    # A word processor turns "-" into a dash, and "--" too.
    for dash in ("-", "--") if found <= width else ():
        cells = [
            (place, character)
            for place, typed in enumerate(line, 1)
            if not typed.isspace()
            for character in (dash if typed in DASHES else plain(typed))
        ]
        if len(cells) == width:
            return cells
    cause = f"{quote(line.strip())} has {counted(found, 'character')}, but a row has {width}"
    raise ParseError(cause, f"line {number}")


def _put(stones: dict[str, int], character: str, cell: tuple[int, int], rules: Rules, place: str) -> None:
    cells = rules.board.cells
    letter, expected = character.upper(), empty_rows(rules.board)[cell[0]][cell[1]]
    if letter == expected:
        return
    if letter not in _SIDES:
        wanted = "'W', 'B' or '.'" if cell in cells else repr(expected)
        kind = (
            "unknown letter" if letter.isalpha() else "misplaced" if letter in ".|-" else "unknown character"
        )
        raise ParseError(f"{kind} {character!r}, expected {wanted}", place)
    if cell not in cells:
        where = "in the centre" if expected == "." else "on a line"
        raise InvalidPositionError(f"a stone {where}, where there is no point", place)
    stones[letter] |= 1 << cells.index(cell)
    if stones[letter].bit_count() > rules.stones:
        most = "nine" if rules.stones == CLASSIC.stones else rules.stones
        raise InvalidPositionError(f"{_SIDES[letter]} has more than {most} stones", place)
