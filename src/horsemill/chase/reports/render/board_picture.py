"""A grid, a hexagon or a map on Matplotlib's axes, with its pieces and its special squares."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, FancyArrowPatch

from horsemill.chase.model.board import Board, Point, file_name
from horsemill.chase.model.game import Game
from horsemill.chase.model.maps import Hexagon, Map
from horsemill.chase.reports.render.shading import Colour, ink

INK, MUTED, RULE = "#1f2328", "#656d76", "#d8dbdf"
_HOLE, _PLAIN = "#33363b", "#eeece6"
_SMALLEST_LABELLED = 26  # points across a square
_MOST_SHAPES = 1_000
_MAP_SPACING = 2.0  # A step on a map is so many squares long, to leave room for its edges.
_MARKERS = {"goals": ("*", "goal"), "traps": ("X", "trap"), "barred": ("s", "barred")}


def rgb(colour: Colour) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255


class BoardPicture:
    """Its unit is the width of a square. `across` and `up` are in inches."""

    def __init__(self, game: Game, largest_square: float, longest_side: float) -> None:
        self._game, board = game, game.board
        spacing = _MAP_SPACING if isinstance(board, Map) else 1
        self._points = spacing * np.array([*board.points, *board.hole_points], dtype=float)
        rim = 0.5 if isinstance(board, Board) else 0.6
        self._low, self._high = self._points.min(axis=0) - rim, self._points.max(axis=0) + rim
        square = min(largest_square, longest_side / max(self._high - self._low))
        self.across, self.up = (square * (self._high - self._low)).tolist()
        self._size = 72 * square
        self.has_key = any(getattr(team, kind) for team in game.teams for kind in _MARKERS)

    def draw(self, axes: Axes, shaded: Mapping[str, tuple[str, Colour]]) -> None:
        """`shaded` has a label and a colour for some squares."""
        board = self._game.board
        colours = [rgb(shaded[name][1]) if name in shaded else to_rgb(_PLAIN) for name in board.squares]
        self._draw_squares(axes, colours + [to_rgb(_HOLE)] * len(board.holes))
        axes.set(xlim=(self._low[0], self._high[0]), ylim=(self._low[1], self._high[1]), xticks=[], yticks=[])
        if isinstance(board, Board):
            every = math.ceil(16 / self._size)
            files, ranks = range(0, board.files, every), range(0, board.ranks, every)
            axes.set_xticks(files, [file_name(file) for file in files])
            axes.set_yticks(ranks, [str(rank + 1) for rank in ranks])
        elif isinstance(board, Map):
            self._draw_links(axes, board)
        if self._size >= _SMALLEST_LABELLED:
            self._draw_labels(axes, shaded)
        self._draw_marks(axes)
        self._draw_pieces(axes)

    def _draw_squares(self, axes: Axes, colours: list[tuple[float, float, float]]) -> None:
        board = self._game.board
        if isinstance(board, Board) and len(colours) > _MOST_SHAPES:
            # One image, because thousands of shapes would make a slow file of megabytes.
            image = np.zeros((board.ranks, board.files, 3))
            image[tuple(self._points.astype(int).T[::-1])] = colours
            axes.imshow(image, origin="lower", interpolation="none", aspect="auto")
            return
        corners, radius = (
            (4, 0.68) if isinstance(board, Board) else (6, 0.555) if isinstance(board, Hexagon) else (36, 0.5)
        )
        angles = (np.arange(corners) + 0.5) * 2 * math.pi / corners
        outlines = self._points[:, None] + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        edge = MUTED if isinstance(board, Map) else "none"
        axes.add_collection(
            PolyCollection(list(outlines), facecolors=colours, edgecolors=edge, linewidths=0.6, zorder=2)
        )

    def _draw_links(self, axes: Axes, board: Map) -> None:
        links = set(board.links)
        both_ways = [self._points[[a, b]] for a, b in board.links if a < b and (b, a) in links]
        axes.add_collection(LineCollection(both_ways, colors=MUTED, linewidths=1, zorder=1))
        for origin, target in board.links:
            if (target, origin) not in links:
                arrow = FancyArrowPatch(
                    self._at(origin), self._at(target), arrowstyle="-|>", shrinkB=self._size / 2, color=MUTED
                )
                arrow.set_mutation_scale(self._size / 3)
                axes.add_artist(arrow)

    def _draw_labels(self, axes: Axes, shaded: Mapping[str, tuple[str, Colour]]) -> None:
        """A grid's squares are named along its edges, and all others on the square."""
        board, taken = self._game.board, self._game.placing()
        longest = max([4, *(len(label) for label, _ in shaded.values())])
        for square, name in enumerate(board.squares):
            label, colour = shaded.get(name, ("", (255, 255, 255)))
            if label:
                drop = 0 if isinstance(board, Board) else 0.08
                self._write(
                    axes, self._at(square, 0, -drop), label, min(10, 1.3 * self._size / longest), ink(colour)
                )
            if not isinstance(board, Board):
                lift = -0.38 if square in taken else 0.2 if label else 0
                self._write(
                    axes,
                    self._at(square, 0, lift),
                    name,
                    min(9, self._size / (5.5 if lift else 3.5)),
                    ink(colour),
                )

    def _draw_marks(self, axes: Axes) -> None:
        """White's go in the upper left of a square, and Black's in the upper right."""
        for side, team, across in zip(self._game.sides, self._game.teams, (-1, 1), strict=False):
            for place, (kind, (marker, word)) in enumerate(_MARKERS.items()):
                if squares := sorted(getattr(team, kind)):
                    x, y = zip(
                        *(self._at(at, 0.31 * across, -0.3 if place == 2 else 0.3) for at in squares),
                        strict=True,
                    )
                    size = max(4, min(9, self._size / 4)) * (1.4 if marker == "*" else 0.9)
                    face, label = "white" if side == "white" else INK, f"{side.title()}: {word}"
                    axes.plot(x, y, marker, ms=size, mfc=face, mec=INK, mew=0.7, zorder=5, label=label)
        if self.has_key:
            axes.figure.legend(
                loc="lower center", ncols=6, frameon=False, fontsize=8, handletextpad=0, columnspacing=0.6
            )

    def _draw_pieces(self, axes: Axes) -> None:
        teams = self._game.teams
        radius = max(0.36 if isinstance(self._game.board, Board) else 0.28, 3 / self._size)
        shared = set(teams[0].starts) & set(teams[-1].starts) if len(teams) > 1 else set()
        for side, team, across in zip(self._game.sides, teams, (-1, 1), strict=False):
            face, letter = ("white", (31, 35, 40)) if side == "white" else (INK, (255, 255, 255))
            for start in (start for start in team.starts if start is not None):
                centre = self._at(start, 0.18 * across * (start in shared))
                axes.add_artist(
                    Circle(centre, radius, facecolor=face, edgecolor=INK, clip_on=False, zorder=3)
                )
                if self._size > 14:
                    self._write(axes, centre, side[0].upper(), 0.9 * radius * self._size, letter, "bold")

    def _at(self, square: int, right: float = 0, up: float = 0) -> Point:
        return self._points[square, 0] + right, self._points[square, 1] + up

    @staticmethod
    def _write(axes: Axes, at: Point, text: str, size: float, colour: Colour, weight: str = "normal") -> None:
        axes.text(
            *at, text, ha="center", va="center_baseline", size=size, color=rgb(colour), weight=weight,
            zorder=4, parse_math=False,
        )  # fmt: skip
