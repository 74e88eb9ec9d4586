"""Perfect play: solving the game, storing it, probing it and checking it. Probing needs no NumPy or Numba."""

from horsemill.morris.tables.tablebase import Tablebase

__all__ = ["Tablebase"]
