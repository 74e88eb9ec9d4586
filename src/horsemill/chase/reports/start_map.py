"""One piece's start fixed: the odds from every start of the other."""

import csv
import io
import math
from dataclasses import astuple, dataclass, fields
from typing import TYPE_CHECKING

from horsemill.chase.model.board import Square
from horsemill.chase.model.game import Game
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.wording import start_names
from horsemill.errors import InvalidGameError

if TYPE_CHECKING:
    from horsemill.chase.solution import Solution


@dataclass(frozen=True)
class MapCell(Report):
    square: str
    """Where the piece with the open start begins."""
    white: float
    black: float
    never: float
    expected_plies: float


@dataclass(frozen=True)
class StartMap(Report):
    """Exactly one of the two starts is given, and `cells` has each square that the other can take."""

    game: Game
    white_start: str | None
    black_start: str | None
    error_bound: float
    plies_error_bound: float
    cells: tuple[MapCell, ...]

    def csv(self) -> str:
        """A header and a row for each square, in full doubles. An unbounded length is `inf`."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(field.name for field in fields(MapCell))
        writer.writerows(astuple(cell) for cell in self.cells)
        return text.getvalue()

    def svg(self, show: str = "white") -> str:
        """The board as a picture of `white`, `black`, `never` or `plies`."""
        from horsemill.chase.reports import figures

        return figures.as_svg(figures.map_figure(self, show))

    def png(self, show: str = "white") -> bytes:
        from horsemill.chase.reports import figures

        return figures.as_png(figures.map_figure(self, show))

    def _repr_svg_(self) -> str:
        return self.svg()


def check_one_start(white: Square | None, black: Square | None) -> None:
    if (white is None) == (black is None):
        raise InvalidGameError(
            f"a map needs one start fixed and the other open, as in king@a1 against knight, "
            f"but {'neither is' if white is None else 'both are'} given"
        )


def start_map(solution: "Solution", white: Square | None = None, black: Square | None = None) -> StartMap:
    """The odds for each start of the piece whose square is not given."""
    check_one_start(white, black)
    game = solution.game
    white, black = start_names(game, white, black)
    columns = (array.tolist() for array in solution.slice(white=white, black=black))
    rows = zip(game.board.squares, *columns, strict=True)
    cells = tuple(MapCell(*row) for row in rows if row[0] not in (white, black))
    # The bound on a length grows with the length, so that of the longest serves for all.
    longest = max(cells, key=lambda cell: cell.expected_plies if cell.expected_plies < math.inf else 0).square
    plies_error_bound = solution.odds(white or longest, black or longest).plies_error_bound
    return StartMap(game, white, black, solution.error_bound, plies_error_bound, cells)
