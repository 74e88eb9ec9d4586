"""Every start fixed but one: the odds from each square that the open piece can take."""

import math
from dataclasses import dataclass
from typing import Self

from horsemill.chase.model.game import Game, Side, Start
from horsemill.chase.reports.fields import GameReport, Report
from horsemill.chase.reports.starts import as_starts, game_of, start_names
from horsemill.chase.solution import Solution
from horsemill.errors import InvalidGameError


@dataclass(frozen=True)
class MapCell(Report):
    square: str
    """Where the piece with the open start begins."""
    white: float
    black: float
    never: float
    expected_plies: float


@dataclass(frozen=True)
class MapValues(GameReport):
    error_bound: float
    plies_error_bound: float
    cells: tuple[MapCell, ...]
    open_side: Side
    """Whose piece it is that starts on each of the cells."""

    @classmethod
    def of(cls, solution: Solution, white: Start = None, black: Start = None) -> Self:
        """The odds for each start of the one piece whose square is not given."""
        game = game_of(solution)
        piece, placing = open_piece(game, white, black), list(game.placing(white, black))
        columns = (array.tolist() for array in solution.slice(white, black))
        rows = zip(game.board.squares, *columns, strict=True)
        cells = tuple(MapCell(*row) for row in rows if not math.isnan(row[1]))
        # The bound on a length grows with the length, so that of the longest serves for all.
        longest = max(cells, key=lambda cell: cell.expected_plies if cell.expected_plies < math.inf else 0)
        placing[piece] = game.board.index(longest.square)
        return cls(
            game,
            *start_names(game, white, black),
            error_bound=solution.error_bound,
            plies_error_bound=solution.odds(*as_starts(game, placing)).plies_error_bound,
            cells=cells,
            open_side="white" if piece < len(game.team("white").pieces) else "black",
        )


def open_piece(game: Game, white: Start = None, black: Start = None) -> int:
    """The place of the one piece without a start."""
    placing = game.placing(white, black)
    if (count := placing.count(None)) == 1:
        return placing.index(None)
    if game.is_pair:
        raise InvalidGameError(
            "a map needs one start fixed and the other open, as in king@a1 against knight, "
            f"but {'neither is' if count else 'both are'} given"
        )
    raise InvalidGameError(f"a map needs exactly one piece with an open start, and this game has {count}")
