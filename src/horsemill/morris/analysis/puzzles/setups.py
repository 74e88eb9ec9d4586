"""Random positions, each kind bent toward a theme of puzzle."""

import random
from functools import cache
from itertools import product

from horsemill.morris.analysis.instinct import natural_order
from horsemill.morris.analysis.puzzles.wish import DOUBLE_MILL_STONES, Stones
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import FEWEST_STONES, mask_of, points_of

CARELESSNESS = 0.25
_LOOSENESS = 1.5
#: An opening stops with at most so many stones still in the hands.
_LAST_PLACEMENTS = 3
_SEALING_TRIES = 2_000
_FEW_EMPTY_POINTS = 3


@cache
def _double_mills(board: Board) -> list[list[int]]:
    """The five points of each: a closed line, and two of a line that a stone of it can slide into."""
    return [
        sorted({*closed, *opened} - {gap})
        for closed, opened in product(board.lines, repeat=2)
        if not set(closed) & set(opened)
        for gap in opened
        if board.neighbours[gap] & mask_of(closed)
    ]


def _is_airy(board: Board) -> bool:
    """With diagonals a short win has many solutions, unless the board is nearly empty or nearly full."""
    return any(len(mills) > 2 for mills in board.mills_through)


def mixed_themes(rules: Rules, by_search: bool = False) -> list[str | None]:
    """The themes toward which positions are bent when any puzzle will do."""
    if not by_search:
        return [None, "blockade", "double-mill", "only-defence"]
    return [None, "blockade"] if _is_airy(rules.board) else [None, "blockade", "double-mill"]


def promising_stones(theme: str | None, rules: Rules, by_search: bool = False) -> list[Stones]:
    """The numbers of stones, of the side to move and of the other, with which a theme is likely to arise."""
    counts = range(FEWEST_STONES, rules.stones + 1)
    pairs = [pair for pair in product(counts, counts) if sum(pair) < len(rules.board.points)]
    if by_search and _is_airy(rules.board) and theme in (None, "blockade", "flying"):
        crowded = len(rules.board.points) - _FEW_EMPTY_POINTS
        small = [pair for pair in pairs if sum(pair) <= 2 * FEWEST_STONES + 1 and theme != "blockade"]
        if tight := small + [pair for pair in pairs if sum(pair) >= crowded and theme != "flying"]:
            return tight
    return [pair for pair in pairs if _is_promising(theme, *pair, by_search)] or pairs[-1:]


def _is_promising(theme: str | None, own: int, other: int, by_search: bool) -> bool:
    if theme == "flying":
        return min(own, other) == FEWEST_STONES and max(own, other) <= 7
    if theme == "double-mill" and by_search:
        return (own, other) == (6, 4)  # With more stones, a win short enough to prove has many solutions.
    if theme == "double-mill":
        # Five stones are left out: after one capture the other side flies, and can block the double mill.
        return (own, other) in ((6, 4), (6, 5), (7, 5), (7, 6), (8, 6))
    if theme == "blockade":
        return own >= max(5, other - 1) and other > FEWEST_STONES
    if theme == "only-defence":
        return (other >= max(6, own - 1) and own > FEWEST_STONES) or (own, other) in ((3, 3), (4, 3))
    return abs(own - other) <= 2


def random_position(stones: Stones, theme: str | None, rules: Rules, chance: random.Random) -> Position:
    """A position of the moving phase, with either colour to move."""
    own_count, other_count = stones
    board = rules.board
    points = chance.sample(board.points, len(board.points))
    if theme == "double-mill" and own_count >= DOUBLE_MILL_STONES and _double_mills(board):
        # One stone of the pattern is left to chance, so that the double mill may have to be built first.
        pattern = chance.sample(chance.choice(_double_mills(board)), DOUBLE_MILL_STONES - 1)
        points.sort(key=lambda point: point not in pattern)
    if theme == "blockade":
        points = _hemmed_in(board, points, stones, chance)
    own, other = mask_of(points[:own_count]), mask_of(points[own_count : own_count + other_count])
    if chance.random() < 0.5:
        return Position(own, other, True, rules=rules)
    return Position(other, own, False, rules=rules)


