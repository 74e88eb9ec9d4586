"""The move of the level `perfect`, where the tables cover the position."""

from __future__ import annotations

import random
import threading
import time
from typing import TYPE_CHECKING

from horsemill.morris.analysis.traps import danger, with_traps
from horsemill.morris.analysis.valuation import EFFORT, Valuation
from horsemill.morris.analysis.values import MoveValue, Subject, standing_of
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
) -> Move | None:
    """The perfect move that gives an opponent most trouble, or None if the tables have none.

    It wins fastest and loses slowest, under the game's draw rules. `chance` picks among equal moves.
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
        return _most_testing(standing, equals, tables, deadline)
    return max(equals, key=lambda each: len(each.move.captures)).move


def _most_testing(standing: Standing, draws: list[MoveValue], tables: Tablebase, deadline: float) -> Move:
    """The drawing move that repeats least, and then sets the most traps that there is time to count."""
    afters = {each: standing.play(each.move) for each in draws}
    staleness = {each: (after.is_over(), after.occurrences()) for each, after in afters.items()}
    least = min(staleness.values())
    fresh = [each for each in draws if staleness[each] == least]
    if len(fresh) == 1:
        return fresh[0].move
    counted = []
    for each in with_traps(standing, fresh, tables):
        counted.append(each)
        if time.monotonic() >= deadline:
            break
    return max(counted, key=danger).move
