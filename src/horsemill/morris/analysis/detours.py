"""Whether a win of the tables can still be forced under a game's draw rules.

A position is *spent* if one more visit draws. A winner who makes progress visits no position twice, so the
game is won just if it can be won with every spent position taken for a draw. Most wins need no search: the
tables give a number of plies that falls with every move, it fits into the count, and no spent position lies
on the way. Elsewhere the search goes on until each of its lines has reached such a win.
"""

from __future__ import annotations

import math
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from horsemill.morris.analysis.values import shifted
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.outcome import Outcome
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import points_of
from horsemill.morris.rules.turns import flies

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

NEVER = math.inf
#: A search looks this far for a capture, however high the limit is.
_HORIZON = 250
_DEEPEST_CALL = 500
#: Without the table for its limit, a search through more of the count than this seldom ends, and gets little.
_SHORT_COUNT, _BLIND_SHARE = 10, 32
#: A probe with stones in hand may have to look ahead, and costs about as much as so many others.
_PLACING_EFFORT = 20


class _GivenUp(Exception):
    pass


@dataclass(slots=True, eq=False)
class Node:
    """A position that one side wins in `plies` if there are no draw rules.

    With them, the winner needs from `least` to `most` plies for the next capture, placement or blockade that
    still wins. Ending the game in `plies` is known to succeed with `enough` plies left of the count, and to
    fail with `too_few`. All four hold while the positions in `spent` are the spent ones.
    """

    position: Position
    plies: int
    mover_wins: bool
    least: float = 1
    most: float = NEVER
    enough: float = NEVER
    too_few: float = 0
    spent: frozenset[Position] = frozenset()
    is_looked_up: bool = False
    #: What the tables under each limit say of the plies to the next capture.
    counted: dict[int, int | None] | None = None
    #: Each move that keeps the win, as whether it is quiet and where it leads.
    moves: list[tuple[bool, Node]] | None = None


def spent_positions(standing: Standing) -> frozenset[Position]:
    repetitions = standing.draws.repetitions
    if repetitions is None:
        return frozenset()
    visits = Counter((*standing.earlier, standing.position))
    return frozenset(position for position, count in visits.items() if count + 1 >= repetitions)


def tightest_limit(draws: DrawRules) -> float:
    """The lowest count that draws at any time in a game."""
    return min(draws.quiet_plies or NEVER, draws.ending_quiet_plies or NEVER)


