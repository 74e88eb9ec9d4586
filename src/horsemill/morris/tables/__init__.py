"""Perfect play. `build` solves a game into files, `format` says what they hold, and `probe` reads them.

Probing one position needs no NumPy or Numba.
"""

from horsemill.morris.tables.probe.tablebase import Tablebase

__all__ = ["Tablebase"]
