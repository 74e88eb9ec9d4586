"""What the solver finds, before it is laid out for users."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from horsemill.chase.numerics.arrays import Floats


class Answer(NamedTuple):
    """Tables with White to move. Black's chance is what the other two leave."""

    white: Floats
    never: Floats | None
    """None if every game ends."""
    plies: Floats
    error_bound: float
    plies_absolute: float
    plies_relative: float
    fractions: Mapping[int, list[Any]] | None = None
    """White's chance, that of no end, and the plies, for the entries whose floats are not exact."""
    near_ties: bool = False
