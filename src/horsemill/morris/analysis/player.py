"""An opponent, from beginner to perfect."""

from __future__ import annotations

import random
import time
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.perfect import danger, table_moves, with_traps
from horsemill.morris.analysis.values import MoveValue, check_seconds, merit
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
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

    def choose(self, subject: Game | Position) -> Move:
        """A move for the side to move. Given a game, it heeds the repetitions and the draw rules."""
        position = _current(subject)
        moves = position.legal_moves()
        if not moves:
            raise IllegalMoveError(f"there is no move to choose: the game is over ({position.ending()})")
        if len(moves) == 1:
            return moves[0]
        if self.level in _HANDICAPS:
            return self._blurred(subject, _HANDICAPS[self.level])
        tables = self._analyst.tables_for(position)
        if tables and (move := table_move(subject, tables, seconds=self._seconds, chance=self._random)):
            return move
        return self._analyst.search(subject, self._seconds).moves[0].move

    def _blurred(self, subject: Game | Position, handicap: _Handicap) -> Move:
        engine = self._analyst.engine
        # What earlier searches left in the hash table would let this one see further than it should.
        engine.clear()
        moves = engine.search(subject, seconds=self._seconds, depth=handicap.depth, all_moves=True).moves
        if moves[0].value == "win":
            return moves[0].move
        return max(moves, key=lambda each: each.score + self._random.gauss(0, handicap.noise)).move


def table_move(
    subject: Game | Position,
    tables: Tablebase | None,
    *,
    seconds: float = 1.0,
    chance: random.Random | None = None,
) -> Move | None:
    """The perfect move that gives an opponent most trouble, or None if the tables have none.

    It wins fastest and loses slowest. In a draw it repeats least, and then sets the most traps that it can
    count in `seconds`. `chance` picks among equal moves.
    """
    position = _current(subject)
    if tables is None or position.is_over() or not tables.covers(position):
        return None
    deadline = time.monotonic() + seconds
    moves = table_moves(position, tables)
    if chance:
        chance.shuffle(moves)
    history = _History(subject)
    best = max(moves, key=merit)
    if best.value == "draw":
        return _most_testing(position, moves, history, tables, deadline)
    if best.value == "loss":
        return max(moves, key=lambda each: (history.draws(each.move), merit(each))).move
    wins = [each for each in moves if each.value == "win"]
    # A capture also starts the count of quiet plies afresh.
    return max(
        wins, key=lambda each: (not history.draws(each.move), merit(each), len(each.move.captures))
    ).move


def _most_testing(
    position: Position, moves: list[MoveValue], history: _History, tables: Tablebase, deadline: float
) -> Move:
    staleness = {
        each: (history.draws(each.move), history.occurrences(each.move))
        for each in moves
        if each.value == "draw"
    }
    least = min(staleness.values())
    fresh = [each for each in staleness if staleness[each] == least]
    if len(fresh) == 1:
        return fresh[0].move
    counted = []
    for each in with_traps(position, fresh, tables):
        counted.append(each)
        if time.monotonic() >= deadline:
            break
    return max(counted, key=danger).move


class _History:
    """What a game's past means for its next move."""

    def __init__(self, subject: Game | Position) -> None:
        self._game = subject if isinstance(subject, Game) else Game(subject)
        self._position = self._game.position
        self._seen = Counter(self._game.positions)

    def occurrences(self, move: Move) -> int:
        return self._seen[self._position.play(move)]

    def draws(self, move: Move) -> bool:
        """Whether the move would end the game by repetition or by the count of quiet plies."""
        game = self._game
        if move.captures or move.origin is None or self._position.play(move).is_over():
            return False
        if game.repetitions and self.occurrences(move) + 1 >= game.repetitions:
            return True
        return bool(game.quiet_plies and game.end.quiet_plies + 1 >= game.quiet_plies)


def _current(subject: Game | Position) -> Position:
    return subject.position if isinstance(subject, Game) else subject
