"""An opponent, from beginner to perfect."""

from __future__ import annotations

import random
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.perfect import table_move
from horsemill.morris.analysis.pressing.pressure import Pressure
from horsemill.morris.analysis.values import Subject, check_seconds, standing_of
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.wording import listed, quote

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


@dataclass(frozen=True, slots=True)
class _Handicap:
    """How far a level looks ahead, and the spread of the noise that blurs its scores (1000 is a sure win)."""

    depth: int
    noise: int


_HANDICAPS = {
    "beginner": _Handicap(depth=1, noise=600),
    "casual": _Handicap(depth=2, noise=250),
    "club": _Handicap(depth=4, noise=100),
    "expert": _Handicap(depth=7, noise=25),
}
LEVELS = (*_HANDICAPS, "perfect")


class Player:
    """Chooses moves at one of `LEVELS`, taking at most about `seconds` for each. For one thread at a time.

    Only `perfect` reads the tables. Where none covers the position, it is the engine at full strength.
    """

    def __init__(
        self,
        level: str = "perfect",
        tables: Tablebase | None = None,
        *,
        seconds: float = 1.0,
        seed: int | None = None,
        on_compile: OnCompile = None,
    ) -> None:
        if level not in LEVELS:
            raise InputError(f"unknown level {quote(str(level))}: choose {listed(list(LEVELS))}")
        check_seconds(seconds)
        self.level = level
        self._seconds = seconds
        self._random = random.Random(seed)
        self._analyst = Analyst(tables, on_compile)
        self._pressure = Pressure(self._analyst)

    def choose(self, subject: Subject, stop: threading.Event | None = None) -> Move:
        """A move for the side to move, under the game's draw rules. Set `stop` for an answer at once."""
        standing = standing_of(subject)
        position = standing.position
        moves = position.legal_moves()
        if not moves:
            raise IllegalMoveError(f"there is no move to choose: the game is over ({position.ending()})")
        if len(moves) == 1:
            return moves[0]
        if self.level in _HANDICAPS:
            return self._blurred(standing, _HANDICAPS[self.level], stop)
        tables = self._analyst.tables_for(position)
        self._analyst.stop = stop
        if move := table_move(
            standing, tables, seconds=self._seconds, chance=self._random, stop=stop, pressure=self._pressure
        ):
            return move
        return self._analyst.search(standing, self._seconds).moves[0].move

    def _blurred(self, standing: Standing, handicap: _Handicap, stop: threading.Event | None) -> Move:
        engine = self._analyst.engine
        # What earlier searches left in the hash table would let this one see further than it should.
        engine.clear()
        moves = engine.search(
            standing, seconds=self._seconds, depth=handicap.depth, all_moves=True, stop=stop
        ).moves
        if moves[0].value == "win":
            return moves[0].move
        return max(moves, key=lambda each: each.score + self._random.gauss(0, handicap.noise)).move
