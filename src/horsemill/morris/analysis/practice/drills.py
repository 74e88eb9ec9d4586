"""An ending to win or to hold, such as six stones against four."""

from __future__ import annotations

import random
import re
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import asdict, dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Literal

from horsemill.errors import InputError, ParseError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.values import Evaluation, likeliest, worth
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES, mask_of
from horsemill.morris.rules.wording import plain, quote

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

Goal = Literal["win", "hold"]

#: An ending is held after so many moves without a mistake.
HOLD_MOVES = 15
_NUMBERS = "three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NAME = re.compile(r"(win|hold|draw)?\s*(\d{1,2})\s*(?:vs?\.?|against|[-,:x ])\s*(\d{1,2})")
#: How many random positions are tried, with tables and without, and how many fitting ones are compared.
_TRIES, _SEARCHED_TRIES, _CHOICE = 20_000, 300, 6
_SECONDS = 0.02
#: A win of about this length has something to teach, and can still be found.
_TEACHING_PLIES = 21
#: An estimate must be this near to 1, or to 0.
_DOUBT = 0.15


@dataclass(frozen=True, slots=True)
class Drill:
    """The side to move is to win, or to hold the draw. That it can is proven if `known` has a value."""

    position: Position
    goal: Goal
    known: Evaluation = field(default_factory=Evaluation)
    draws: DrawRules = field(default_factory=DrawRules)

    @property
    def standing(self) -> Standing:
        return Standing(self.position, self.draws)

    @property
    def task(self) -> str:
        position = self.position
        own, other = (
            _NUMBERS[stones.bit_count() - FEWEST_STONES] for stones in (position.mover, position.other)
        )
        task = f"{self.goal.capitalize()} {own} against {other} as {position.turn.capitalize()}"
        if self.goal == "hold":
            task += f", for {HOLD_MOVES} moves"
        elif self.known.plies:
            task += f": best play takes {(self.known.plies + 1) // 2} moves"
        return task if self.known.value else f"{task} (that it can be done is an estimate)"

    def to_json(self) -> dict[str, object]:
        return {
            "position": str(self.position),
            "rules": self.position.rules.name,
            "draw_rules": asdict(self.draws),
            "goal": self.goal,
            "task": self.task,
            "value": self.known.value,
            "plies": self.known.plies,
            "score": self.known.score,
        }


def ending_drill(
    ending: str,
    tables: Tablebase | None = None,
    *,
    rules: Rules | str = CLASSIC,
    draws: DrawRules | None = None,
    seed: int = 0,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Drill:
    """A position for an ending such as `win six against four`, `hold 3v4` or `6v4`. Each seed gives another.

    Without a goal, the side with more stones is to win if such a position is found, and any other to hold.
    """
    rules = Rules.named(rules)
    goal, own, other = _read(ending, rules)
    analyst = Analyst(tables, on_compile, stop)
    goals: list[Goal] = [goal] if goal else ["win", "hold"] if own > other else ["hold", "win"]
    for each in goals:
        starts = (Standing(at, draws or DrawRules()) for at in _scattered(own, other, rules, seed))
        if found := list(islice(_fitting(starts, each, analyst), _CHOICE)):
            return max(found, key=lambda drill: _worth_playing(drill, analyst))
    aim = {"win": "is won", "hold": "can be held", None: "is won or can be held"}[goal]
    raise InputError(
        f"found no quiet position of {own} stones against {other} that {aim} under {rules} rules"
    )


def _read(text: str, rules: Rules) -> tuple[Goal | None, int, int]:
    digits = {name: str(number) for number, name in enumerate(_NUMBERS, start=FEWEST_STONES)}
    match = _NAME.fullmatch(" ".join(digits.get(word, word) for word in plain(text).lower().split()))
    if not match:
        raise ParseError(f"{quote(text)} is not an ending: write it like 6v4, or 'hold three against four'")
    own, other = int(match[2]), int(match[3])
    if not FEWEST_STONES <= min(own, other) <= max(own, other) <= rules.stones:
        raise InputError(
            f"a side has {FEWEST_STONES} to {rules.stones} stones under {rules} rules, not {own}v{other}"
        )
    return None if match[1] is None else "win" if match[1] == "win" else "hold", own, other


def _scattered(own: int, other: int, rules: Rules, seed: int) -> Iterator[Position]:
    """Positions in which neither side can close a mill at once, so that the stones stay as promised."""
    chance = random.Random(seed)
    for _ in range(_TRIES):
        points = chance.sample(rules.board.points, own + other)
        position = Position(mask_of(points[:own]), mask_of(points[own:]), rules=rules)
        if not (position.is_over() or position.threats("white") or position.threats("black")):
            yield position


def _fitting(starts: Iterator[Standing], goal: Goal, analyst: Analyst) -> Iterator[Drill]:
    searches = 0
    for start in starts:
        if analyst.stop and analyst.stop.is_set():
            raise CancelledError
        known = analyst.known(start)
        if not analyst.tables_for(start.position):
            if (searches := searches + 1) > _SEARCHED_TRIES:
                return
            known = analyst.search(start, _SECONDS).evaluation
        if abs(worth(known) - (goal == "win")) <= _DOUBT and known.caveat is None:
            yield Drill(start.position, goal, known, start.draws)


def _worth_playing(drill: Drill, analyst: Analyst) -> tuple[bool, float]:
    """A proven one first. Then a win of a teaching length, or a draw in which most moves lose."""
    if drill.goal == "win":
        return drill.known.value is not None, -abs((drill.known.plies or 0) - _TEACHING_PLIES)
    moves = analyst.evaluate(drill.standing, _SECONDS, all_moves=True).moves
    return drill.known.value is not None, sum(likeliest(each) == "loss" for each in moves) / len(moves)
