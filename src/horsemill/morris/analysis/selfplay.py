"""Careless games, in which puzzles are looked for."""

import random
from collections.abc import Iterator
from itertools import product

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.perfect import best_play
from horsemill.morris.analysis.values import Evaluation
from horsemill.morris.board import FEWEST_STONES, LINES, NEIGHBOURS, POINTS, STONES_EACH, mask_of
from horsemill.morris.move import Move
from horsemill.morris.position import Position
from horsemill.morris.rules import Rules

Stones = tuple[int, int]

_SEARCH_NODES = 10_000
_CARELESSNESS = 0.25
_LONGEST_GAME = 80
#: A game that stays undecided for this long after the placing is given up.
_LONGEST_LULL = 6
_DOUBLE_MILL_STONES = 5

#: The five points of each double mill: a closed line, and two of a line that a stone of it can slide into.
_DOUBLE_MILLS = [
    sorted({*closed, *opened} - {gap})
    for closed, opened in product(LINES, repeat=2)
    if not set(closed) & set(opened)
    for gap in opened
    if NEIGHBOURS[gap] & mask_of(closed)
]


def promising_stones(theme: str | None) -> list[Stones]:
    """The numbers of stones, of the side to move and of the other, with which a theme is likely to arise."""
    counts = range(FEWEST_STONES, STONES_EACH + 1)
    pairs = list(product(counts, counts))
    if theme == "flying":
        return [pair for pair in pairs if min(pair) == FEWEST_STONES and max(pair) <= 7]
    if theme == "double-mill":
        return [(own, other) for own, other in pairs if own >= _DOUBLE_MILL_STONES and other > FEWEST_STONES]
    if theme == "blockade":
        return [(own, other) for own, other in pairs if own >= 6 and other > FEWEST_STONES]
    return [(own, other) for own, other in pairs if abs(own - other) <= 2]


def random_position(stones: Stones, theme: str | None, rules: Rules, chance: random.Random) -> Position:
    """A position of the moving phase, with either colour to move."""
    own_count, other_count = stones
    points = chance.sample(POINTS, len(POINTS))
    if theme == "double-mill" and own_count >= _DOUBLE_MILL_STONES:
        # One stone of the pattern is left to chance, so that the double mill may have to be built first.
        pattern = chance.sample(chance.choice(_DOUBLE_MILLS), _DOUBLE_MILL_STONES - 1)
        points.sort(key=lambda point: point not in pattern)
    own, other = mask_of(points[:own_count]), mask_of(points[own_count : own_count + other_count])
    if chance.random() < 0.5:
        return Position(own, other, True, rules=rules)
    return Position(other, own, False, rules=rules)


def careless_game(
    position: Position, analyst: Analyst, chance: random.Random
) -> Iterator[tuple[Position, Evaluation]]:
    """The positions of a game with random slips until it is decided, and with best play from then on."""
    lull = 0
    for _ in range(_LONGEST_GAME):
        if position.is_over() or lull > _LONGEST_LULL:
            return
        known, move = quick_look(position, analyst)
        yield position, known
        if known.value in (None, "draw"):
            lull += not position.mover_in_hand
            if chance.random() < _CARELESSNESS or position.mover_in_hand == STONES_EACH:
                move = chance.choice(position.legal_moves())
        position = position.play(move)


def quick_look(position: Position, analyst: Analyst, nodes: int = _SEARCH_NODES) -> tuple[Evaluation, Move]:
    """What the tables or a short search prove about an unfinished position, and a good move."""
    if tables := analyst.tables_for(position):
        outcome = tables.probe(position)
        return Evaluation(outcome.value, outcome.plies), next(best_play(position, tables))
    result = analyst.engine.search(position, nodes=nodes)
    return Evaluation(result.value, result.plies), result.moves[0].move
