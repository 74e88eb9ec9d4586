"""`solve` as users get it: its solution draws itself in a notebook, which takes the reports."""

from horsemill.chase import solving
from horsemill.chase.model.game import Game
from horsemill.chase.solution import Solution
from horsemill.machine import Progress


def solve(
    game: Game, *, exact: bool = False, threads: int | None = None, progress: Progress | None = None
) -> Solution:
    """Solve a game; in fractions if `exact`.

    A large game uses `threads` threads, else `OMP_NUM_THREADS`, else every core. Raises LimitError, before
    any work, if the game is too large, and SolverError if no method can certify an answer.
    """
    solution = solving.solve(game, exact=exact, threads=threads, progress=progress)
    solution._as_html = _as_html
    return solution


def _as_html(solution: Solution) -> str:
    from horsemill.chase.reports.render.notebook import solution_html

    return solution_html(solution)
