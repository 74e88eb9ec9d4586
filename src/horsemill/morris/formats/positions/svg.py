"""The board as an SVG image."""

from horsemill.errors import InputError
from horsemill.morris.formats.positions.sketch import status
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import letter_on

_Place = tuple[int, int]

_WIDTH, _MARGIN, _RADIUS = 400, 50, 18
_HEIGHT = _WIDTH + 30
_WOOD, _INK, _MARK, _TAKEN = "#e9c98f", "#3b2a16", "#1769aa", "#c62828"
_STONES = {"W": "#fdfcf7", "B": "#23201d"}


def draw_svg(position: Position, move: Move | None, size: int) -> str:
    if size < 1:
        raise InputError(f"the size of a picture must be at least 1 pixel, not {size}")
    board = position.board
    step = (_WIDTH - 2 * _MARGIN) // (max(board.width, board.height) - 1)
    places = [(_MARGIN + step * column, _MARGIN + step * row) for row, column in board.cells]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{size:d}" '
        f'height="{round(size * _HEIGHT / _WIDTH)}" role="img" font-family="sans-serif" font-size="14" '
        'text-anchor="middle">',
        f"<title>{position}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="10" fill="{_WOOD}"/>',
        *(_segment(places[path[0]], places[path[-1]], _INK) for path in board.paths),
        *(_text(_MARGIN + step * column, _WIDTH - 12, name) for column, name in enumerate(board.files)),
        *(_text(16, _MARGIN + step * row + 5, str(board.height - row)) for row in range(board.height)),
        *(_point(at, letter_on(point, position.white, position.black)) for point, at in enumerate(places)),
        *(_marks(move, places) if move else []),
        _text(_WIDTH // 2, _HEIGHT - 14, status(position)),
        "</svg>",
    ]
    return "\n".join(parts)


def _segment(start: _Place, end: _Place, colour: str) -> str:
    ends = f'x1="{start[0]}" y1="{start[1]}" x2="{end[0]}" y2="{end[1]}"'
    return f'<line {ends} stroke="{colour}" stroke-width="3" stroke-linecap="round"/>'


def _text(x: int, y: int, words: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{_INK}">{words}</text>'


def _circle(at: _Place, radius: int, style: str) -> str:
    return f'<circle cx="{at[0]}" cy="{at[1]}" r="{radius}" {style}/>'


def _point(at: _Place, letter: str) -> str:
    if letter not in _STONES:
        return _circle(at, 5, f'fill="{_INK}"')
    side = "white" if letter == "W" else "black"
    return _circle(at, _RADIUS, f'class="{side}" fill="{_STONES[letter]}" stroke="{_INK}" stroke-width="2"')


def _marks(move: Move, places: list[_Place]) -> list[str]:
    ring = f'fill="none" stroke="{_MARK}" stroke-width="3"'
    marks = [_circle(places[move.target], _RADIUS + 3, ring)]
    if move.origin is not None:
        marks.append(_circle(places[move.origin], _RADIUS + 3, f'{ring} stroke-dasharray="5 4"'))
    for x, y in (places[point] for point in move.captures):
        marks += [_segment((x - 10, y - slope), (x + 10, y + slope), _TAKEN) for slope in (10, -10)]
    return marks
