"""A direct solver that keeps its accuracy however long the game lasts.

Gaussian elimination finds each pivot as 1 less the chance of returning, which cancels when a return is
nearly sure. Here, as in the method of Grassmann, Taksar and Heyman, a pivot is the sum of the chances
of leaving, so the factors are built without one subtraction.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from horsemill.chase.numerics.arrays import Floats
from horsemill.chase.numerics.work import Work
from horsemill.machine import available_memory

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MAX_ELIMINATION = 11_000
_MAX_BAND = 30_000_000


def can_eliminate(unknowns: int) -> bool:
    return unknowns <= _MAX_ELIMINATION and 20 * unknowns**2 < available_memory()


class Factors:
    """Eliminates the first half of the states, then the second, each in the same way. Overwrites `steps`."""

    def __init__(self, steps: Floats, leaving: Floats, work: Work) -> None:
        self._half = half = len(steps) // 2
        if not half:
            self._pivot = leaving.sum()
            return
        self._exits, self._entries = steps[:half, half:], steps[half:, :half]
        quiet = len(steps) < 256
        early, late = (Work(), Work()) if quiet else (work.part(0.0, 0.15), None)
        self._first = Factors(steps[:half, :half], leaving[:half] + self._exits.sum(axis=1), early)
        outcomes = self._first.solve(np.column_stack([self._exits, leaving[:half]]))
        self._exits[...] = outcomes[:, :-1]
        steps[half:, half:] += self._entries @ self._exits
        leaving = leaving[half:] + self._entries @ outcomes[:, -1]
        self._second = Factors(steps[half:, half:], leaving, late or work.part(0.85, 1.0))

    def solve(self, source: Floats) -> Floats:
        if not self._half:
            scaled: Floats = source / self._pivot
            return scaled
        early = self._first.solve(source[: self._half])
        late = self._second.solve(source[self._half :] + self._entries @ early)
        return np.concatenate([early + self._exits @ late, late])


def narrow_solver(steps: csr_array) -> Callable[[Floats], Floats] | None:
    """Solves `x = source + steps @ x` by sparse factors, if the states lie along a track or a thin strip."""
    from scipy.sparse import eye_array
    from scipy.sparse.csgraph import reverse_cuthill_mckee
    from scipy.sparse.linalg import splu

    matrix = (eye_array(steps.shape[0]) - steps).tocsr()
    rank = np.argsort(reverse_cuthill_mckee(matrix))
    rows, columns = matrix.nonzero()
    if len(rank) * int(abs(rank[rows] - rank[columns]).max(initial=0)) > _MAX_BAND:
        return None
    try:
        solve: Callable[[Floats], Floats] = splu(matrix.tocsc()).solve
    except RuntimeError:  # singular, as far as floating point can tell
        return None
    return solve
