"""Careless games, in which puzzles are looked for."""

import random
from collections.abc import Iterator

from horsemill.morris.analysis.analyst import Analyst, from_search
from horsemill.morris.analysis.lines import best_play
from horsemill.morris.analysis.puzzles.setups import CARELESSNESS
from horsemill.morris.analysis.valuation import value_of
from horsemill.morris.analysis.values import Evaluation, likeliest
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

_SEARCH_NODES = 10_000
_DISTANCE_NODES = 200_000
_PROMISING_SCORE = 600
_LONGEST_GAME = 12


def careless_game(
    standing: Standing, analyst: Analyst, chance: random.Random
) -> Iterator[tuple[Standing, Evaluation]]:
    """The positions of a game with random slips while stones are placed, and best play once it is decided.

    Each is taken as the start of a game, as a puzzle is. A game that is undecided after the placing ends
    there, since a fresh one is a better bet.
    """
    for _ in range(_LONGEST_GAME):
        position = standing.position
        if position.is_over():
            return
        known, move = quick_look(standing, analyst)
        yield standing, known
        if likeliest(known) == "draw":
            if not position.mover_in_hand:
                return
            if chance.random() < CARELESSNESS:
                move = chance.choice(position.legal_moves())
        if move is None and (tables := analyst.tables_for(position)):
            move = next(best_play(standing, tables))
        assert move is not None
        standing = Standing(position.play(move), standing.draws)


def quick_look(
    standing: Standing, analyst: Analyst, nodes: int = _SEARCH_NODES
) -> tuple[Evaluation, Move | None]:
    """What the tables say of an unfinished game, or else a short search, with the move that it chose."""
    if tables := analyst.tables_for(standing.position):
        return value_of(standing, tables), None
    result = analyst.engine.search(standing, nodes=nodes)
    if result.value is None and result.score >= _PROMISING_SCORE:
        result = analyst.engine.search(standing, nodes=5 * nodes)
    if result.value == "win" and result.plies is None:
        # This search ends as soon as the distance is settled.
        result = analyst.engine.search(standing, nodes=_DISTANCE_NODES)
    best = from_search(result.moves[0])
    return Evaluation(result.value, result.plies, best.score), best.move
