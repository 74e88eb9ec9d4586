"""The designer's page: odds, length, the result under a cap, and bets."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.chase.model.board import Square
from horsemill.chase.model.game import Game
from horsemill.chase.odds import Odds
from horsemill.chase.reports.bets import Bet, check_payout, list_bets
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.length import Endings, Length, check_plies, measure_length, plies_to_follow
from horsemill.chase.reports.wording import start_names
from horsemill.machine import Progress

if TYPE_CHECKING:
    from horsemill.chase.solution import Solution


@dataclass(frozen=True)
class Capped(Report):
    """The game, called off after `plies` plies."""

    plies: int
    white: float
    black: float
    undecided: float
    bets: tuple[Bet, ...]


@dataclass(frozen=True)
class Sheet(Report):
    game: Game
    white_start: str | None
    black_start: str | None
    odds: Odds
    length: Length | None
    """None if the game cannot end."""
    payout: float
    bets: tuple[Bet, ...]
    capped: Capped | None

    def html(self) -> str:
        """One self-contained page."""
        from horsemill.chase.reports.pages import sheet_page

        return sheet_page(self)

    def _repr_html_(self) -> str:
        from horsemill.chase.reports.pages import sheet_fragment

        return sheet_fragment(self)


def sheet(
    solution: "Solution",
    white: Square | None = None,
    black: Square | None = None,
    *,
    cap: int | None = None,
    payout: float = 1.0,
    follow: int | None = None,
    progress: Progress | None = None,
) -> Sheet:
    """The sheet for one start. Percentiles past `follow` plies (default: by the board) are estimates."""
    check_plies(cap, "cap")
    check_plies(follow, "follow")
    payout = check_payout(payout)
    game = solution.game
    white, black = start_names(game, white, black)
    endings = Endings(solution, white, black, progress)
    odds, means = solution.odds(white, black), solution.plies_by_winner(white, black, progress)
    capped = None if cap is None else _capped(endings, cap, payout, stepping_error(game, cap))
    length = measure_length(endings, odds, means, follow or plies_to_follow(game.board.size))
    bets = list_bets(float(odds.white), float(odds.black), float(odds.never), payout, odds.error_bound)
    return Sheet(game, white, black, odds, length, payout, bets, capped)


def stepping_error(game: Game, plies: int) -> float:
    """An allowance for the rounding in so many plies, each of which sums at most one term a square."""
    return plies * (game.board.size + 4) * 2.0**-52


def _capped(endings: Endings, cap: int, payout: float, bound: float) -> Capped:
    white, black = endings.wins(cap)
    undecided = max(0.0, 1 - white - black)
    return Capped(cap, white, black, undecided, list_bets(white, black, undecided, payout, bound))
