"""Careless games, in which puzzles are looked for."""

import random
from collections.abc import Iterator
from itertools import product

from horsemill.morris.analysis.analyst import Analyst, from_search
from horsemill.morris.analysis.perfect import best_play, natural_order
from horsemill.morris.analysis.puzzles.wish import DOUBLE_MILL_STONES, Stones
from horsemill.morris.analysis.values import Evaluation, likeliest
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES, mask_of, points_of

FULL = NINE.full
LINES = NINE.lines
MILL_MASKS = NINE.mills
NEIGHBOURS = NINE.neighbours
POINTS = NINE.points
STONES_EACH = CLASSIC.stones

_SEARCH_NODES = 10_000
_DISTANCE_NODES = 200_000
_PROMISING_SCORE = 600
_CARELESSNESS = 0.25
_LONGEST_GAME = 12
_LOOSENESS = 1.5
_OPENING_PLIES = range(15, 18)

#: The five points of each double mill: a closed line, and two of a line that a stone of it can slide into.
_DOUBLE_MILLS = [
    sorted({*closed, *opened} - {gap})
    for closed, opened in product(LINES, repeat=2)
    if not set(closed) & set(opened)
    for gap in opened
    if NEIGHBOURS[gap] & mask_of(closed)
]


def promising_stones(theme: str | None, by_search: bool = False) -> list[Stones]:
    """The numbers of stones, of the side to move and of the other, with which a theme is likely to arise."""
    counts = range(FEWEST_STONES, STONES_EACH + 1)
    pairs = list(product(counts, counts))
    if theme == "flying":
        return [pair for pair in pairs if min(pair) == FEWEST_STONES and max(pair) <= 7]
    if theme == "double-mill" and by_search:
        return [(6, 4)]  # With more stones, a win short enough for the search has many solutions.
    if theme == "double-mill":
        # Five stones are left out: after one capture the other side flies, and can block the double mill.
        return [(6, 4), (6, 5), (7, 5), (7, 6), (8, 6)]
    if theme == "blockade":
        return [(own, other) for own, other in pairs if own >= max(5, other - 1) and other > FEWEST_STONES]
    if theme == "only-defence":
        return [(own, other) for own, other in pairs if other >= max(6, own - 1) and own > FEWEST_STONES] + [
            (3, 3),
            (4, 3),
        ]
    return [(own, other) for own, other in pairs if abs(own - other) <= 2]


def random_position(stones: Stones, theme: str | None, rules: Rules, chance: random.Random) -> Position:
    """A position of the moving phase, with either colour to move."""
    own_count, other_count = stones
    points = chance.sample(POINTS, len(POINTS))
    if theme == "double-mill" and own_count >= DOUBLE_MILL_STONES:
        # One stone of the pattern is left to chance, so that the double mill may have to be built first.
        pattern = chance.sample(chance.choice(_DOUBLE_MILLS), DOUBLE_MILL_STONES - 1)
        points.sort(key=lambda point: point not in pattern)
    if theme == "blockade":
        points = _hemmed_in(points, stones, chance)
    own, other = mask_of(points[:own_count]), mask_of(points[own_count : own_count + other_count])
    if chance.random() < 0.5:
        return Position(own, other, True, rules=rules)
    return Position(other, own, False, rules=rules)


