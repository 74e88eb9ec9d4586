"""Where a game was won and lost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING

from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import Analyst, OnCompile, from_search
from horsemill.morris.analysis.perfect import known_outcome, ranked_moves, table_moves
from horsemill.morris.analysis.review.annotation import annotate
from horsemill.morris.analysis.review.judgement import INACCURACY, ReviewedMove
from horsemill.morris.analysis.values import (
    WINNING,
    Evaluation,
    MoveValue,
    after_move,
    check_seconds,
    merit,
    of_move,
    without_move,
)
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_WHITE_POINTS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
# The rest of a position's time is for a second look at the move that was played.
_FIRST_LOOK = 0.7


@dataclass(frozen=True, slots=True)
class Summary:
    """One player's game. `accuracy` is the share of moves that were neither mistakes nor inaccuracies."""

    moves: int
    mistakes: int
    inaccuracies: int
    slower_wins: int
    missed_double_mills: int
    accuracy: float | None


@dataclass(frozen=True, slots=True)
class Review:
    """Every move of a game's main line, judged.

    `deciding_ply` is the move after which the game's value was its result and never changed again. It is None
    if the value never changed, or if the result is not what the board says, as after resigning a draw.
    """

    game: Game = field(compare=False, repr=False)
    moves: tuple[ReviewedMove, ...]
    deciding_ply: int | None
    white: Summary
    black: Summary
    result: str

    @property
    def proven(self) -> bool:
        """Whether every judgement is proven."""
        return all(each.proven for each in self.moves)

    def annotated(self) -> Game:
        """A copy of the game with a mark, a comment and the better move at each fault."""
        return annotate(self.game, self.moves, self.deciding_ply)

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
        }


def review(
    game: Game,
    tables: Tablebase | None = None,
    *,
    seconds: float = 0.1,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
) -> Review:
    """Judge each move by the tables, and with a search of `seconds` where they do not cover it."""
    check_seconds(seconds)
    analyst = Analyst(tables, on_compile)
    turns = list(enumerate(zip(game.positions, game.moves, strict=False), start=1))
    backwards: list[ReviewedMove] = []
    # From the end, so that what is proven or found out later in the game is known earlier.
    for ply, (position, move) in reversed(turns):
        if covering := analyst.tables_for(position):
            before, played, best = _from_tables(position, move, covering)
        else:
            reached = backwards[-1].before if backwards else Evaluation()
            before, played, best = _by_search(position, move, reached, analyst, seconds)
        backwards.append(ReviewedMove(ply, position, move, without_move(before), without_move(played), best))
        if progress:
            progress("reviewing", len(backwards) / len(turns))
    moves, result = tuple(accumulate(reversed(backwards), _informed)), game.result().score
    white, black = (_summary([each for each in moves if each.side == side]) for side in ("white", "black"))
    return Review(game.copy(), moves, _deciding_ply(moves, result), white, black, result)


def _from_tables(position: Position, move: Move, tables: Tablebase) -> tuple[Evaluation, Evaluation, Move]:
    """The evaluation of the position and of the move played, and the best move."""
    moves = table_moves(position, tables)
    played = next(each for each in moves if each.move == move)
    if merit(played) == merit(moves[0]):
        return played, played, move
    best = ranked_moves(position, tables)[0] if moves[0].value == "draw" else moves[0]
    return best, played, best.move


def _by_search(
    position: Position, move: Move, reached: Evaluation, analyst: Analyst, seconds: float
) -> tuple[Evaluation, Evaluation, Move]:
    """As `_from_tables`. `reached` is the evaluation of the position after the move, if there is one."""
    found = analyst.search(position, seconds * _FIRST_LOOK)
    proof = known_outcome(position.play(move), analyst.tables_for(position.play(move))) or reached
    scored = [each for each in found.moves if each.move == move]
    if proof.value:
        scored.insert(0, of_move(move, proof))
    if not scored:
        second_look = analyst.engine.search(
            position, seconds=seconds * (1 - _FIRST_LOOK), depth=found.depth, moves=[move]
        )
        scored.append(from_search(second_look.moves[0]))
    played = max(scored, key=lambda each: (each.plies is not None, each.value is not None))
    if played.value == "loss" and found.moves[0].move == move and not found.evaluation.value:
        # The game has refuted the search's own choice.
        found = analyst.search(position, seconds * (1 - _FIRST_LOOK), proven=[played])
    return _reconciled(found.evaluation, found.moves[0], played)


def _reconciled(
    before: Evaluation, best: MoveValue, played: MoveValue
) -> tuple[Evaluation, Evaluation, Move]:
    """Make the two evaluations agree: a position is as good as its best move, and no move is better."""
    if before.value == "loss":
        lost = played if played.value == "loss" else Evaluation("loss")
        holds_longest = played.plies is not None and played.plies == before.plies
        return before, lost, played.move if holds_longest else best.move
    if before.value and played.value and merit(played) <= merit(before):
        return before, played, played.move if merit(played) == merit(before) else best.move
    if played.move != best.move and merit(played) < merit(best):
        return before, played, best.move
    if played.value is None:
        return played, played, played.move
    # Proof for one move bounds the position from below, and leaves the others as open as they were.
    if played.value == "win":
        return Evaluation("win", 1 if played.plies == 1 else None), played, played.move
    return Evaluation(score=0.0 if played.value == "draw" else -1.0), played, played.move


def _informed(earlier: ReviewedMove, later: ReviewedMove) -> ReviewedMove:
    """The later move, with what was proven about its position when the move before it was judged."""
    if earlier.after.value is None or later.before.value is not None:
        return later
    before = after_move(earlier.after)
    after = Evaluation("loss") if before.value == "loss" and later.after.value is None else later.after
    return replace(later, before=before, after=after)


def _deciding_ply(moves: Sequence[ReviewedMove], result: str) -> int | None:
    if not moves:
        return None
    final = _leader(moves[-1].white_advantage)
    if _WHITE_POINTS.get(result, final) != final:
        return None
    mistakes = [each for each in moves if each.is_mistake]
    if mistakes and _leader(mistakes[-1].white_advantage) == final:
        return mistakes[-1].ply
    # Estimates can slide from drawn to lost with no single fall large enough for a mistake.
    since = mistakes[-1].ply if mistakes else 0
    loser = {1: "black", -1: "white"}.get(final)
    slips = [each for each in moves[since:] if each.side == loser and each.fall >= INACCURACY]
    return max(slips, key=lambda each: each.fall).ply if slips else None


def _leader(white_advantage: float) -> int:
    return (white_advantage >= WINNING) - (white_advantage <= -WINNING)


def _summary(moves: Sequence[ReviewedMove]) -> Summary:
    counts = Counter(each.judgement for each in moves)
    return Summary(
        moves=len(moves),
        mistakes=counts["mistake"],
        inaccuracies=counts["inaccuracy"],
        slower_wins=counts["slower win"],
        missed_double_mills=sum(each.missed_double_mill is not None for each in moves),
        accuracy=1 - (counts["mistake"] + counts["inaccuracy"]) / len(moves) if moves else None,
    )
