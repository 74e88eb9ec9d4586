"""Search for positions that no table covers. Importing this loads neither NumPy nor Numba."""

from horsemill.morris.engine.driver import Engine
from horsemill.morris.engine.results import ScoredMove, SearchResult

__all__ = ["Engine", "ScoredMove", "SearchResult"]
