"""The cause of a mistake, from the line that follows it and the line that was missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from horsemill.morris.analysis.reasons import wording
from horsemill.morris.analysis.reasons.blows import SIGHT, Blow, Line, is_cramped
from horsemill.morris.analysis.reasons.refutation import Reason, Refutation
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.rules.turns import flies
from horsemill.morris.rules.wording import listed

_GLIMPSE = 2  # The plies shown of a line that the reason does not speak of.
_CROSSING = 4  # neighbours


@dataclass(frozen=True)
class Mistake:
    """`move` turned the value from `before` to `after`. `line` follows it, and `better` starts in its place.

    `too_late`: the move would still win but for the draw rules.
    """

    standing: Standing
    move: Move
    before: Value
    after: Value
    line: Sequence[Move]
    better: Sequence[Move]
    too_late: bool = False

    def explained(self) -> Refutation:
        """The most concrete cause comes first: the rules, then stones, then room and tempo."""
        if found := self._drawn_by_rule():
            return found
        found = self._stones()
        if self.better[0].step == self.move.step:
            return self._wrong_stone(found or self._room())
        return (
            self._let_fly() or found or self._early_mill() or self._room() or self._crossing() or self._deep()
        )

    @property
    def _position(self) -> Position:
        return self.standing.position

    @property
    def _foe(self) -> str:
        return self._punishment.positions[0].turn.capitalize()

    @cached_property
    def _punishment(self) -> Line:
        return Line(self._position.play(self.move), self.line)

    @cached_property
    def _chance(self) -> Line:
        return Line(self._position, self.better)

    def _stones(self) -> Refutation | None:
        if self.after == "loss":
            # A mill that the better move allows as well is not what went wrong.
            given_anyway = len(self.better[1].captures) if len(self.better) > 1 else 0
            behind = len(self.move.captures) + max(0, given_anyway - len(self.better[0].captures))
            if blow := self._punishment.first_blow(behind):
                return self._allowing(blow)
        if self.before == "win" and (blow := self._chance.first_blow(len(self.move.captures))):
            return self._missing(blow)
        if self.better[0].captures and not self.move.captures:
            return self._missing(Blow("open-mill", 1, (self.better[0].target,)))
        if self.line and self.line[0].captures and not self._chance.positions[1].threats():
            return self._allowing(Blow("open-mill", 1, (self.line[0].target,)))
        return None

    def _room(self) -> Refutation | None:
        """A squeeze counts only at a turn at which the other line has none."""
        if self.after == "loss":
            for blow in self._punishment.squeezes():
                if _is_free(self._chance, blow.plies + 1):
                    return self._allowing(blow)
        if self.before == "win":
            for blow in self._chance.squeezes():
                if _is_free(self._punishment, blow.plies - 1):
                    return self._missing(blow)
        if self.after == "loss" and (run := self._punishment.run_of_threats()):
            return self._allowing(run)
        if self.before == "win" and (run := self._chance.run_of_threats()):
            return self._missing(run)
        return None

    def _drawn_by_rule(self) -> Refutation | None:
        if self.after != "draw":
            return None
        standings = list(accumulate(self.line[:SIGHT], Standing.play, initial=self.standing.play(self.move)))
        plies = next((ply for ply, each in enumerate(standings) if each.is_over()), None)
        if plies is not None and (plies == 0 or self.too_late):
            end = standings[plies]
            draws = f"lets {self._foe} draw in {wording.plies(plies)}" if plies else "draws at once"
            return self._cut(Reason("draw-rule", f"{draws}: {end.draw() or end.position.ending()}"), plies)
        if self.too_late:
            text = f"is too slow: the draw rules now end the game first. {self.better[0]} wins in time"
            return self._cut(Reason("draw-rule", text))
        return None

    def _wrong_stone(self, sequel: Refutation | None) -> Refutation:
        right, wrong = self.better[0].taken & ~self.move.taken, self.move.taken & ~self.better[0].taken
        rights, wrongs = map(self._position.board.names_of, (right, wrong))
        text = f"takes the wrong stone ({listed(wrongs, 'and')} instead of {listed(rights, 'and')})"
        if sequel is None:
            return self._cut(Reason("wrong-stone", text + self._role(right), (*rights, *wrongs)))
        reason = Reason(
            "wrong-stone", f"{text}, and {sequel.reason}", (*rights, *wrongs), sequel.reason.missed
        )
        return replace(sequel, reason=reason)

    def _role(self, spared: int) -> str:
        """What the stone that should have gone is doing, if that is plain."""
        after, board = self._punishment.positions[0], self._position.board
        if in_the_way := board.completing(after.other) & spared:
            return f": {board.names_of(in_the_way)[0]} stands in the way of a mill of yours"
        for each in after.open_mills():
            if helping := mask_of(each.mill.points) & spared:
                return f": {board.names_of(helping)[0]} is part of {self._foe}'s open mill {each.mill}"
        return f": {self.better[0]} {self._keeps}"

    def _let_fly(self) -> Refutation | None:
        flying = [
            flies(each.mover, each.mover_in_hand, each.rules)
            for each in (self._punishment.positions[0], self._chance.positions[1])
        ]
        if flying != [True, False] or self.before != "win":
            return None
        text = f"lets {self._foe} fly before you are ready: {self.better[0]} comes first"
        return self._cut(Reason("flying", text))

    def _early_mill(self) -> Refutation | None:
        """The better line closes the same mill, later."""
        if not self.move.captures or self.better[0].captures:
            return None
        for ply in range(2, min(len(self.better), SIGHT), 2):
            if self.better[ply].captures and self.better[ply].target == self.move.target:
                gap = self._names(self.move.target)
                text = f"closes the mill too soon: {self.better[0]} comes first, and {gap[0]} can wait"
                return self._cut(Reason("early-mill", text, gap), better=ply + 1)
        return None

    def _crossing(self) -> Refutation | None:
        point = self.better[0].target
        paths = self._position.board.neighbours[point].bit_count()
        if not self.line or self.line[0].target != point or paths < _CROSSING:
            return None
        name = self._names(point)
        text = f"lets {self._foe} take {name[0]}, a crossing of {paths} paths that you needed yourself"
        return self._cut(Reason("crossing", text, name), 1)

    def _deep(self) -> Refutation:
        if self.after == "loss":
            text = f"is a deep one: it loses, but no plain damage shows in the next {_plies(self.line)}"
        else:
            text = f"is a deep one: {self.better[0]} wins, but no plain gain shows in {_plies(self.better)}"
        return self._cut(Reason("deep", text), SIGHT, SIGHT)

    def _allowing(self, blow: Blow) -> Refutation:
        text = wording.allowed(blow, self._position, self.move, self._punishment)
        return self._cut(Reason(blow.pattern, text, self._names(*blow.points)), blow.plies)

    def _missing(self, blow: Blow) -> Refutation:
        text = f"misses {self.better[0]}, which {wording.achieved(blow, self._chance)}"
        return self._cut(
            Reason(blow.pattern, text, self._names(*blow.points), missed=True), better=blow.plies
        )

    def _cut(self, reason: Reason, line: int = _GLIMPSE, better: int = 1) -> Refutation:
        return Refutation(tuple(self.line[:line]), tuple(self.better[:better]), reason)

    @property
    def _keeps(self) -> str:
        return "wins" if self.before == "win" else "holds the draw"

    def _names(self, *points: int) -> tuple[str, ...]:
        return tuple(self._position.board.names[point] for point in points)


def _is_free(line: Line, ply: int) -> bool:
    return ply < len(line.positions) and not is_cramped(line.positions[ply])


def _plies(line: Sequence[Move]) -> str:
    return wording.plies(len(line[:SIGHT]))
