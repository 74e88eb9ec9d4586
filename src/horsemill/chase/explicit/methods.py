"""From the graph of a game to its answer, falling back on fractions if floating point is not enough."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from horsemill.chase.answer import Answer, prove_answer
from horsemill.chase.explicit.best_play import Choice, Chooser
from horsemill.chase.explicit.graph import Graph, Prospects
from horsemill.chase.explicit.limits import has_chance
from horsemill.chase.explicit.system import GraphSystem
from horsemill.chase.model.game import Game
from horsemill.chase.numerics.arrays import Mask
from horsemill.chase.numerics.certify import SAFETY
from horsemill.chase.numerics.equations import USELESS, uncertified
from horsemill.chase.numerics.work import MAX_FALLBACK_UNKNOWNS, MAX_UNKNOWNS, Threads, Work
from horsemill.errors import LimitError, SolverError


class Solved(NamedTuple):
    answer: Answer
    """Its entries are the states with White to move."""
    chain: Graph
    """The graph with the best moves fixed."""
    doubtful: Mask | None = None
    """The entries from which best play may meet a tie that could not be settled."""


def find_answer(game: Game, graph: Graph, exact: bool, threads: Threads, work: Work) -> Solved:
    if not has_chance(game):
        return _without_chance(_solve(game, graph, False, threads, work))
    if not exact:
        can_fall_back = graph.starts.stop - graph.starts.start <= MAX_FALLBACK_UNKNOWNS
        try:
            solved = _solve(game, graph, False, threads, work)
            if solved.answer.is_sharp or not can_fall_back:
                return solved
        except SolverError:
            if not can_fall_back:
                raise
    from horsemill.chase.numerics.blocks import TooCostlyError

    try:
        return _solve(game, graph, True, threads, work)
    except TooCostlyError as error:
        raise LimitError(
            f"fractions would need {error.args[0]:,} unknowns at once, one for each state up to symmetry; "
            f"the limit is {MAX_UNKNOWNS:,}"
        ) from None


def _solve(game: Game, graph: Graph, exact: bool, threads: Threads, work: Work) -> Solved:
    chain, choice = graph, None
    if choosers := [side for side, team in enumerate(game.teams) if team.policy == "best"]:
        choice = Chooser(graph, exact, threads).choose(choosers, work.part(0.0, 0.8))
        chain, work = graph.following(choice.policy), work.part(0.8, 1.0)
    work.part(0.0, 0.05, "finding the games that never end")
    prospects = Prospects(chain)
    if exact:
        return Solved(_in_fractions(chain, prospects, work.part(0.05, 1.0, "solving in fractions")), chain)
    system = GraphSystem(chain, prospects.live, threads)
    equations = system.equations(work.part(0.05, 0.5, "solving for the length"))
    answer = prove_answer(
        equations, chain.among(0), prospects.endless, prospects.outlook, work.part(0.5, 1.0)
    )
    return (
        Solved(answer, chain) if choice is None else Solved(_widened(answer, choice), chain, choice.doubtful)
    )


def _in_fractions(chain: Graph, prospects: Prospects, work: Work) -> Answer:
    from horsemill.chase.explicit.exact import solve_exactly

    sources, starts = [chain.among(0), prospects.endless, prospects.live & chain.states], chain.starts
    values = solve_exactly(chain, prospects.live, sources, work)
    solved = {node - starts.start: values[node] for node in range(starts.start, starts.stop)}
    return Answer.of_fractions(solved, prospects.outlook)


def _widened(answer: Answer, choice: Choice) -> Answer:
    """From bounds on a policy's own values to bounds on those of best play."""
    chances = np.array(answer.values(np.arange(answer.white.size))[:3])
    gaps = [float((most - np.dot(factors, chances)).max(initial=0.0)) for factors, most in choice.limits]
    bound = (answer.error_bound * (1 + 2 * len(gaps)) + sum(gaps)) * SAFETY
    if not bound < USELESS:
        raise uncertified()
    return answer.for_best_play(bound, choice.plies_slack, bool(choice.doubtful.any()))


def _without_chance(solved: Solved) -> Solved:
    """Every value is a whole number, so a proven error below a half leaves none."""
    answer = solved.answer
    longest = answer.plies.max(initial=0.0, where=answer.plies < math.inf)
    if not max(answer.error_bound, answer.plies_absolute + answer.plies_relative * longest) < 0.5:
        raise uncertified()
    whole = Answer(answer.white.round(), answer.never, answer.plies.round(), answer.outlook, 0.0, 0.0, 0.0)
    return Solved(whole, solved.chain)