class Detours:
    """The search, for one set of draw rules. `effort` is a number of probes.

    What it learns is kept from one ply of a game to the next, as far as it still holds.
    """

    def __init__(self, tables: Tablebase, draws: DrawRules, stop: threading.Event | None) -> None:
        self.draws = draws
        self._tables = tables
        self._tightest = tightest_limit(draws)
        self._stop = stop
        self._effort = 0
        self._spent: frozenset[Position] = frozenset()
        self._nodes: dict[Position, Node] = {}
        self._limits: dict[tuple[int, ...], set[int]] = {}
        self._obstacles: dict[int | None, list[tuple[Position, bool, int]]] = {}

    def avoid(self, spent: frozenset[Position]) -> None:
        """Answer the next questions for a game in which these positions are spent."""
        if spent != self._spent:
            self._spent, self._obstacles = spent, {}

    def root(self, position: Position, outcome: Outcome) -> Node:
        """The position on the board, which is no draw yet even if it is spent."""
        if position not in self._spent:
            return self.node(position, outcome)
        node = _fresh(position, outcome)
        self._take_in_distance(node)
        return node

    def node(self, position: Position, outcome: Outcome) -> Node:
        """A position that is still to come, with its outcome in the tables, which is no draw."""
        if (node := self._nodes.get(position)) is None:
            node = self._nodes[position] = _fresh(position, outcome)
            self._update(node)
        elif node.spent is not self._spent:
            self._update(node)
        return node

    def limit(self, position: Position) -> float:
        return self.draws.limit(position) or NEVER

    def keeps_distance(self, node: Node, left: float, effort: int) -> bool:
        """Whether it is proven that the game can be won in `node.plies`, with so much `left` of the count."""
        self._effort = effort
        with suppress(_GivenUp):
            return self._ends_on_time(node, left, 0)
        return False

    def is_won(self, node: Node, left: float, effort: int) -> bool | None:
        """None if that much effort cannot tell."""
        is_blind = _SHORT_COUNT < left < node.plies and self.limit(node.position) not in self._nearest_limits(
            node.position
        )
        self._effort = effort // _BLIND_SHARE if is_blind else effort
        with suppress(_GivenUp):
            self._wins(node, min(left, _HORIZON), 0)
        if _fits(node.most, left):
            return True
        return None if _fits(node.least, left) else False

    def plies_to_capture(self, node: Node, effort: int) -> int | None:
        """The exact number for a position that is won, if that much effort finds it."""
        self._effort = effort
        with suppress(_GivenUp):
            while node.least < min(node.most, _HORIZON):
                self._wins(node, bound := node.least, 0)
                if node.least == bound:
                    break
        return int(node.most) if node.least == node.most < NEVER else None

    def _update(self, node: Node) -> None:
        """A win stands if fewer positions are spent than when it was proven, and a failure if more are."""
        if not self._spent <= node.spent:
            node.most = node.enough = NEVER
        if not self._spent >= node.spent:
            node.least, node.too_few = 1, 0
        node.spent, node.is_looked_up = self._spent, False
        if node.position in self._spent:
            node.least = node.most = node.enough = node.too_few = NEVER
        else:
            self._take_in_distance(node)

    def _take_in_distance(self, node: Node) -> None:
        if node.plies == 0:
            node.least = node.most = node.enough = 0
        elif node.enough > node.plies <= self._tightest and self._is_clear(node, node.plies, None):
            node.most, node.enough = min(node.most, node.plies), node.plies

    def _ends_on_time(self, node: Node, left: float, depth: int) -> bool:
        if _fits(node.enough, left):
            return True
        if left <= node.too_few:
            return False
        self._look_up(node)
        if not _fits(node.least, left):
            return False
        succeeds = not node.mover_wins
        for is_quiet, after in self._moves(node, depth):
            if node.mover_wins and after.plies >= node.plies:
                continue
            later = left - 1 if is_quiet else self.limit(after.position)
            if self._ends_on_time(after, later, depth + 1) == node.mover_wins:
                succeeds = node.mover_wins
                break
        if succeeds:
            node.enough = min(left, node.plies)
            node.most = min(node.most, node.enough)
        else:
            node.too_few = left
        return succeeds

    def _wins(self, node: Node, left: float, depth: int) -> bool:
        if node.most > left >= node.least:
            self._look_up(node)
        if not node.most > left >= node.least:
            return node.most <= left
        moves = self._moves(node, depth)
        for _, after in moves:
            if after.most >= left:
                self._look_up(after)
        pick = min if node.mover_wins else max
        for is_quiet, after in sorted(moves, key=self._promise, reverse=not node.mover_wins):
            later = left - 1 if is_quiet else min(self.limit(after.position), _HORIZON)
            if self._wins(after, later, depth + 1) == node.mover_wins:
                break
        node.least = max(node.least, pick(self._cost(quiet, after, after.least) for quiet, after in moves))
        node.most = min(node.most, pick(self._cost(quiet, after, after.most) for quiet, after in moves))
        return node.most <= left

    def _cost(self, is_quiet: bool, after: Node, plies: float) -> float:
        """What a move takes of the count, if the position after it takes so many plies."""
        if is_quiet:
            return 1 + plies
        return 1 if _fits(plies, self.limit(after.position)) else NEVER

    def _promise(self, move: tuple[bool, Node]) -> tuple[float, float, int]:
        is_quiet, after = move
        return self._cost(is_quiet, after, after.least), self._cost(is_quiet, after, after.most), after.plies

    def _moves(self, node: Node, depth: int) -> list[tuple[bool, Node]]:
        self._effort -= 1
        if self._effort < 0 or depth > _DEEPEST_CALL or (self._stop and self._stop.is_set()):
            raise _GivenUp
        if node.moves is None:
            position = node.position
            outcomes = self._tables.probe_moves(position)
            self._effort -= len(outcomes) * (_PLACING_EFFORT if position.other_in_hand else 1)
            node.moves = [
                (move.quiet, self.node(position.play(move), shifted(outcome, -1)))
                for move, outcome in outcomes.items()
                if outcome.value == "win" or not node.mover_wins
            ]
        for _, after in node.moves:
            if after.spent is not self._spent:
                self._update(after)
        return node.moves

    def _look_up(self, node: Node) -> None:
        """Take in the tables under a count. One for another limit is a bound: more time never hurts."""
        if node.is_looked_up or node.least == node.most or self._tightest == NEVER:
            return
        node.is_looked_up = True
        position, now, tightest = node.position, self.limit(node.position), self._tightest
        for limit in self._nearest_limits(position):
            if limit not in (counted := node.counted or {}):
                node.counted = counted = counted | {
                    limit: self._tables.probe_counted(position, limit).plies_to_capture
                }
            plies = counted[limit]
            if limit >= now:
                node.least = max(node.least, plies or NEVER)
            if limit <= tightest and plies and plies < node.most and self._is_clear(node, plies, limit):
                node.most = min(node.most, plies)

    def _nearest_limits(self, position: Position) -> set[int]:
        """Of the limits with a table here, the nearest on either side of the game's own."""
        key = (*_material(position), position.white_to_move)
        if key not in self._limits:
            tightest, now = self._tightest, self.limit(position)
            if tightest == now and self._tables.covers(position, int(now)):
                self._limits[key] = {int(now)}
            else:
                built = [each for each in self._tables.limits() if self._tables.covers(position, each)]
                lower, higher = (
                    [each for each in built if each <= tightest],
                    [each for each in built if each >= now],
                )
                self._limits[key] = {*lower[-1:], *higher[:1]}
        return self._limits[key]

    def _is_clear(self, node: Node, plies: int, limit: int | None) -> bool:
        """Whether play that lowers the number of this table with every ply can meet no spent position."""
        position = node.position
        if not self._spent or _material(position) != _material(next(iter(self._spent))):
            return True
        if limit not in self._obstacles:
            self._obstacles[limit] = [each for spent in self._spent if (each := self._obstacle(spent, limit))]
        white_wins = node.mover_wins == position.white_to_move
        return not any(
            theirs < plies and winner == white_wins and plies - theirs >= _fewest_plies(position, spent)
            for spent, winner, theirs in self._obstacles[limit]
        )

    def _obstacle(self, spent: Position, limit: int | None) -> tuple[Position, bool, int] | None:
        """The position, whether White wins it, and its number in the table, unless it is drawn anyway."""
        if limit is None:
            outcome = self._tables.probe(spent)
            value, plies = outcome.value, outcome.plies
        else:
            counted = self._tables.probe_counted(spent, limit)
            value, plies = counted.value, counted.plies_to_capture
        return None if plies is None else (spent, (value == "win") == spent.white_to_move, plies)


