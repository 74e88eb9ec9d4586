"""The first thing in a line that a player can see to be damage, found by the plain rules.

The *attacker* is the side that moves first in the line, and the *defender* the other.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from horsemill.morris.analysis.reasons.refutation import Pattern
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import FEWEST_STONES

#: Damage that comes later than this many plies is deep.
SIGHT = 12
#: A blockade or a run of threats can be followed further, since the defender has next to no choice.
FAR_SIGHT = 24
_FEW_STEPS = 4
_RUN_OF_THREATS = 3


@dataclass(frozen=True, slots=True)
class Blow:
    """What the attacker has done after `plies`.

    `counts` are the defender's and the attacker's steps if `cramped`. For a run of `threats` they are its
    length, and the plies up to the first.
    """

    pattern: Pattern
    plies: int
    points: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()


class Line:
    """A move of best play costs probes or a search, so each is asked for only when it is looked at."""

    def __init__(self, start: Position, moves: Iterable[Move]) -> None:
        self.moves: list[Move] = []
        self.positions = [start]
        self._rest = islice(moves, FAR_SIGHT)

    def has(self, plies: int) -> bool:
        for move in islice(self._rest, max(0, plies - len(self.moves))):
            self.moves.append(move)
            self.positions.append(self.positions[-1].play(move))
        return len(self.moves) >= plies

    def first(self, plies: int) -> tuple[Move, ...]:
        self.has(plies)
        return tuple(self.moves[:plies])

    def first_blow(self, behind: int = 0, since: int = 0) -> Blow | None:
        """A stone won or a blockade. The attacker must first win back the stones that it is `behind`.

        No capture before the ply `since` is a blow.
        """
        for ply in range(0, FAR_SIGHT, 2):
            if not self.has(ply + 1):
                break
            if self._is_blockade(ply + 1):
                return Blow("blocked", ply + 1)
            if ply >= SIGHT:
                if any(move.captures for move in self.moves) or not is_cramped(self.positions[ply + 1]):
                    break
            elif ply >= since and self.moves[ply].captures:
                if swing := self._double_mill(ply):
                    return swing
                if self._gain(ply + 2) > behind or self.positions[ply + 1].is_over():
                    return self._won_stone(ply)
        return None

    def squeezes(self) -> Iterator[Blow]:
        """Each turn at which the defender has few steps and the attacker twice as many, as on the next."""
        for ply in range(1, SIGHT + 2, 2):
            if all(self.has(turn) and is_cramped(self.positions[turn]) for turn in (ply, ply + 2)):
                yield Blow("cramped", ply, counts=room(self.positions[ply]))

    def run_of_threats(self) -> Blow | None:
        """From its first or second move on, the attacker threatens a mill with every move, and it is met.

        The run ends on the attacker's move if that makes two threats.
        """
        for first in (0, 2):
            end = first
            while self.has(end + 2) and self._is_parried(end):
                end += 2
            if (length := (end - first) // 2) >= _RUN_OF_THREATS:
                forks = self.has(end + 1) and len(threatened_points(self.positions[end + 1])) > 1
                return Blow("threats", end + forks, (self.moves[first + 1].target,), (length, first + 1))
        return None

    def _is_parried(self, ply: int) -> bool:
        answer = self.moves[ply + 1]
        return threatened_points(self.positions[ply + 1]) == [answer.target] and not answer.captures

    def _gain(self, plies: int) -> int:
        return sum(len(move.captures) * (-1) ** ply for ply, move in enumerate(self.first(plies)))

    def _is_blockade(self, plies: int) -> bool:
        end = self.positions[plies]
        return end.winner() is not None and end.fewest_stones() >= FEWEST_STONES

    def _double_mill(self, ply: int) -> Blow | None:
        """The capture at `ply` is a swing from one mill into another, or the attacker's next move is."""
        for swing, move in list(enumerate(self.first(ply + 3)))[ply::2]:
            if move.origin is not None and move.step in swings(self.positions[swing]):
                return Blow("double-mill", swing + 1, (move.origin, move.target))
        return None

    def _won_stone(self, ply: int) -> Blow:
        """Why the defender did not stop the mill at `ply`."""
        gap = self.moves[ply].target
        if ply == 0:
            return Blow("open-mill", 1, (gap,))
        defender = self.positions[ply - 1]
        threats = threatened_points(defender)
        # Otherwise the mill could have been stopped, but only at a higher price.
        if all(defender.play(move).threats() for move in defender.legal_moves()):
            if len(threats) > 1 and gap in threats:
                return Blow("two-open-mills", ply + 1, tuple(threats))
            if threats == [gap] and all(step.target != gap for step in defender.legal_steps()):
                return Blow("unstoppable-mill", ply + 1, (gap,))
            if not threats and self.moves[ply - 1].origin == gap:
                return Blow("zugzwang", ply + 1, (gap,))
        return Blow("lost-stone", ply + 1, (gap,))


def swings(position: Position) -> list[Move]:
    """The slides of the side to move from one mill into another."""
    return [each.move for each in position.double_mills()]


def threatened_points(position: Position) -> list[int]:
    """Where the side that has just moved could close a mill, if it moved again."""
    return sorted({step.target for step in _passed(position).threats()})


def room(position: Position) -> tuple[int, int]:
    """How many steps the side to move has, and how many the other would have."""
    return len(position.legal_steps()), len(_passed(position).legal_steps())


def is_cramped(position: Position) -> bool:
    if position.mover_in_hand or position.other_in_hand:
        return False
    own, other = room(position)
    # A side that flies always has far more steps, and is the weaker for all that.
    return 0 < own <= _FEW_STEPS and other >= 2 * own and position.other.bit_count() > FEWEST_STONES


def _passed(position: Position) -> Position:
    return position.replace(white_to_move=not position.white_to_move)