def _hemmed_in(board: Board, points: list[int], stones: Stones, chance: random.Random) -> list[int]:
    """Points for the side to move and then for the other, whose stones huddle and are nearly surrounded."""
    own_count, other_count = stones
    huddle = [points.pop() for _ in range(1 + other_count // 4)]
    while len(huddle) < other_count:
        huddle.append(
            min(
                points,
                key=lambda point: (board.neighbours[point] & ~mask_of(huddle)).bit_count() + chance.random(),
            )
        )
        points.remove(huddle[-1])
    points.sort(
        key=lambda point: not board.neighbours[point] & mask_of(huddle) or chance.random() < CARELESSNESS
    )
    return points[:own_count] + huddle


def cramped_opening(rules: Rules, chance: random.Random) -> Position:
    """A position late in the placing, in which one side has crowded its own stones."""
    position, cramped = Position.start(rules), chance.choice(["white", "black"])
    for _ in range(2 * rules.stones - chance.randint(1, _LAST_PLACEMENTS)):
        if not (moves := [move for move in position.legal_moves() if move.origin is None]):
            break
        chance.shuffle(moves)
        moves = natural_order(position, moves)
        if position.turn == cramped and not position.threats() and chance.random() > CARELESSNESS:
            blocks = {each.gap for each in position.open_mills("black" if cramped == "white" else "white")}
            moves = [move for move in moves if move.target in blocks] or moves[::-1]
        position = position.play(chance.choice(moves[:2]))
    return position


def sealed_opening(rules: Rules, chance: random.Random) -> Position:
    """The last placements of a game without mills, in which the side to move has nearly shut the other in.

    Such a win is short enough for a search to prove. For it to hang on one point, the way out must lead to a
    mill, and the solver must have no mill to close. Rules that allow no such thing get a cramped opening.
    """
    board = rules.board
    if rules.fills_board:
        return cramped_opening(rules, chance)
    for _ in range(_SEALING_TRIES):
        own, other = _sealed(rules, chance)
        own ^= 1 << chance.choice(points_of(own))
        if is_white := chance.random() < 0.5:
            other ^= 1 << chance.choice(points_of(other))
        empty = board.full & ~(own | other)
        has_mill = any(mill in (mill & own, mill & other) for mill in board.mills)
        if board.completing(other) & empty and not board.completing(own) & empty and not has_mill:
            return (
                Position(own, other, True, 1, 1, rules)
                if is_white
                else Position(other, own, False, 0, 1, rules)
            )
    return cramped_opening(rules, chance)


def _sealed(rules: Rules, chance: random.Random) -> tuple[int, int]:
    """All the stones of a side that hems the other in, and of that other."""
    board = rules.board
    own = other = reach = 0
    for _ in range(rules.stones):
        empty = board.full & ~(own | other)
        exits = {
            point: ((reach | board.neighbours[point]) & empty & ~(1 << point)).bit_count()
            for point in points_of(empty & ~board.completing(other) or empty)
        }
        point = min(exits, key=lambda each: exits[each] + _LOOSENESS * chance.random())
        other, reach, empty = other | 1 << point, reach | board.neighbours[point], empty ^ 1 << point
        quiet = empty & ~board.completing(own) or empty
        own |= 1 << chance.choice(points_of(quiet & reach or quiet))
    return own, other


def nudged(position: Position, chance: random.Random) -> Position:
    """The position with one stone, of either side, put on another point."""
    stones = position.white | position.black
    origin, target = (1 << chance.choice(points_of(each)) for each in (stones, position.board.full & ~stones))
    if position.white & origin:
        return position.replace(white=position.white ^ origin ^ target)
    return position.replace(black=position.black ^ origin ^ target)
