"""The pictures: a game, a map of its starts, and the distribution of the length."""

import io
import threading

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator, PercentFormatter

from horsemill.chase.model.game import Game
from horsemill.chase.reports.length import Length
from horsemill.chase.reports.render.board_picture import INK, MUTED, RULE, BoardPicture, rgb
from horsemill.chase.reports.render.shading import BLACK_COLOUR, WHITE_COLOUR, Shading, blend, shade
from horsemill.chase.reports.start_map import MapValues
from horsemill.chase.reports.starts import describe

# Sizes in inches.
_MAP_SQUARE, _MAP_SIDE, _GAME_SQUARE, _GAME_SIDE = 0.62, 8.4, 0.42, 5.0
_NARROWEST, _MARGIN, _HEAD, _FOOT, _KEY = 5.0, 0.55, 0.95, 1.25, 0.35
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


def map_figure(start_map: MapValues, show: str) -> Figure:
    shading, title = shade(start_map, show), describe(start_map.started)
    picture = BoardPicture(start_map.started, _MAP_SQUARE, _MAP_SIDE)
    title_width = TextPath((0, 0), title.replace("$", "S"), prop=_TITLE_FONT).get_extents().width / 72
    foot = _FOOT + _KEY * picture.has_key
    width, height = max(picture.across, _NARROWEST, title_width) + 2 * _MARGIN, picture.up + _HEAD + foot
    figure = Figure(figsize=(width, height), facecolor="white")
    figure.text(0.5, 1 - 0.42 / height, title, ha="center", font=_TITLE_FONT, color=INK, parse_math=False)
    figure.text(0.5, 1 - 0.69 / height, shading.caption, ha="center", size=10, color=MUTED)
    picture.draw(_centred(figure, foot, picture.across, picture.up), shading.squares)
    _draw_legend(_centred(figure, foot - 0.65, 3.8, 0.13), shading)
    return figure


def game_figure(game: Game) -> Figure:
    """The board, with its pieces and its special squares."""
    picture = BoardPicture(game, _GAME_SQUARE, _GAME_SIDE)
    foot = 0.3 + _KEY * picture.has_key
    size = max(picture.across, _NARROWEST) + 2 * _MARGIN, picture.up + foot + 0.1
    figure = Figure(figsize=size, facecolor="white")
    picture.draw(_centred(figure, foot, picture.across, picture.up), {})
    return figure


def length_figure(length: Length) -> Figure:
    figure = Figure(figsize=(7.4, 3.0), facecolor="white", layout="constrained")
    axes = figure.add_subplot()
    width = float(length.bins[0].last)
    for part in length.bins:
        middle, opacity = (part.first + part.last) / 2, 0.45 if part.estimated else 1
        colours = [rgb(WHITE_COLOUR), rgb(BLACK_COLOUR)]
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
        axes.vlines(place, 0, 0.91 * top, color=INK, linewidth=0.8, linestyles=(0, (3, 3)))
        axes.text(place, 0.93 * top, ", ".join(names), ha="center", size=9, color=INK)
    axes.set(xlim=(0.4, length.bins[-1].last + max(0.6, width)), ylim=(0, top), axisbelow=True)
    axes.set_xlabel("Plies" if width == 1 else f"Plies, {width:,.9g} to a bar", color=MUTED, size=9)
    axes.set_ylabel("Share of all games", color=MUTED, size=9)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(MUTED)
    axes.tick_params(length=0, labelsize=9, labelcolor=MUTED, pad=5)
    axes.grid(axis="y", color=RULE, linewidth=0.6)
    keys = [
        Patch(color=rgb(WHITE_COLOUR), label="White wins"),
        Patch(color=rgb(BLACK_COLOUR), label="Black wins"),
    ]
    if length.bins[-1].estimated:
        keys.append(Patch(color=RULE, label="Pale bars are estimates"))
    figure.legend(handles=keys, loc="outside upper right", ncols=3, frameon=False, fontsize=9, handlelength=1)
    return figure


def _centred(figure: Figure, bottom: float, wide: float, high: float) -> Axes:
    width, height = figure.get_size_inches()
    axes = figure.add_axes(((1 - wide / width) / 2, bottom / height, wide / width, high / height))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=9, labelcolor=MUTED, pad=5)
    return axes


def _draw_legend(axes: Axes, shading: Shading) -> None:
    ramp = [[rgb(blend(shading.ramp, place)) for place in np.linspace(0, 1, 128)]]
    axes.imshow(ramp, extent=(0, 1, 0, 1), aspect="auto")
    axes.set_xticks(np.linspace(0, 1, len(shading.legend)), shading.legend)
    axes.set_yticks([])
    axes.set_xlabel(shading.legend_title, size=8.5, color=MUTED)
