"""A map of starts for a terminal, and as CSV."""

import csv
import io
from collections.abc import Callable
from dataclasses import astuple, fields

from horsemill.chase.model.board import Board, file_name
from horsemill.chase.model.maps import Hexagon
from horsemill.chase.reports.render.shading import Colour, Shading, blend, shade
from horsemill.chase.reports.start_map import MapCell, MapValues
from horsemill.chase.reports.starts import describe

Paint = Callable[[str, Colour], str]
"""Gives text a background colour."""
_Cell = Callable[[str], str]
_LEGEND_STEP = 10  # characters from one label of the legend to the next


def map_csv(found: MapValues) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(MapCell))
    # A spreadsheet would run a place called =A1 as a formula.
    writer.writerows(
        ("'" * (cell.square[0] in "=+-") + cell.square, *astuple(cell)[1:]) for cell in found.cells
    )
    return text.getvalue()


def map_text(found: MapValues, show: str, paint: Paint | None = None, columns: int = 80) -> str:
    """W and B are pieces, # is a hole, and - a square that the open piece may not start on."""
    game, shading = found.started, shade(found, show)
    board, marks = game.board, dict.fromkeys(game.board.holes, "#")
    for side in game.sides:
        for name in (board.squares[start] for start in game.team(side).starts if start is not None):
            marks[name] = marks.get(name, "") + side[0].upper()
    width = max(4, *(len(label) for label, _ in shading.squares.values())) + 2
    files = board.files if isinstance(board, Board) else 2 * board.side if isinstance(board, Hexagon) else 1
    # Numbers that would wrap round the terminal give way to colour alone.
    labelled = not paint or 4 + width * files <= columns
    width = width if labelled else 2

    def cell(name: str) -> str:
        if name not in shading.squares:
            return marks.get(name, "-").center(width)
        label, colour = shading.squares[name]
        text = f"{label} ".rjust(width) if labelled else " " * width
        return paint(text, colour) if paint else text

    lines = [describe(game), shading.caption, ""]
    if isinstance(board, Board):
        lines += _grid(board, cell, width)
    elif isinstance(board, Hexagon):
        lines += _hexagon(board, cell, width)
    else:
        longest = max(map(len, board.squares))
        lines += [name.ljust(longest + 1) + cell(name) for name in board.squares]
    lines += ["", *_legend(shading, paint)] if paint else []
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _grid(board: Board, cell: _Cell, width: int) -> list[str]:
    margin, names = len(str(board.ranks)) + 1, list(map(file_name, range(board.files)))
    ranks = range(board.ranks, 0, -1)
    lines = [f"{rank} ".rjust(margin) + "".join(cell(f"{name}{rank}") for name in names) for rank in ranks]
    shown = (
        name if width > 2 or board.files <= 26 or file % 2 == 0 else "" for file, name in enumerate(names)
    )
    return [*lines, " " * margin + "".join(name.center(width) for name in shown)]


def _hexagon(board: Hexagon, cell: _Cell, width: int) -> list[str]:
    """Each row starts with the name of its first cell."""
    side, lines = board.side, []
    for rank in reversed(range(2 * side - 1)):
        names = [f"{file_name(file)}{rank + 1}" for file in range(2 * side - 1) if abs(file - rank) < side]
        indent = abs(rank - side + 1) * width // 2
        lines.append(names[0].rjust(3 + indent) + " " + "".join(map(cell, names)))
    return lines


def _legend(shading: Shading, paint: Paint) -> list[str]:
    length = _LEGEND_STEP * (len(shading.legend) - 1)
    ramp = "".join(paint(" ", blend(shading.ramp, step / (length - 1))) for step in range(length))
    labels = "".join(label.center(_LEGEND_STEP) for label in shading.legend)
    return [f"{' ' * (_LEGEND_STEP // 2)}{ramp}  {shading.legend_title}", labels]
