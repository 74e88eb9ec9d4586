"""The odds from one start, with the first moves of whoever plays best."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from horsemill.chase.model.board import Square
from horsemill.chase.model.game import Game, Side
from horsemill.chase.odds import Odds
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.wording import start_names

if TYPE_CHECKING:
    from horsemill.chase.solution import Solution

PASS = "pass"


@dataclass(frozen=True)
class OddsReport(Report):
    odds: Odds
    game: Game
    white_start: str | None
    black_start: str | None
    best_move: str | None
    """Where a best White moves first, or `pass`. None if White plays at random or a start is open."""
    best_replies: tuple[tuple[str, str], ...]
    """For a best Black: each first move that White may make, short of a capture, and the reply to it."""
    near_ties: bool
    """Whether the length is proven only for the moves chosen, as some best moves could not be told apart."""

    def to_json(self) -> dict[str, Any]:
        fields = super().to_json()
        return {**fields.pop("odds"), **fields, "best_replies": dict(self.best_replies)}


def report_odds(solution: "Solution", white: Square | None = None, black: Square | None = None) -> OddsReport:
    game = solution.game
    white, black = start_names(game, white, black)
    best_move, replies = None, []
    if white and black:
        openings = [game.board.squares[square] for square in game.moves("white", white, black)] or [PASS]
        if game.white_policy == "best":
            best_move = _best(solution, white, black, "white")
            openings = [best_move]
        if game.black_policy == "best":
            replies = [
                (move, _best(solution, white if move == PASS else move, black, "black"))
                for move in openings
                if move != black
            ]
    return OddsReport(
        solution.odds(white, black), game, white, black, best_move, tuple(replies), solution.near_ties
    )


def _best(solution: "Solution", white: str, black: str, side: Side) -> str:
    return solution.best_move(white, black, side) or PASS
