"""The figure of each statement, as a PNG image."""

import io
from itertools import product

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from horsemill.judges.knight_starts import SIDE
from horsemill.morris.rules.boards import NINE

_Place = tuple[float, float]
_MARK = "#1769aa"


def draw_figure(problem: str) -> bytes:
    figure = Figure(figsize=(3, 3), layout="constrained")
    axes = figure.add_subplot(aspect="equal")
    {"horsemeet": _leaps, "cowboy-checkers": _double_mill}[problem](axes)
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=200, metadata={"Software": None})
    return image.getvalue()


def _leaps(axes: Axes) -> None:
    lines = range(1, SIDE + 1)
    shades = [[(file + rank) % 2 for file in lines] for rank in lines]
    axes.pcolormesh(lines, lines, shades, cmap="gray", vmin=-3, vmax=1)
    axes.set(xticks=lines, yticks=lines)
    for knight, colour in (((3, 3), "white"), ((SIDE, SIDE), "black")):
        _stones(axes, [knight], colour)
        for file, rank in product(lines, lines):
            if abs((file - knight[0]) * (rank - knight[1])) == 2:
                _arrow(axes, knight, (file, rank))


def _double_mill(axes: Axes) -> None:
    places = {name: (column, -row) for name, (row, column) in zip(NINE.names, NINE.cells, strict=True)}
    for line in NINE.lines:
        axes.plot(*zip(*(places[NINE.names[point]] for point in line), strict=True), "k.-", markersize=10)
    _stones(axes, [places[name] for name in ("a7", "d7", "g7", "b6", "f6")], "white")
    _stones(axes, [places[name] for name in ("c4", "f4", "d2", "g1")], "black")
    _arrow(axes, places["d7"], places["d6"])
    axes.margins(0.08)
    axes.set_axis_off()


def _stones(axes: Axes, places: list[_Place], colour: str) -> None:
    across, up = zip(*places, strict=True)
    axes.scatter(across, up, s=260, color=colour, edgecolors="black", zorder=4)


def _arrow(axes: Axes, start: _Place, end: _Place) -> None:
    style = {"arrowstyle": "-|>", "color": _MARK, "linewidth": 2}
    axes.annotate("", end, start, arrowprops=style, zorder=3)
