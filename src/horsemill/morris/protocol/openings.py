"""Varied openings that give neither side a won game."""

import random
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from horsemill.morris.analysis.analyst import OnCompile
from horsemill.morris.engine import Engine
from horsemill.morris.engine.results import SURE_WIN
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_DEPTH = 5
_MARGIN = SURE_WIN // 6
_TRIES = 20


def openings(
    rules: Rules, plies: int, tables: "Tablebase | None", seed: int, on_compile: OnCompile = None
) -> Iterator[Game]:
    """Games of random moves that keep the value, by the tables or else by estimate.

    No two end in symmetric positions until new ones get hard to find.
    """
    chance = random.Random(seed)
    engine = cache(lambda: Engine(on_compile))

    def sound_moves(position: Position) -> list[Move]:
        if tables and tables.covers(position):
            value = tables.probe(position).value
            return [move for move, outcome in tables.probe_moves(position).items() if outcome.value == value]
        scored = engine().search(position, depth=_DEPTH, all_moves=True).moves
        fairest = min(abs(each.score) for each in scored)
        return [each.move for each in scored if abs(each.score) <= fairest + _MARGIN]

    seen: set[Position] = set()
    while True:
        for _ in range(_TRIES):
            game = Game(rules=rules)
            while len(game.moves) < plies and not game.is_over():
                game.push(chance.choice(sound_moves(game.position)))
            if game.position.canonical() not in seen:
                break
        seen.add(game.position.canonical())
        yield game
