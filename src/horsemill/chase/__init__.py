"""Two pieces move in turn, and the first to land on the other wins: odds, length and fairness.

>>> solution = solve(Game(white="knight", black="king", board="8x8"))
>>> solution.odds("a1", "h8").verdict
'white'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from horsemill.chase.board import Board
    from horsemill.chase.game import Game
    from horsemill.chase.odds import Odds
    from horsemill.chase.piece import Piece
    from horsemill.chase.reports.design_sheet import Sheet, sheet
    from horsemill.chase.reports.fairness import FairStart, Pairing, fair_starts, rank_pairings
    from horsemill.chase.reports.playout import PlayOut, play_out
    from horsemill.chase.reports.prism import Export, export
    from horsemill.chase.reports.simulation import Simulation, simulate
    from horsemill.chase.reports.start_map import StartMap, start_map
    from horsemill.chase.solution import Solution
    from horsemill.chase.solver import solve

# Each name is loaded on first use, so that importing the package costs nothing.
_HOMES = {
    "Board": "board",
    "Game": "game",
    "Odds": "odds",
    "Piece": "piece",
    "Solution": "solution",
    "solve": "solver",
    "Sheet": "reports.design_sheet",
    "sheet": "reports.design_sheet",
    "FairStart": "reports.fairness",
    "Pairing": "reports.fairness",
    "fair_starts": "reports.fairness",
    "rank_pairings": "reports.fairness",
    "PlayOut": "reports.playout",
    "play_out": "reports.playout",
    "Export": "reports.prism",
    "export": "reports.prism",
    "Simulation": "reports.simulation",
    "simulate": "reports.simulation",
    "StartMap": "reports.start_map",
    "start_map": "reports.start_map",
}

__all__ = [
    "Board",
    "Export",
    "FairStart",
    "Game",
    "Odds",
    "Pairing",
    "Piece",
    "PlayOut",
    "Sheet",
    "Simulation",
    "Solution",
    "StartMap",
    "export",
    "fair_starts",
    "play_out",
    "rank_pairings",
    "sheet",
    "simulate",
    "solve",
    "start_map",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
