"""The pictures: a map of starts, and the distribution of the length."""

import io
import threading

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle, Patch, Rectangle
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator, PercentFormatter

from horsemill.chase.model.board import Board, file_name
from horsemill.chase.reports.length import Length
from horsemill.chase.reports.shading import BLACK_COLOUR, WHITE_COLOUR, Colour, Shading, blend, ink, shade
from horsemill.chase.reports.start_map import StartMap
from horsemill.chase.reports.wording import describe

_INK, _MUTED, _RULE, _HOLE = "#1f2328", "#656d76", "#d8dbdf", "#33363b"
_MOST_LABELLED = 20  # squares along the board's longer side
# Sizes in inches.
_SQUARE, _LONGEST_SIDE, _NARROWEST, _MARGIN, _HEAD, _FOOT = 0.62, 8.4, 5.0, 0.55, 0.95, 1.25
_TITLE_FONT = FontProperties(size=12, weight="bold")
_SETTINGS_LOCK = threading.Lock()


def as_svg(figure: Figure) -> str:
    """An `<svg>` element whose text stays text, the same for the same figure."""
    text = io.StringIO()
    with _SETTINGS_LOCK, matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "horsemill"}):
        figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return text.getvalue()[text.getvalue().index("<svg") :]


def as_png(figure: Figure) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=160, metadata={"Software": None})
    return data.getvalue()


def map_figure(start_map: StartMap, show: str) -> Figure:
    board, shading = start_map.game.board, shade(start_map, show)
    title = describe(start_map.game, start_map.white_start, start_map.black_start)
    square = min(_SQUARE, _LONGEST_SIDE / max(board.files, board.ranks))
    across, up = square * board.files, square * board.ranks
    title_width = TextPath((0, 0), title, prop=_TITLE_FONT).get_extents().width / 72
    width, height = max(across, _NARROWEST, title_width) + 2 * _MARGIN, up + _HEAD + _FOOT
    figure = Figure(figsize=(width, height), facecolor="white")

    def centred(bottom: float, wide: float, high: float) -> Axes:
        axes = figure.add_axes(((1 - wide / width) / 2, bottom / height, wide / width, high / height))
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=9, labelcolor=_MUTED, pad=5)
        return axes

    figure.text(0.5, 1 - 0.42 / height, title, ha="center", font=_TITLE_FONT, color=_INK)
    figure.text(0.5, 1 - 0.69 / height, shading.caption, ha="center", size=10, color=_MUTED)
    axes = centred(_FOOT, across, up)
    _draw_squares(axes, board, shading)
    _draw_fixed_piece(axes, start_map, 72 * square)
    if max(board.files, board.ranks) <= _MOST_LABELLED:
        _draw_labels(axes, board, shading, 72 * square)
    _draw_legend(centred(0.6, 3.8, 0.13), shading)
    return figure


def length_figure(length: Length) -> Figure:
    figure = Figure(figsize=(7.4, 3.0), facecolor="white", layout="constrained")
    axes = figure.add_subplot()
    width = float(length.bins[0].last)
    for part in length.bins:
        middle, opacity = (part.first + part.last) / 2, 0.45 if part.estimated else 1
        colours = [_rgb(WHITE_COLOUR), _rgb(BLACK_COLOUR)]
        axes.bar(
            middle, [part.white, part.black], 0.86 * width, [0, part.white], color=colours, alpha=opacity
        )
    top = 1.22 * max(part.white + part.black for part in length.bins)
    marks: dict[float, list[str]] = {}
    for name, ply in (
        ("median", length.median),
        ("90%", length.percentile_90),
        ("99%", length.percentile_99),
    ):
        marks.setdefault(float(ply), []).append(name)
    for place, names in marks.items():
        axes.vlines(place, 0, 0.91 * top, color=_INK, linewidth=0.8, linestyles=(0, (3, 3)))
        axes.text(place, 0.93 * top, ", ".join(names), ha="center", size=9, color=_INK)
    axes.set(xlim=(0.4, length.bins[-1].last + max(0.6, width)), ylim=(0, top), axisbelow=True)
    axes.set_xlabel("Plies" if width == 1 else f"Plies, {width:,.9g} to a bar", color=_MUTED, size=9)
    axes.set_ylabel("Share of all games", color=_MUTED, size=9)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(_MUTED)
    axes.tick_params(length=0, labelsize=9, labelcolor=_MUTED, pad=5)
    axes.grid(axis="y", color=_RULE, linewidth=0.6)
    keys = [
        Patch(color=_rgb(WHITE_COLOUR), label="White wins"),
        Patch(color=_rgb(BLACK_COLOUR), label="Black wins"),
    ]
    if length.bins[-1].estimated:
        keys.append(Patch(color=_RULE, label="Pale bars are estimates"))
    figure.legend(handles=keys, loc="outside upper right", ncols=3, frameon=False, fontsize=9, handlelength=1)
    return figure


