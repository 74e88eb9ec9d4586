"""From a game to its odds. docs/chase-method.md explains the methods and proves the bounds."""

from contextlib import nullcontext

import numpy as np

from horsemill.chase.model.game import Game
from horsemill.chase.numerics.work import Threads, Work, never_backwards
from horsemill.chase.pair.limits import check_limits
from horsemill.chase.pair.methods import find_answer
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.solution import PairSolution
from horsemill.chase.solution import Solution
from horsemill.errors import InputError
from horsemill.machine import Progress, thread_count

_BLAS_THREADS_FROM = 1_000_000
_THREADS_FROM = 20_000
"""Smaller tables are solved before a pool of threads would have started."""


def check_size(game: Game, exact: bool = False) -> None:
    """Raise LimitError if `solve` would refuse the game as too large."""
    check_limits(game, Pairs(game), exact)


def solve(
    game: Game, *, exact: bool = False, threads: int | None = None, progress: Progress | None = None
) -> Solution:
    """Solve a game for every pair of starts; in fractions if `exact`.

    A large game uses `threads` threads, else `OMP_NUM_THREADS`, else every core. Raises LimitError, before
    any work, if the game is too large, and SolverError if no method can certify an answer.
    """
    if threads is not None and threads < 1:
        raise InputError(f"threads {threads}: expected at least 1")
    pairs = Pairs(game)
    check_limits(game, pairs, exact)
    work, pool = Work(progress and never_backwards(progress), "solving"), Threads()
    work.tick(0.0)
    count, entries = thread_count(threads), pairs.size * pairs.width
    # The BLAS library follows OMP_NUM_THREADS by itself.
    managed = entries >= _THREADS_FROM and (threads is not None or count > 1)
    # A method that overflows or divides by zero is caught by its certificate.
    with (
        pool.using(count, entries >= _BLAS_THREADS_FROM) if managed else nullcontext(),
        np.errstate(all="ignore"),
    ):
        answer, policies = find_answer(game, pairs, exact, pool, work)
    work.tick(1.0)
    return PairSolution(game, pairs, answer, policies, exact)
