"""From a game to its odds. docs/chase-method.md explains the methods and proves the bounds."""

from contextlib import suppress

from horsemill.chase.model.arguments import check_progress, expect, flag, whole
from horsemill.chase.model.game import Game
from horsemill.chase.numerics.equations import UncertifiedError
from horsemill.chase.numerics.work import solving
from horsemill.chase.pair.limits import check_limits
from horsemill.chase.pair.methods import find_answer
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.solution import PairSolution
from horsemill.chase.solution import Solution
from horsemill.errors import InputError
from horsemill.machine import Progress


def check_size(game: Game, exact: bool = False) -> None:
    """Raise LimitError if `solve` would refuse the game as too large."""
    if game.is_pair:
        check_limits(game, Pairs(game), exact)
    else:
        from horsemill.chase.explicit import limits, space

        limits.check_limits(space.Space(game, game.placing()), exact)


def solve(
    game: Game, *, exact: bool = False, threads: int | None = None, progress: Progress | None = None
) -> Solution:
    """Solve a game; in fractions if `exact`.

    A large game uses `threads` threads, else `OMP_NUM_THREADS`, else every core. Raises LimitError, before
    any work, if the game is too large, and SolverError if no method can certify an answer.
    """
    expect(game, Game, "game", "a Game, such as Game('king', 'knight') or Game.load(path)")
    exact = flag(exact, "exact")
    if threads is not None and whole(threads, "threads") < 1:
        raise InputError(f"threads {threads}: expected at least 1")
    check_progress(progress)
    if game.is_pair:
        check_limits(game, pairs := Pairs(game), exact)
        # One hopeless pair of starts need not spoil the others, which may never lead to it.
        with suppress(UncertifiedError), solving(progress, threads, pairs.size * pairs.width) as (work, pool):
            return PairSolution(game, pairs, *find_answer(game, pairs, exact, pool, work), exact)
    from horsemill.chase.explicit.solution import ExplicitSolution

    solution = ExplicitSolution(game, exact, threads)
    if not game.is_pair or game.placing() != (None, None):
        solution.prepare(progress)
    return solution
