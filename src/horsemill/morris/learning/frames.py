"""A position as pixels, for recording an environment's games as video."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray

from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import points_of

_WOOD, _INK = "#e9c98f", "#3b2a16"


def draw_frame(position: Position, caption: str) -> NDArray[np.uint8]:
    """400 by 400 pixels of red, green and blue."""
    board = position.board
    figure = Figure(figsize=(4, 4), dpi=100, facecolor=_WOOD)
    axes = figure.add_axes((0.02, 0.08, 0.96, 0.9), aspect="equal")
    axes.set_axis_off()
    axes.margins(0.1)
    places = np.array([(column, -row) for row, column in board.cells])
    for path in board.paths:
        axes.plot(*places[list(path)].T, ".-", color=_INK, markersize=12)
    for stones, colour in ((position.white, "white"), (position.black, "black")):
        across, up = places[points_of(stones)].T
        axes.scatter(across, up, s=600, color=colour, edgecolors=_INK, zorder=3)
    figure.text(0.5, 0.03, caption, ha="center", color=_INK)
    pixels, (width, height) = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[..., :3].copy()
