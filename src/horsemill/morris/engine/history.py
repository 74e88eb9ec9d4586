"""What the search needs to know of a game's past to see its draws coming."""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.rules.game import Game

_NEVER = sys.maxsize >> 1


@dataclass(frozen=True, slots=True)
class History:
    """`recent` runs from the last placement or capture to the present position."""

    recent: tuple[Position, ...]
    quiet: int = 0  # A set-up position may bring quiet plies from before `recent`.
    repetitions: int = _NEVER
    quiet_limit: int = _NEVER

    @classmethod
    def of(cls, subject: Position | Game) -> History:
        if isinstance(subject, Position):
            return cls((subject,))
        quiet = subject.end.quiet_plies
        recent = tuple(subject.positions[-1 - quiet :])
        return cls(recent, quiet, subject.repetitions or _NEVER, min(subject.quiet_plies or _NEVER, _NEVER))

    @property
    def position(self) -> Position:
        return self.recent[-1]

    def quiet_after(self, move: Move) -> int:
        return 0 if move.origin is None or move.captures else self.quiet + 1

    def drawing_positions(self) -> set[Position]:
        """Those that end the game if they occur once more."""
        return {position for position, count in Counter(self.recent).items() if count + 1 >= self.repetitions}
