"""The chance that the opponent goes wrong in the next few turns, and the move that makes it greatest."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.pressing.erring import Option, options, sound_moves
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.stones import image_of

#: How many of our moves are looked at for one of the opponent's turns, for two, and so on.
_CANDIDATES = (10, 3, 2)
#: Further down, so many replies are followed, and so many answers to each.
_REPLIES, _ANSWERS = 2, 3
_GLANCE_DEPTH, _GLANCE_SECONDS = 3, 1.0
#: The chance of a mistake beyond the last turn is at most _HOPE, and rises as our position looks better.
_HOPE, _HOPE_SCALE = 0.3, 0.2
#: A trap that is sprung now is worth more than one that the model foresees.
_PATIENCE = 0.9
_REMEMBERED = 4096


@dataclass(frozen=True, slots=True)
class Outlook:
    """`risk` is the chance of a mistake within the turns looked at. `promise` adds a guess at later ones."""

    risk: float = 0.0
    promise: float = 0.0


class Pressure:
    """It remembers what it has worked out, which serves the next moves too. For one thread at a time."""

    def __init__(self, analyst: Analyst) -> None:
        self.analyst = analyst
        self.options = lru_cache(_REMEMBERED)(partial(options, analyst=analyst))
        self._answers = lru_cache(_REMEMBERED)(self._likely_answers)

    def hardest(self, standing: Standing, moves: Sequence[Move], seconds: float) -> Move:
        """The one of these moves that promises most. Each round looks a turn further, at fewer moves."""
        left = [group[0] for group in symmetric_groups(standing, moves)]
        if len(left) > 1:
            self.analyst.engine  # noqa: B018 - loading it is not thinking time
        deadline = time.monotonic() + seconds
        left = self._by_eye(standing, left, _CANDIDATES[0])
        # Most games are decided while stones are placed, so only that is worth the last round.
        rounds = _CANDIDATES if standing.position.mover_in_hand else _CANDIDATES[:-1]
        for turns, count in enumerate(rounds, start=1):
            promises: dict[Move, float] = {}
            for move in left[:count] if len(left) > 1 else []:
                promises[move] = self.outlook(standing.play(move), turns).promise
                if self.is_late(deadline):
                    break
            left = sorted(promises, key=lambda move: -promises[move]) or left
            if self.is_late(deadline):
                break
        return left[0]

    def outlook(self, standing: Standing, turns: int) -> Outlook:
        """For the side to move, if the other side keeps the value and presses."""
        if standing.is_over():
            return Outlook()
        replies = self.options(standing)
        risk = sum(each.chance for each in replies if each.is_mistake)
        sound = [each for each in replies if not each.is_mistake]
        if turns == 1:
            return Outlook(risk, risk + sum(each.chance * _hope(each) for each in sound))
        likely = [each for each in sound[:_REPLIES] if 3 * each.chance >= sound[0].chance]
        scale = (1 - risk) / sum(each.chance for each in likely)
        later = [(scale * each.chance, self._pressed(standing.play(each.move), turns - 1)) for each in likely]
        return Outlook(
            risk + sum(chance * each.risk for chance, each in later),
            risk + _PATIENCE * sum(chance * each.promise for chance, each in later),
        )

    def is_late(self, deadline: float) -> bool:
        stop = self.analyst.stop
        return time.monotonic() >= deadline or bool(stop and stop.is_set())

    def _pressed(self, standing: Standing, turns: int) -> Outlook:
        if standing.is_over():
            return Outlook()
        best = max(self._answers(standing), key=lambda after: self.outlook(after, 1).promise)
        return self.outlook(best, turns)

    def _likely_answers(self, standing: Standing) -> list[Standing]:
        moves = [group[0] for group in symmetric_groups(standing, sound_moves(standing, self.analyst))]
        return [standing.play(move) for move in self._by_eye(standing, moves, _ANSWERS)]

    def _by_eye(self, standing: Standing, moves: list[Move], count: int) -> list[Move]:
        if len(moves) <= count:
            return moves
        return [
            each.move for each in self.analyst.scored(standing, _GLANCE_SECONDS, _GLANCE_DEPTH, moves)[:count]
        ]


def symmetric_groups(standing: Standing, moves: Iterable[Move]) -> list[list[Move]]:
    """The moves in their order, each with those that a symmetry of the game as it stands makes of it."""
    positions = standing.position, *standing.earlier
    symmetries = [
        symmetry
        for symmetry in standing.position.board.symmetries[1:]
        if image_of(standing.position.mover, symmetry) == standing.position.mover
        and all(each.image(symmetry) == each for each in positions)
    ]
    groups: dict[Move, list[Move]] = {}
    for move in moves:
        first = next((image for image in (move.image(each) for each in symmetries) if image in groups), move)
        groups.setdefault(first, []).append(move)
    return list(groups.values())


def _hope(reply: Option) -> float:
    return _HOPE / (1 + math.exp(reply.looks / _HOPE_SCALE))
