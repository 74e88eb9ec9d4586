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
