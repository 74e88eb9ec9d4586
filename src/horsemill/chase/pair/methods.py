"""Chooses the method for a game, and falls back on fractions if floating point is not enough."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from horsemill.chase.answer import Answer
from horsemill.chase.model.game import SIDES, Game, Side, opponent
from horsemill.chase.numerics.arrays import ROUNDOFF, Floats
from horsemill.chase.numerics.certify import SAFETY
from horsemill.chase.numerics.equations import USELESS, uncertified
from horsemill.chase.numerics.work import MAX_FALLBACK_UNKNOWNS, Threads, Work
from horsemill.chase.pair.chain import Mover, playing
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.limits import count_classes, suits_spectral
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.random_play import solve_chain, solve_leapers
from horsemill.chase.pair.walk import Walk
from horsemill.errors import SolverError

if TYPE_CHECKING:
    from horsemill.chase.pair.best_play.chooser import Choice

Solved = tuple[Answer, dict[Side, Policy]]


def find_answer(game: Game, pairs: Pairs, exact: bool, threads: Threads, work: Work) -> Solved:
    walks = {side: Walk(game, side, pairs, threads) for side in SIDES}
    if game.white_policy == game.black_policy == "best":
        from horsemill.chase.pair.best_play.duel import solve_duel

        answer, white, black = solve_duel(walks["white"], walks["black"], work)
        return answer, {"white": white, "black": black}
    if not exact:
        can_fall_back = count_classes(pairs) <= MAX_FALLBACK_UNKNOWNS
        try:
            answer, policies = _solve(game, walks, False, work)
        except SolverError:
            if not can_fall_back:
                raise
        else:
            if not can_fall_back or answer.is_sharp:
                return answer, policies
    return _solve(game, walks, True, work)


def _solve(game: Game, walks: dict[Side, Walk], exact: bool, work: Work) -> Solved:
    chooser = next((side for side in SIDES if game.policy(side) == "best"), None)
    policies: dict[Side, Policy] = {}
    if chooser:
        from horsemill.chase.pair.best_play.chooser import Chooser

        choice = Chooser(walks[opponent(chooser)], walks[chooser], exact).choose(work.part(0.0, 0.8))
        policies[chooser], work = choice.policy, work.part(0.8, 1.0)
    movers: tuple[Mover, Mover] = (
        policies.get("white", walks["white"]),
        policies.get("black", walks["black"]),
    )
    if exact:
        from horsemill.chase.pair.exact import exact_answer

        return exact_answer(movers, work), policies
    if suits_spectral(game, walks["white"].pairs):
        return solve_leapers(walks["white"], walks["black"], work), policies
    if chooser is None:
        return solve_chain(movers, work), policies
    known = choice.length.sides_swapped() if choice.length and chooser == "white" else choice.length
    return _widened(solve_chain(movers, work, known), choice, chooser), policies


def _widened(answer: Answer, choice: Choice, chooser: Side) -> Answer:
    """From bounds on a policy's own values to bounds on those of best play."""
    pairs = choice.policy.pairs
    starts = playing(pairs)[0] & pairs.canonical
    never = np.zeros(pairs.shape) if answer.never is None else answer.never
    own = answer.white if chooser == "white" else 1.0 - never - answer.white
    white_to_move = 1 if chooser == "white" else 0

    def beyond(bound: Floats | None, values: Floats, sign: int) -> float:
        if bound is None:
            return 0.0
        return float((sign * (bound[white_to_move] - values)).max(initial=0.0, where=starts))

    wins = beyond(choice.most_wins, own, 1)
    no_end = max(beyond(choice.most_never, never, 1), beyond(choice.least_never, never, -1))
    bound = (2 * answer.error_bound + wins + no_end + 4 * ROUNDOFF) * SAFETY
    if not bound < USELESS and choice.least_never is not None:
        raise SolverError(
            "no method could certify an answer: the chances depend on best moves that are too close "
            "to tell apart on a board of this size; try a smaller board"
        )
    if not bound < USELESS:
        raise uncertified()
    return answer.for_best_play(bound, choice.plies_slack, choice.most_wins is not None)
