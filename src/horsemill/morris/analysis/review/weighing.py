"""One move of a game, weighed against the best: by the tables, or else by search."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.review.accuracy import chance_of_sound_move
from horsemill.morris.analysis.review.judgement import ReviewedMove
from horsemill.morris.analysis.traps import most_testing_first
from horsemill.morris.analysis.values import Evaluation, MoveValue, after_move, merit, of_move, without_move
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

# The shares of a position's time: for the best move, the move played, and a survey of all the moves.
_FIRST_LOOK, _SECOND_LOOK, _SURVEY = 0.65, 0.2, 0.15
#: The probes for all the moves that were not played, whose values only say how hard the choice was.
_SURVEY_EFFORT = 0


def weighed(
    ply: int, standing: Standing, move: Move, reached: Evaluation, analyst: Analyst, seconds: float
) -> ReviewedMove:
    """`reached` is what is known of the game after the move, from judging the later ones."""
    if tables := analyst.tables_for(standing.position):
        return _by_tables(ply, standing, move, tables, analyst)
    return _by_search(ply, standing, move, reached, analyst, seconds)


def _by_tables(ply: int, standing: Standing, move: Move, tables: Tablebase, analyst: Analyst) -> ReviewedMove:
    valuation = analyst.valuation(standing, tables)
    moves = valuation.moves(_SURVEY_EFFORT, played=move)
    if valuation.move(move).value != moves[0].value and any(each.caveat for each in moves):
        # The move that should have been played is worth a search.
        valuation = analyst.valuation(standing, tables)
        moves = valuation.moves(played=move)
    before, played, best = valuation.position(), valuation.move(move), moves[0]
    if best.value == "draw" and played.value != "draw":
        best = most_testing_first(standing, moves, tables)[0]
    if merit(played) == merit(best) and (played.value == "draw" or played.plies):
        best = played
    judged = ReviewedMove(ply, standing.position, move, before, without_move(played), best.move, standing)
    return _with_chance(judged, moves)


def _by_search(
    ply: int, standing: Standing, move: Move, reached: Evaluation, analyst: Analyst, seconds: float
) -> ReviewedMove:
    found = analyst.search(standing, seconds * _FIRST_LOOK)
    proof = analyst.known(standing.play(move))
    proof = proof if proof.value else reached
    scored = [each for each in found.moves if each.move == move]
    if proof.value:
        scored.insert(0, of_move(move, proof))
    if not scored:
        scored = analyst.scored(standing, seconds * _SECOND_LOOK, found.depth, [move])
    played = max(scored, key=lambda each: (each.plies is not None, each.value is not None))
    is_refuted = played.value == "loss" or (played.value == "draw" and (found.evaluation.score or 0) > 0)
    if is_refuted and found.moves[0].move == move and not found.evaluation.value:
        # The game has shown up the search's own choice.
        found = analyst.search(standing, seconds * _SECOND_LOOK, proven=[played])
    before, after, best = _reconciled(found.evaluation, found.moves[0], played)
    judged = ReviewedMove(
        ply, standing.position, move, without_move(before), without_move(after), best, standing
    )
    if before.value == "loss":
        return judged
    survey = analyst.scored(standing, seconds * _SURVEY, found.depth) if found.depth else found.moves
    return _with_chance(judged, survey)


def _with_chance(judged: ReviewedMove, moves: Sequence[MoveValue]) -> ReviewedMove:
    chance = chance_of_sound_move(moves[0], moves, erred=judged.is_error)
    return judged if chance is None else replace(judged, chance=chance)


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


def informed(earlier: ReviewedMove, later: ReviewedMove) -> ReviewedMove:
    """The later move, with what was proven about its position when the move before it was judged."""
    if earlier.after.value is None or later.before.value or earlier.standing.draws != later.standing.draws:
        return later
    before = after_move(earlier.after)
    after = Evaluation("loss") if before.value == "loss" and later.after.value is None else later.after
    return replace(later, before=before, after=after)
