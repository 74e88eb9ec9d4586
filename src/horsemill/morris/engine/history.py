"""What the search needs to know of a game's past to see its draws coming."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.morris.position import Position

if TYPE_CHECKING:
    from horsemill.morris.game import Game

_NEVER = sys.maxsize >> 1


@dataclass(frozen=True, slots=True)
class History:
    """`recent` runs from the last placement or capture to the present position."""

    recent: tuple[Position, ...]
    repetitions: int = _NEVER
    quiet_limit: int = _NEVER

    @classmethod
    def of(cls, subject: Position | Game) -> History:
        if isinstance(subject, Position):
            return cls((subject,))
        positions = subject.positions
        first = len(positions) - 1
        while first and _material(positions[first - 1]) == _material(positions[first]):
            first -= 1
        return cls(tuple(positions[first:]), subject.repetitions or _NEVER, subject.quiet_plies or _NEVER)

    @property
    def position(self) -> Position:
        return self.recent[-1]

    def quiet_after(self, after: Position) -> int:
        return len(self.recent) if _material(after) == _material(self.position) else 0

    def drawing_positions(self) -> set[Position]:
        """Those that end the game if they occur once more."""
        return {position for position, count in Counter(self.recent).items() if count + 1 >= self.repetitions}


def _material(position: Position) -> tuple[int, int]:
    return (position.white | position.black).bit_count(), position.white_in_hand + position.black_in_hand