def _fresh(position: Position, outcome: Outcome) -> Node:
    assert outcome.plies is not None
    return Node(position, outcome.plies, outcome.value == "win")


def _fits(plies: float, left: float) -> bool:
    return plies <= left and plies < NEVER


def _material(position: Position) -> tuple[int, ...]:
    return (
        position.white.bit_count(),
        position.black.bit_count(),
        position.white_in_hand,
        position.black_in_hand,
    )


def _fewest_plies(start: Position, goal: Position) -> int:
    """No line of quiet moves from one position to the other is shorter."""
    own, other = (goal.mover, goal.other) if start.turn == goal.turn else (goal.other, goal.mover)
    first = _fewest_steps(start, start.mover, start.mover_in_hand, own)
    second = _fewest_steps(start, start.other, start.other_in_hand, other)
    return max(2 * first - 1, 2 * second)


def _fewest_steps(position: Position, stones: int, in_hand: int, goal: int) -> int:
    if flies(stones, in_hand, position.rules):
        return (stones & ~goal).bit_count()
    return sum((stones & ~near).bit_count() for near in _surroundings(position.board, goal))


@lru_cache(maxsize=1024)
def _surroundings(board: Board, points: int) -> tuple[int, ...]:
    """The points, then with all that are one slide away, and so on for as long as they grow."""
    wider = points
    for point in points_of(points):
        wider |= board.neighbours[point]
    return () if wider == points else (points, *_surroundings(board, wider))
