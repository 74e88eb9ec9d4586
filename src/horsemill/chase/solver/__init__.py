"""From a game to its odds."""

from typing import Any

import numpy as np

from horsemill.chase.game import SIDES, Game
from horsemill.chase.solution import Solution


def solve(game: Game, *, exact: bool = False, threads: int | None = None, progress: Any = None) -> Solution:
    """Plain value iteration for two random players on a small board."""
    if exact or "best" in (game.white_policy, game.black_policy):
        raise NotImplementedError("only random play in floating point")
    n = game.board.size
    steps = {side: np.zeros((n, n, n)) for side in SIDES}
    for side in SIDES:
        for s in range(n):
            for o in range(n):
                moves = list(game.moves(side, s, o) or (s,))
                steps[side][o, s, moves] = 1 / len(moves)
    x = np.zeros((n, n, 3))
    at = np.arange(n)
    for _ in range(3000):
        x[at, at] = 0, 1, 0
        y = steps["black"] @ x + (0, 0, 1)
        y[at, at] = 1, 0, 0
        x = (steps["white"] @ y.transpose(1, 0, 2)).transpose(1, 0, 2) + (0, 0, 1)
    x[at, at] = np.nan
    never = 1 - x[..., 0] - x[..., 1]
    return Solution(game, (x[..., 0], x[..., 1], never, np.where(never > 1e-9, np.inf, x[..., 2])), steps)
