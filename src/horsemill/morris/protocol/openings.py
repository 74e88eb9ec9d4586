"""Varied openings that keep the value of the start."""

import random
from collections.abc import Iterator
from functools import cache

from horsemill.morris.analysis.analyst import OnCompile
from horsemill.morris.analysis.valuation import move_values
from horsemill.morris.engine import Engine
from horsemill.morris.engine.results import SURE_WIN
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables import Tablebase

_DEPTH = 5
_MARGIN = SURE_WIN // 6
_TRIES = 20


def openings(
    rules: Rules,
    plies: int,
    tables: Tablebase | None,
    seed: int,
    on_compile: OnCompile = None,
    draws: DrawRules | None = None,
) -> Iterator[Game]:
    """Unfinished games of random moves that keep the value by the tables, or else seem most even.

    No two end in symmetric positions until new ones get hard to find.
    """
    chance = random.Random(seed)
    engine = cache(lambda: Engine(on_compile))

    def sound_moves(standing: Standing) -> list[Move]:
        if tables and tables.covers(standing.position):
            known = move_values(standing, tables)
            return [each.move for each in known if each.value == known[0].value]
        scored = engine().search(standing, depth=_DEPTH, all_moves=True).moves
        fairest = min(abs(each.score) for each in scored)
        return [each.move for each in scored if abs(each.score) <= fairest + _MARGIN]

    seen: set[Position] = set()
    while True:
        for _ in range(_TRIES):
            game = Game(rules=rules)
            game.draws = draws or DrawRules()
            while len(game.moves) < plies:
                game.push(chance.choice(sound_moves(game.standing())))
                if game.is_over():
                    game.pop()
                    break
            if game.position.canonical() not in seen:
                break
        seen.add(game.position.canonical())
        yield game
