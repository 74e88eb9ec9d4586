"""The move of the level `perfect`, where the tables cover the position."""

from __future__ import annotations

import random
import threading
import time
from typing import TYPE_CHECKING

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.pressing.pressure import Pressure
from horsemill.morris.analysis.valuation import EFFORT, Valuation
from horsemill.morris.analysis.values import Subject, standing_of
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

#: A win that was announced must be found again on each later move, so this is far more than a hint gets.
_EFFORT = 10 * EFFORT


def table_move(
    subject: Subject,
    tables: Tablebase | None,
    *,
    seconds: float = 1.0,
    chance: random.Random | None = None,
    stop: threading.Event | None = None,
    pressure: Pressure | None = None,
) -> Move | None:
    """The perfect move that gives an opponent most trouble, or None if the tables have none.

    It wins fastest and loses slowest, under the game's draw rules, and in a draw presses for up to `seconds`.
    `chance` picks among equal moves. A `pressure` that is kept from move to move saves work.
    """
    standing = standing_of(subject)
    if tables is None or standing.position.is_over() or not tables.covers(standing.position):
        return None
    deadline = time.monotonic() + seconds
    moves = Valuation(standing, tables, effort=_EFFORT, stop=stop).moves()
    best = moves[0]
    if best.value != "draw" and best.plies is None:
        return best.move
    equals = [each for each in moves if (each.value, each.plies) == (best.value, best.plies)]
    if chance:
        chance.shuffle(equals)
    if best.value == "draw":
        pressure = pressure or Pressure(Analyst(tables, stop=stop))
        fresh = _freshest(standing, [each.move for each in equals])
        return pressure.hardest(standing, fresh, deadline - time.monotonic())
    return max(equals, key=lambda each: len(each.move.captures)).move


def _freshest(standing: Standing, moves: list[Move]) -> list[Move]:
    """Those that keep the game going and repeat least, since a game that is over holds no more traps."""
    afters = {move: standing.play(move) for move in moves}
    staleness = {move: (after.is_over(), after.occurrences()) for move, after in afters.items()}
    least = min(staleness.values())
    return [move for move in moves if staleness[move] == least]
