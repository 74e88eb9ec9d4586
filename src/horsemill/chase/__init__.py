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
}

__all__ = [
    "Board",
    "Game",
    "Odds",
    "Piece",
    "Solution",
    "solve",
]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
