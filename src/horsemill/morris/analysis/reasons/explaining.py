"""The cause of a mistake, from the line that follows it and the line that was missed."""

from dataclasses import dataclass, replace
from itertools import accumulate

from horsemill.morris.analysis.reasons import wording
from horsemill.morris.analysis.reasons.blows import SIGHT, Blow, Line, is_cramped, room
from horsemill.morris.analysis.reasons.refutation import Reason, Refutation
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.rules.turns import flies
from horsemill.morris.rules.wording import counted, listed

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
    line: Line
    better: Line
    too_late: bool = False

    def explained(self) -> Refutation:
        """The most concrete cause comes first: the rules, then stones, then room and tempo."""
        if found := self._drawn_by_rule():
            return found
        found = self._stones()
        if self._best.step == self.move.step:
            return self._wrong_stone(found or self._room())
        return (
            self._let_fly() or found or self._early_mill() or self._room() or self._crossing() or self._deep()
        )

    @property
    def _position(self) -> Position:
        return self.standing.position

    @property
    def _foe(self) -> str:
        return self.line.positions[0].turn.capitalize()

    @property
    def _best(self) -> Move:
        return self.better.first(1)[0]

    def _stones(self) -> Refutation | None:
        found = []
        if self.after == "loss":
            # A mill that the better move allows as well is not what went wrong.
            given_anyway = len(self.better.moves[1].captures) if self.better.has(2) else 0
            behind = len(self.move.captures) + max(0, given_anyway - len(self._best.captures))
            if blow := self.line.first_blow(behind):
                found.append(self._allowing(blow))
        # Nor is a mill that the move closes as well, with another capture.
        since = int(self._best.step == self.move.step)
        if self.before == "win" and (blow := self.better.first_blow(len(self.move.captures), since)):
            found.append(self._missing(blow))
        if found:
            return min(found, key=lambda each: each.depth)
        if self._best.captures and not self.move.captures:
            return self._missing(Blow("open-mill", 1, (self._best.target,)))
        if self.line.has(1) and self.line.moves[0].captures and not self._position.play(self._best).threats():
            return self._allowing(Blow("open-mill", 1, (self.line.moves[0].target,)))
        return None

    def _room(self) -> Refutation | None:
        """A squeeze counts only at a turn at which the other line has none."""
        if self.after == "loss":
            for blow in self.line.squeezes():
                if _is_free(self.better, blow.plies + 1):
                    return self._allowing(blow)
        if self.before == "win":
            for blow in self.better.squeezes():
                if _is_free(self.line, blow.plies - 1):
                    return self._missing(blow)
        if self.after == "loss" and (run := self.line.run_of_threats()):
            return self._allowing(run)
        if self.before == "win" and (run := self.better.run_of_threats()):
            return self._missing(run)
        return None

    def _drawn_by_rule(self) -> Refutation | None:
        if self.after != "draw":
            return None
        line = self.line.first(SIGHT * self.too_late)
        standings = list(accumulate(line, Standing.play, initial=self.standing.play(self.move)))
        plies = next((ply for ply, each in enumerate(standings) if each.is_over()), None)
        if plies is not None:
            end = standings[plies]
            when = f"with {line[0]}" if plies == 1 else f"in {wording.plies(plies)}"
            draws = f"lets {self._foe} draw {when}" if plies else "draws at once"
            cause = "by repetition" if end.repeated() else "by the move limit"
            text = f"{draws}, {cause}" if end.draw() else f"{draws}: {end.position.ending()}"
            return self._cut(Reason("draw-rule", text), plies)
        if self.too_late:
            text = f"is too slow: the draw rules now end the game first. {self._best} wins in time"
            return self._cut(Reason("draw-rule", text))
        return None

    def _wrong_stone(self, sequel: Refutation | None) -> Refutation:
        right, wrong = self._best.taken & ~self.move.taken, self.move.taken & ~self._best.taken
        rights, wrongs = map(self._position.board.names_of, (right, wrong))
        text = f"takes the wrong stone ({listed(wrongs, 'and')} instead of {listed(rights, 'and')})"
        if sequel is None:
            return self._cut(Reason("wrong-stone", text + self._role(right), (*rights, *wrongs)))
        if sequel.reason.missed:
            text += f": taking {listed(rights, 'and')} {sequel.reason.text.removeprefix(self._misses)}"
        else:
            text += f", and {sequel.reason}"
        return replace(sequel, reason=Reason("wrong-stone", text, (*rights, *wrongs), sequel.reason.missed))

    def _role(self, spared: int) -> str:
        """What the stone that should have gone is doing, if that is plain."""
        after, board = self.line.positions[0], self._position.board
        if in_the_way := board.completing(after.other) & spared:
            return f": {board.names_of(in_the_way)[0]} stands in the way of a mill of yours"
        for each in after.open_mills():
            if helping := mask_of(each.mill.points) & spared:
                return f": {board.names_of(helping)[0]} is part of {self._foe}'s open mill {each.mill}"
        fewer, more = (room(each)[0] for each in (self._position.play(self._best), after))
        if fewer < more and not after.mover_in_hand:
            taking = listed(board.names_of(spared), "and")
            return f": taking {taking} leaves {self._foe} {counted(fewer, 'move')}, not {more}"
        return f": {self._best} {self._keeps}, for a reason that lies deep"

    def _let_fly(self) -> Refutation | None:
        after = self.line.positions[0]
        is_too_soon = self.before == "win" and self.move.captures and not self._best.captures
        if not is_too_soon or not flies(after.mover, after.mover_in_hand, after.rules):
            return None
        text = f"lets {self._foe} fly before you are ready: {wording.preparing(self._position, self._best)}"
        return self._cut(Reason("flying", text))

    def _early_mill(self) -> Refutation | None:
        """The better line closes the same mill, later."""
        if not self.move.captures or self._best.captures:
            return None
        for ply, move in list(enumerate(self.better.first(SIGHT)))[2::2]:
            if move.captures and move.target == self.move.target:
                gap = self._names(self.move.target)
                advice = wording.preparing(self._position, self._best)
                text = f"closes the mill at {gap[0]} too soon, for it can wait: {advice}"
                return self._cut(Reason("early-mill", text, gap), better=ply + 1)
        return None

    def _crossing(self) -> Refutation | None:
        point = self._best.target
        paths = self._position.board.neighbours[point].bit_count()
        if not self.line.has(1) or self.line.moves[0].target != point or paths < _CROSSING:
            return None
        name = self._names(point)
        text = f"lets {self._foe} take {name[0]}, a crossing of {paths} paths that you needed yourself"
        return self._cut(Reason("crossing", text, name), 1)

    def _deep(self) -> Refutation:
        if self.after == "loss":
            text = f"it loses and {self._best} {self._keeps}, but no plain cause shows in {_plies(self.line)}"
        else:
            text = f"it only draws and {self._best} wins, but no plain cause shows in {_plies(self.better)}"
        reason = Reason("deep", f"is a deep one: {text}")
        return self._cut(reason, line=SIGHT) if self.after == "loss" else self._cut(reason, better=SIGHT)

    def _allowing(self, blow: Blow) -> Refutation:
        text = wording.allowed(blow, self._position, self.move, self.line, self._best)
        return self._cut(Reason(blow.pattern, text, self._names(*blow.points)), blow.plies)

    def _missing(self, blow: Blow) -> Refutation:
        text = self._misses + wording.achieved(blow, self.better)
        return self._cut(
            Reason(blow.pattern, text, self._names(*blow.points), missed=True), better=blow.plies
        )

    def _cut(self, reason: Reason, line: int = _GLIMPSE, better: int = 1) -> Refutation:
        return Refutation(self.line.first(line), self.better.first(better), reason)

    @property
    def _misses(self) -> str:
        return f"misses {self._best}, which "

    @property
    def _keeps(self) -> str:
        return "wins" if self.before == "win" else "holds the draw"

    def _names(self, *points: int) -> tuple[str, ...]:
        return tuple(self._position.board.names[point] for point in points)


def _is_free(line: Line, ply: int) -> bool:
    return line.has(ply) and not is_cramped(line.positions[ply])


def _plies(line: Line) -> str:
    return wording.plies(len(line.first(SIGHT)))
