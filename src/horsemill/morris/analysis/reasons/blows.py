"""The first thing in a line that a player can see to be damage, found by the plain rules.

The *attacker* is the side that moves first in the line, and the *defender* the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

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

    `counts` are the defender's and the attacker's steps if `cramped`, and the length of a run of `threats`.
    """

    pattern: Pattern
    plies: int
    points: tuple[int, ...] = ()
    counts: tuple[int, ...] = ()


class Line:
    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.moves = tuple(moves[:FAR_SIGHT])
        self.positions = list(accumulate(self.moves, Position.play, initial=start))

    def first_blow(self, behind: int = 0) -> Blow | None:
        """A stone won or a blockade. The attacker must first win back the stones that it is `behind`."""
        blockade = self._blockade()
        if blockade and blockade.plies <= SIGHT:
            return blockade
        for ply in range(0, min(len(self.moves), SIGHT), 2):
            if not self.moves[ply].captures:
                continue
            if swing := self._double_mill(ply):
                return swing
            if self._gain(ply + 2) > behind or self.positions[ply + 1].is_over():
                return self._won_stone(ply)
        return None if any(move.captures for move in self.moves) else blockade

    def squeezes(self) -> list[Blow]:
        """Each turn at which the defender has few steps and the attacker twice as many, as on the next."""
        return [
            Blow("cramped", ply, counts=room(self.positions[ply]))
            for ply in range(1, min(len(self.positions) - 2, SIGHT + 2), 2)
            if is_cramped(self.positions[ply]) and is_cramped(self.positions[ply + 2])
        ]

    def run_of_threats(self) -> Blow | None:
        """From its first or second move on, the attacker threatens a mill with every move, and it is met.

        The run ends on the attacker's move if that makes two threats.
        """
        for first in (0, 2):
            gaps = []
            for ply in range(first, len(self.moves) - 1, 2):
                gap = self.moves[ply + 1].target
                if threatened_points(self.positions[ply + 1]) != [gap] or self.moves[ply + 1].captures:
                    break
                gaps.append(gap)
            if len(gaps) >= _RUN_OF_THREATS:
                end = first + 2 * len(gaps)
                forks = end < len(self.moves) and len(threatened_points(self.positions[end + 1])) > 1
                return Blow("threats", end + forks, tuple(gaps[:1]), (len(gaps),))
        return None

    def _gain(self, plies: int) -> int:
        return sum(len(move.captures) * (-1) ** ply for ply, move in enumerate(self.moves[:plies]))

    def _blockade(self) -> Blow | None:
        end = self.positions[-1]
        if end.winner() == self.positions[0].turn != end.turn and end.fewest_stones() >= FEWEST_STONES:
            return Blow("blocked", len(self.moves))
        return None

    def _double_mill(self, ply: int) -> Blow | None:
        """The capture at `ply` is a swing from one mill into another, or the attacker's next move is."""
        for swing in range(ply, min(len(self.moves), ply + 3), 2):
            move = self.moves[swing]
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
