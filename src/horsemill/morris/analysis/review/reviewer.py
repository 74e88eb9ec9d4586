"""Where a game was won and lost."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING

from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.reasons.refuting import refute
from horsemill.morris.analysis.review import weighing
from horsemill.morris.analysis.review.accuracy import accuracy
from horsemill.morris.analysis.review.annotation import annotate
from horsemill.morris.analysis.review.judgement import ReviewedMove
from horsemill.morris.analysis.review.verdict import DrawAccount, deciding_ply, draw_account, verdict
from horsemill.morris.analysis.valuation import missing_table
from horsemill.morris.analysis.values import Evaluation, check_seconds
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


@dataclass(frozen=True, slots=True)
class Summary:
    """One player's game.

    Of the `decisions`, where a move could go wrong, so many were `sound`, and so many are `expected` to be in
    random play. `accuracy` runs from 0 for that to 1 for no error, and is None without a decision.
    """

    moves: int
    mistakes: int
    inaccuracies: int
    slower_wins: int
    missed_double_mills: int
    accuracy: float | None
    decisions: int = 0
    sound: int = 0
    expected: float = 0.0


@dataclass(frozen=True, slots=True)
class Review:
    """Every move of a game's main line, judged.

    `deciding_ply` is the move after which the game's value was its result and never changed again. It is None
    in an unfinished game, if the value never changed, or if the result is not what the board says, as after
    resigning a draw. `draw` tells of a draw by rule. `hint` names a table that would have proven more.
    """

    game: Game = field(compare=False, repr=False)
    moves: tuple[ReviewedMove, ...]
    deciding_ply: int | None
    white: Summary
    black: Summary
    result: str
    draw: DrawAccount | None = None
    warnings: tuple[str, ...] = ()
    hint: str | None = None

    @property
    def verdict(self) -> str:
        """The deciding move in a sentence, or why there is none."""
        return verdict(self.moves, self.result, self.deciding_ply)

    @property
    def proven(self) -> bool:
        """Whether every judgement is proven."""
        return all(each.proven for each in self.moves)

    def annotated(self) -> Game:
        """A copy of the game with a mark, a comment and the better move at each fault."""
        return annotate(self.game, self.moves, self.deciding_ply, self.draw)

    def to_json(self) -> dict[str, object]:
        return {
            "tags": dict(self.game.tags),
            "rules": self.game.rules.name,
            "start": str(self.game.start),
            "result": self.result,
            "proven": self.proven,
            "moves": [each.to_json() for each in self.moves],
            "deciding_ply": self.deciding_ply,
            "white": asdict(self.white),
            "black": asdict(self.black),
            "verdict": self.verdict,
            "draw_rules": asdict(self.game.draws),
            "draw": self.draw and asdict(self.draw),
            "warnings": list(self.warnings),
            "hint": self.hint,
        }


def review(
    game: Game,
    tables: Tablebase | None = None,
    *,
    seconds: float = 0.1,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge each move by the tables, and with a search of `seconds` where they do not cover it.

    Every value holds under the game's draw rules. Setting `stop` raises `CancelledError`.
    """
    check_seconds(seconds)
    analyst = Analyst(tables, on_compile, stop)
    turns = list(enumerate(zip(standings(game), game.moves, strict=False), start=1))
    backwards: list[ReviewedMove] = []
    # From the end, so that what is proven or found out later in the game is known earlier.
    for ply, (standing, move) in reversed(turns):
        reached = backwards[-1].before if backwards else Evaluation()
        backwards.append(weighing.weighed(ply, standing, move, reached, analyst, seconds))
        if stop and stop.is_set():
            raise CancelledError
        if progress:
            progress("reviewing", len(backwards) / len(turns))
    judged, result = accumulate(reversed(backwards), weighing.informed), game.result().score
    moves = tuple(_explained(each, analyst, seconds) for each in judged)
    white, black = (_summary([each for each in moves if each.side == side]) for side in ("white", "black"))
    draw, warnings = draw_account(moves), list(game.warnings)
    if draw and draw.ply < len(moves):
        warnings.append(
            f"the game was drawn at {moves[draw.ply - 1].numbered}, but goes on: "
            "the later moves are judged without that rule"
        )
    hints = (missing_table(each.standing, tables) for each in moves if not each.proven)
    return Review(
        game.copy(),
        moves,
        deciding_ply(moves, result),
        white,
        black,
        result,
        draw,
        tuple(warnings),
        next(filter(None, hints), None),
    )


def review_move(
    standing: Standing,
    move: Move | str,
    tables: Tablebase | None = None,
    *,
    ply: int = 1,
    seconds: float = 0.1,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> ReviewedMove:
    """One move, judged as the last of a game would be."""
    check_seconds(seconds)
    analyst = Analyst(tables, on_compile, stop)
    judged = weighing.weighed(ply, standing, standing.position.check(move), Evaluation(), analyst, seconds)
    return _explained(judged, analyst, seconds)


def _explained(each: ReviewedMove, analyst: Analyst, seconds: float) -> ReviewedMove:
    if not each.is_mistake:
        return each
    refutation = refute(each.standing, each.move, each.best, each.before, each.after, analyst, seconds)
    return replace(each, refutation=refutation)


def standings(game: Game) -> Iterator[Standing]:
    """The game before each move. A draw rule that the players went past no longer binds them."""
    standing = game.standing(game.root)
    for move in game.moves:
        if standing.repeated():
            standing = replace(standing, draws=replace(standing.draws, repetitions=None))
        if standing.plies_left() == 0:
            standing = replace(standing, draws=DrawRules(standing.draws.repetitions, None))
        yield standing
        standing = standing.play(move)


def _summary(moves: Sequence[ReviewedMove]) -> Summary:
    counts = Counter(each.judgement for each in moves)
    chances = [each.chance for each in moves if each.chance is not None]
    sound = sum(each.chance is not None and not each.is_error for each in moves)
    return Summary(
        moves=len(moves),
        mistakes=counts["mistake"],
        inaccuracies=counts["inaccuracy"],
        slower_wins=counts["slower win"],
        missed_double_mills=sum(each.missed_double_mill is not None for each in moves),
        accuracy=accuracy(sound, sum(chances), len(chances)),
        decisions=len(chances),
        sound=sound,
        expected=sum(chances, 0.0),
    )