def _hemmed_in(points: list[int], stones: Stones, chance: random.Random) -> list[int]:
    """Points for the side to move and then for the other, whose stones huddle and are nearly surrounded."""
    own_count, other_count = stones
    huddle = [points.pop() for _ in range(1 + other_count // 4)]
    while len(huddle) < other_count:
        huddle.append(
            min(
                points, key=lambda point: (NEIGHBOURS[point] & ~mask_of(huddle)).bit_count() + chance.random()
            )
        )
        points.remove(huddle[-1])
    points.sort(key=lambda point: not NEIGHBOURS[point] & mask_of(huddle) or chance.random() < _CARELESSNESS)
    return points[:own_count] + huddle


def cramped_opening(rules: Rules, chance: random.Random) -> Position:
    """A position late in the placing, in which one side has crowded its own stones."""
    position, cramped = Position.start(rules), chance.choice(["white", "black"])
    for _ in range(chance.choice(_OPENING_PLIES)):
        moves = position.legal_moves()
        chance.shuffle(moves)
        moves = natural_order(position, moves)
        if position.turn == cramped and not position.threats() and chance.random() > _CARELESSNESS:
            blocks = {each.gap for each in position.open_mills("black" if cramped == "white" else "white")}
            moves = [move for move in moves if move.target in blocks] or moves[::-1]
        position = position.play(chance.choice(moves[:2]))
    return position


def sealed_opening(rules: Rules, chance: random.Random) -> Position:
    """The last placements of a game without mills, in which the side to move has nearly shut the other in.

    Such a win is short enough for a search to prove. For it to hang on one point, the way out must lead to a
    mill, and the solver must have no mill to close.
    """
    while True:
        own, other = _sealed(chance)
        own ^= 1 << chance.choice(points_of(own))
        if is_white := chance.random() < 0.5:
            other ^= 1 << chance.choice(points_of(other))
        empty = FULL & ~(own | other)
        has_mill = any(mill in (mill & own, mill & other) for mill in MILL_MASKS)
        if _gaps(other) & empty and not _gaps(own) & empty and not has_mill:
            return (
                Position(own, other, True, 1, 1, rules)
                if is_white
                else Position(other, own, False, 0, 1, rules)
            )


def _sealed(chance: random.Random) -> tuple[int, int]:
    """All the stones of a side that hems the other in, and of that other."""
    own = other = reach = 0
    for _ in range(STONES_EACH):
        empty = FULL & ~(own | other)
        exits = {
            point: ((reach | NEIGHBOURS[point]) & empty & ~(1 << point)).bit_count()
            for point in points_of(empty & ~_gaps(other) or empty)
        }
        point = min(exits, key=lambda each: exits[each] + _LOOSENESS * chance.random())
        other, reach, empty = other | 1 << point, reach | NEIGHBOURS[point], empty ^ 1 << point
        quiet = empty & ~_gaps(own) or empty
        own |= 1 << chance.choice(points_of(quiet & reach or quiet))
    return own, other


def _gaps(stones: int) -> int:
    """The points on which one more stone would close a mill."""
    return sum({mill & ~stones for mill in MILL_MASKS if (mill & stones).bit_count() == 2})


def nudged(position: Position, chance: random.Random) -> Position:
    """The position with one stone, of either side, put on another point."""
    stones = position.white | position.black
    origin, target = (1 << chance.choice(points_of(each)) for each in (stones, FULL & ~stones))
    if position.white & origin:
        return position.replace(white=position.white ^ origin ^ target)
    return position.replace(black=position.black ^ origin ^ target)


def careless_game(
    position: Position, analyst: Analyst, chance: random.Random
) -> Iterator[tuple[Position, Evaluation]]:
    """The positions of a game with random slips while stones are placed, and best play once it is decided.

    A game that is undecided after the placing ends there, since a fresh one is a better bet.
    """
    for _ in range(_LONGEST_GAME):
        if position.is_over():
            return
        known, move = quick_look(position, analyst)
        yield position, known
        if likeliest(known) == "draw":
            if not position.mover_in_hand:
                return
            if chance.random() < _CARELESSNESS:
                move = chance.choice(position.legal_moves())
        if move is None and (tables := analyst.tables_for(position)):
            move = next(best_play(position, tables))
        assert move is not None
        position = position.play(move)


def quick_look(
    position: Position, analyst: Analyst, nodes: int = _SEARCH_NODES
) -> tuple[Evaluation, Move | None]:
    """What the tables say of an unfinished position, or else a short search, with the move that it chose."""
    if tables := analyst.tables_for(position):
        outcome = tables.probe(position)
        return Evaluation(outcome.value, outcome.plies), None
    result = analyst.engine.search(position, nodes=nodes)
    if result.value is None and result.score >= _PROMISING_SCORE:
        result = analyst.engine.search(position, nodes=5 * nodes)
    if result.value == "win" and result.plies is None:
        # This search ends as soon as the distance is settled.
        result = analyst.engine.search(position, nodes=_DISTANCE_NODES)
    best = from_search(result.moves[0])
    return Evaluation(result.value, result.plies, best.score), best.move
