"""Pictures of the board, in ASCII and in SVG."""

from __future__ import annotations

from functools import partial

from horsemill.errors import InputError
from horsemill.morris.formats.grid import write_stones
from horsemill.morris.formats.sketch import sketch as sketch_of
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.stones import letter_on

CELLS = NINE.cells
FILES = NINE.files
LINES = NINE.lines
SIZE = NINE.height
sketch = partial(sketch_of, NINE)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from horsemill.morris.rules.move import Move
    from horsemill.morris.rules.position import Position

_WIDE, _TALL = 4, 2  # Characters from one cell to the next.

_STEP, _MARGIN, _RADIUS = 50, 50, 18
_WIDTH = 2 * _MARGIN + (SIZE - 1) * _STEP
_HEIGHT = _WIDTH + 30
_WOOD, _INK, _MARK, _TAKEN = "#e9c98f", "#3b2a16", "#1769aa", "#c62828"
_STONES = {"W": "#fdfcf7", "B": "#23201d"}


def board_text(white: int, black: int) -> str:
    """The board with its coordinates, without a final newline."""
    rows = sketch(white, black, _WIDE, _TALL)
    labels = [" " if row % _TALL else str(SIZE - row // _TALL) for row in range(len(rows))]
    lines = [f"{label}  {row}" for label, row in zip(labels, rows, strict=True)]
    return "\n".join([*lines, "   " + (" " * (_WIDE - 1)).join(FILES)])


def write_grid(position: Position) -> str:
    return write_stones(position.white, position.black)


def draw_diagram(position: Position) -> str:
    return f"{board_text(position.white, position.black)}\n{position}"


def status(position: Position) -> str:
    """Whose turn it is, with the stones in hand, or who has won."""
    if winner := position.winner():
        return f"{winner.title()} has won: {position.ending()}"
    turn = f"{position.turn.title()} to move"
    if position.white_in_hand or position.black_in_hand:
        return f"{turn}; in hand: White {position.white_in_hand}, Black {position.black_in_hand}"
    return turn


def draw_svg(position: Position, move: Move | None, size: int) -> str:
    if size < 1:
        raise InputError(f"the size of a picture must be at least 1 pixel, not {size}")
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{size:d}" '
        f'height="{round(size * _HEIGHT / _WIDTH)}" role="img" font-family="sans-serif" font-size="14" '
        'text-anchor="middle">',
        f"<title>{position}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="10" fill="{_WOOD}"/>',
        *(_segment(_centre(line[0]), _centre(line[-1]), _INK) for line in LINES),
        *(_text(_MARGIN + _STEP * column, _WIDTH - 12, name) for column, name in enumerate(FILES)),
        *(_text(16, _MARGIN + _STEP * row + 5, str(SIZE - row)) for row in range(SIZE)),
        *(_point(point, letter_on(point, position.white, position.black)) for point in range(len(CELLS))),
        *(_marks(move) if move else []),
        _text(_WIDTH // 2, _HEIGHT - 14, status(position)),
        "</svg>",
    ]
    return "\n".join(parts)


def _centre(point: int) -> tuple[int, int]:
    row, column = CELLS[point]
    return _MARGIN + _STEP * column, _MARGIN + _STEP * row


def _segment(start: tuple[int, int], end: tuple[int, int], colour: str) -> str:
    ends = f'x1="{start[0]}" y1="{start[1]}" x2="{end[0]}" y2="{end[1]}"'
    return f'<line {ends} stroke="{colour}" stroke-width="3" stroke-linecap="round"/>'


def _text(x: int, y: int, words: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{_INK}">{words}</text>'


def _circle(point: int, radius: int, style: str) -> str:
    x, y = _centre(point)
    return f'<circle cx="{x}" cy="{y}" r="{radius}" {style}/>'


def _point(point: int, letter: str) -> str:
    if letter not in _STONES:
        return _circle(point, 5, f'fill="{_INK}"')
    side = "white" if letter == "W" else "black"
    return _circle(
        point, _RADIUS, f'class="{side}" fill="{_STONES[letter]}" stroke="{_INK}" stroke-width="2"'
    )


def _marks(move: Move) -> list[str]:
    ring = f'fill="none" stroke="{_MARK}" stroke-width="3"'
    marks = [_circle(move.target, _RADIUS + 3, ring)]
    if move.origin is not None:
        marks.append(_circle(move.origin, _RADIUS + 3, f'{ring} stroke-dasharray="5 4"'))
    for x, y in map(_centre, move.captures):
        marks += [_segment((x - 10, y - slope), (x + 10, y + slope), _TAKEN) for slope in (10, -10)]
    return marks
