"""The lines of best play that explain a mistake: from the tables, or else as the search expects them."""

from collections.abc import Iterator
from itertools import islice

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.lines import best_play
from horsemill.morris.analysis.reasons.blows import FAR_SIGHT, SIGHT
from horsemill.morris.analysis.reasons.explaining import Mistake
from horsemill.morris.analysis.reasons.refutation import Refutation
from horsemill.morris.analysis.values import Evaluation, likeliest, merit
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

#: The end of a search's line is a guess, so only this many plies are taken from each.
_TRUSTED_PLIES = 4
_SHARE_A_SEARCH = 0.25


def refute(
    standing: Standing,
    move: Move,
    best: Move,
    before: Evaluation,
    after: Evaluation,
    analyst: Analyst,
    seconds: float,
) -> Refutation:
    """Why `move` is worth `after` and `best` is worth `before`. A searched line takes about `seconds`."""
    was, now = likeliest(before), likeliest(after)
    best = _other_capture(standing, move, before, analyst) or best

    def line(first: Move, is_decisive: bool) -> list[Move]:
        # Two more plies show whether what happens at the edge of sight lasts.
        is_read = is_decisive and analyst.tables_for(standing.position)
        return list(
            islice(_play(standing.play(first), analyst, seconds), FAR_SIGHT if is_read else SIGHT + 3)
        )

    too_late = after.value == "draw" and after.unlimited is not None and after.unlimited.value == "win"
    punishment, better = line(move, now == "loss"), [best, *line(best, was == "win")]
    return Mistake(standing, move, was, now, punishment, better, too_late).explained()


def _other_capture(standing: Standing, move: Move, before: Evaluation, analyst: Analyst) -> Move | None:
    """The best move that differs only in what it takes, if that is proven to keep the value."""
    if not move.captures or not before.value:
        return None
    kept = [
        each
        for each in analyst.known_moves(standing)
        if each.move.step == move.step and each.value == before.value
    ]
    return max(kept, key=merit).move if kept else None


def _play(standing: Standing, analyst: Analyst, seconds: float) -> Iterator[Move]:
    while not standing.is_over():
        if tables := analyst.tables_for(standing.position):
            yield from best_play(standing, tables, analyst.stop)
            return
        for move in analyst.search(standing, seconds * _SHARE_A_SEARCH).line[:_TRUSTED_PLIES]:
            yield move
            standing = standing.play(move)
            if standing.is_over() or analyst.tables_for(standing.position):
                break
