"""The proven result of a position."""

from dataclasses import dataclass
from typing import Literal

Value = Literal["win", "draw", "loss"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """The value for the side to move, and the plies to the end under best play (None for a draw)."""

    value: Value
    plies: int | None

    def __str__(self) -> str:
        if self.plies is None:
            return self.value
        return f"{self.value} in {self.plies} {'ply' if self.plies == 1 else 'plies'}"


@dataclass(frozen=True, slots=True)
class Counted:
    """The value for the side to move under a limit of quiet plies, at a count of 0.

    `plies_to_capture` includes the next capture or placement, or reaches the end in a blockade, with the
    winner hurrying (None for a draw). The value holds for as long as so many plies are left.
    """

    value: Value
    plies_to_capture: int | None
