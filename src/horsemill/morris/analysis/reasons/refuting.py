"""The lines of best play that explain a mistake: from the tables, or else as the search expects them."""

from collections.abc import Iterator
from itertools import chain

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.lines import best_play
from horsemill.morris.analysis.reasons.blows import Line
from horsemill.morris.analysis.reasons.explaining import Mistake
from horsemill.morris.analysis.reasons.refutation import Refutation
from horsemill.morris.analysis.values import Evaluation, likeliest, merit, of_move
from horsemill.morris.rules.draws import NO_DRAWS, Standing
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
    best = _other_capture(standing, move, before, analyst) or best

    def play(first: Move, known: Evaluation) -> Iterator[Move]:
        # Where the draw rules leave a long win in doubt, settling that at each ply would cost seconds.
        start = standing.play(first)
        if known.value is None and known.unlimited:
            start = Standing(start.position, NO_DRAWS)
        return _play(start, analyst, seconds)

    line = Line(standing.position.play(move), play(move, after))
    better = Line(standing.position, chain([best], play(best, before)))
    too_late = after.value == "draw" and after.unlimited is not None and after.unlimited.value == "win"
    return Mistake(standing, move, likeliest(before), likeliest(after), line, better, too_late).explained()


def _other_capture(standing: Standing, move: Move, before: Evaluation, analyst: Analyst) -> Move | None:
    """The best move that differs only in what it takes, if that is proven to keep the value."""
    if not move.captures or not before.value:
        return None
    others = (each for each in standing.position.completions(move) if each != move)
    values = (of_move(each, analyst.known(standing.play(each))) for each in others)
    kept = [each for each in values if each.value == before.value]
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