def _rgb(colour: Colour) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255


def _draw_squares(axes: Axes, board: Board, shading: Shading) -> None:
    colours = np.full((board.ranks, board.files, 3), matplotlib.colors.to_rgb(_HOLE))
    for name, (file, rank) in zip(board.squares, board.coordinates, strict=True):
        colours[rank, file] = _rgb(shading.squares[name][1]) if name in shading.squares else 1
    longer = max(board.files, board.ranks)
    if longer <= _MOST_LABELLED:
        for rank, file in np.ndindex(board.ranks, board.files):
            corner = file - 0.48, rank - 0.48
            axes.add_artist(Rectangle(corner, 0.96, 0.96, facecolor=tuple(colours[rank, file]), linewidth=0))
    else:
        # One image, because thousands of shapes would make a slow file of megabytes.
        axes.imshow(colours, origin="lower", interpolation="none", aspect="auto")
    axes.set(xlim=(-0.5, board.files - 0.5), ylim=(-0.5, board.ranks - 0.5))
    every = -(-longer // 26)
    files, ranks = range(0, board.files, every), range(0, board.ranks, every)
    axes.set_xticks(files, [file_name(file) for file in files])
    axes.set_yticks(ranks, [str(rank + 1) for rank in ranks])


def _draw_labels(axes: Axes, board: Board, shading: Shading, points: float) -> None:
    longest = max(4, *(len(label) for label, _ in shading.squares.values()))
    size = min(10, 1.3 * points / longest)
    for name, (label, colour) in shading.squares.items():
        file, rank = board.coordinates[board.index(name)]
        axes.text(file, rank, label, ha="center", va="center_baseline", size=size, color=_rgb(ink(colour)))


def _draw_fixed_piece(axes: Axes, start_map: StartMap, points: float) -> None:
    board, is_white = start_map.game.board, start_map.white_start is not None
    file, rank = board.coordinates[board.index(start_map.white_start or start_map.black_start or "")]
    face, letter = ("white", _INK) if is_white else (_INK, "white")
    radius = max(0.36, 3 / points)
    axes.add_artist(Circle((file, rank), radius, facecolor=face, edgecolor=_INK, clip_on=False, zorder=3))
    if points > 14:
        name, size = "W" if is_white else "B", 0.32 * points
        axes.text(file, rank, name, ha="center", va="center_baseline", size=size, weight="bold", color=letter)


def _draw_legend(axes: Axes, shading: Shading) -> None:
    ramp = [[_rgb(blend(shading.ramp, place)) for place in np.linspace(0, 1, 128)]]
    axes.imshow(ramp, extent=(0, 1, 0, 1), aspect="auto")
    axes.set_xticks(np.linspace(0, 1, len(shading.legend)), shading.legend)
    axes.set_yticks([])
    axes.set_xlabel(shading.legend_title, size=8.5, color=_MUTED)
