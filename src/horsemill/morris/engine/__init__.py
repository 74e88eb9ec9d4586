"""Search for positions that no table covers. Importing this loads neither NumPy nor Numba.

The kernels are compiled once for all rule sets. `Engine` (driver.py) writes a game into one record
(state.py): the rules (moves/), their networks (evaluation/) and the draws to come (draws.py). root.py then
deepens the first ply within a budget.py. Below it, alphabeta.py searches selectively and prover.py
exhaustively, and both keep their work in table.py. What they found leaves as results.py.
"""

from horsemill.morris.engine.driver import Engine
from horsemill.morris.engine.results import ScoredMove, SearchResult

__all__ = ["Engine", "ScoredMove", "SearchResult"]
