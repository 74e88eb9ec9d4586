"""Badly conditioned games, near ties, and methods that fail or lie."""

import time
from fractions import Fraction
from itertools import permutations

import chase_twin as twin
import numpy as np
import pytest

from horsemill.chase import Game, solve
from horsemill.chase.numerics import blocks, equations, krylov, rational
from horsemill.chase.pair import elimination, exact, methods
from horsemill.chase.pair.chain import Chain
from horsemill.chase.pair.solution import PairSolution
from horsemill.chase.pair.spectral import method as spectral
from horsemill.errors import SolverError

DRIFTING = Game("fWbWfDfH", "fWbWfDfH", "1x30")


@pytest.fixture
def no_fractions(monkeypatch):
    monkeypatch.setattr(methods, "MAX_FALLBACK_UNKNOWNS", 0)
    monkeypatch.setattr("horsemill.chase.explicit.methods.MAX_FALLBACK_UNKNOWNS", 0)


def assert_true_to(solution, truth):
    for pair in permutations(range(solution.game.board.size), 2):
        odds = truth.odds(*pair)
        twin.assert_within_bounds(solution.odds(*pair), (odds.white, odds.black, odds.expected_plies))


def break_down(step, source, *_):
    return np.full_like(source, np.nan)


def test_games_of_1e13_plies_are_proven_in_floating_point(no_fractions):
    solution = solve(DRIFTING)
    assert np.nanmax(solution.expected_plies) > 1e13
    assert isinstance(solution, PairSolution)
    assert_true_to(solution, solve(DRIFTING, exact=True))


def test_a_small_game_beyond_floating_point_falls_back_on_fractions():
    solution = solve(Game("fRbW", "fRbW", "1x36"))
    assert np.nanmax(solution.expected_plies) > 1e25
    assert solution.error_bound < 1e-15
    assert isinstance(solution.odds("a1", "a2").white, float)


def test_a_hopeless_game_says_so(no_fractions):
    with pytest.raises(SolverError, match="no method could certify"):
        solve(Game("fRbW", "fRbW", "1x36")).odds()


def test_a_hopeless_start_does_not_spoil_the_others(monkeypatch):
    monkeypatch.setattr(equations, "can_eliminate", lambda _: False)  # It only takes longer to fail.
    odds = solve(Game("fRW", "fRW", "1x64")).odds("a1", "a2")
    assert (odds.white, odds.expected_plies) == pytest.approx((1, 1), abs=1e-12)


def test_a_long_delay_is_found_although_every_move_looks_alike():
    game = Game("wazir", "wazir", "5x5", white_policy="best")
    assert_true_to(solve(game), solve(game, exact=True))


@pytest.mark.parametrize("rung", ["gmres", "elimination", "fractions"])
def test_each_fallback_takes_over(rung, monkeypatch):
    game = Game("rook", "fsWfF", "4x4", holes="b2")
    monkeypatch.setattr(krylov, "bicgstab", break_down)
    if rung == "gmres":
        monkeypatch.setattr(equations, "QUICK_ELIMINATION", 0)
    if rung != "elimination":
        monkeypatch.setattr(elimination.Elimination, "solve", break_down)
    if rung != "fractions":
        monkeypatch.setattr(methods, "MAX_FALLBACK_UNKNOWNS", 0)
    solution = solve(game)
    assert isinstance(solution, PairSolution)
    assert_true_to(solution, solve(game, exact=True))


@pytest.mark.parametrize("lie", [1e-11, 1e-7, 0.3])
def test_a_wrong_guess_is_caught_or_counted_in_the_bound(lie, monkeypatch, no_fractions):
    honest = spectral.Spectral.__call__

    def lying(self, *arguments):
        guess = honest(self, *arguments)
        return guess._replace(first=guess.first * (1 + lie))

    monkeypatch.setattr(spectral.Spectral, "__call__", lying)
    game = Game("king", "knight", "4x5")
    assert_true_to(solve(game), solve(game, exact=True))


@pytest.mark.parametrize("holes", ["", "b3", "c3"])
@pytest.mark.parametrize(
    "pieces", [("king", "knight"), ("knight", "WD"), ("wazir", "target"), ("FA", "camel")], ids="-".join
)
def test_the_fast_method_needs_no_fallback(pieces, holes, monkeypatch):
    monkeypatch.setattr(krylov, "bicgstab", lambda *_: pytest.fail("fell back"))
    assert solve(Game(*pieces, "13x13", holes=holes)).error_bound < 1e-9


@pytest.mark.parametrize(
    "game",
    [
        Game("ferz", "fsW", "4x3", white_policy="best"),
        Game("fsR", "sWfF", "3x5", black_policy="best"),
        Game("fRsW", "ferz", "4x3", black_policy="best"),
        Game("sWfF", "fNbW", "5x4", holes="d3", black_policy="best"),
    ],
    ids=repr,
)
def test_the_bound_holds_when_ties_cannot_be_settled(game, monkeypatch, no_fractions):
    truth = solve(game, exact=True)
    monkeypatch.setattr(blocks, "_UNIT_OF_EFFORT", 0)
    monkeypatch.setattr(methods, "USELESS", 10)
    solution = solve(game)
    assert solution.near_ties and not truth.near_ties
    for name in ("white", "black", "never"):
        assert np.nanmax(abs(getattr(solution, name) - getattr(truth, name))) <= solution.error_bound


def test_ties_that_move_the_chances_get_more_effort(monkeypatch, no_fractions):
    game = Game("ferz", "fsW", "4x3", white_policy="best")
    monkeypatch.setattr(blocks, "_UNIT_OF_EFFORT", 1000)
    assert_true_to(solve(game), solve(game, exact=True))
    monkeypatch.setattr(blocks, "_UNIT_OF_EFFORT", 0)
    with pytest.raises(SolverError, match="too close to tell apart"):
        solve(game)


def test_risks_of_1e_minus_14_are_told_apart():
    solution = solve(Game("knight", "queen", "16x16", white_policy="best"))
    assert np.nanmin(solution.black[solution.black > 0]) < 1e-13
    assert not solution.near_ties
    # Taking such moves for ties gives about 47.
    assert solution.odds("a1", "p16").expected_plies == pytest.approx(51.8425756763)


def test_fractions_from_a_second_process(monkeypatch):
    monkeypatch.setattr(rational, "_IN_PROCESS_UP_TO", 1)
    monkeypatch.setattr(rational, "_solve", lambda *_: pytest.fail("the second process failed"))
    odds = solve(Game("king", "king", "3x3", holes="b2"), exact=True).odds("a1", "c3")
    assert (odds.white, odds.expected_plies) == (Fraction(96, 179), Fraction(1280, 129))


def test_setting_up_the_fractions_counts_as_progress(monkeypatch):
    rows, shares = exact._rows, []
    monkeypatch.setattr(exact, "_rows", lambda *arguments: time.sleep(0.05) or rows(*arguments))
    solve(Game("king", "king", "3x3"), exact=True, progress=lambda _, done: shares.append(done))
    assert min(filter(None, shares)) > 0.9


@pytest.mark.parametrize(
    "pieces", [("rook", "knight"), ("king", "rook"), ("R2", "target"), ("target", "R2")], ids="-".join
)
def test_a_rider_among_holes_needs_few_rounds(pieces, monkeypatch):
    holes = [f"e{rank}" for rank in range(2, 15)] if "target" in pieces else "c5 k9"
    game, rounds, plain = Game(*pieces, "14x14", holes=holes), [], Chain.round
    monkeypatch.setattr(Chain, "round", lambda *arguments: rounds.append(1) or plain(*arguments))
    quick, few = solve(game), len(rounds)
    monkeypatch.setattr("horsemill.chase.pair.equations.coarse_correction", lambda _: None)
    assert quick.odds().expected_plies == pytest.approx(solve(game).odds().expected_plies, rel=1e-9)
    assert few < 0.7 * (len(rounds) - few)


def test_the_length_by_winner_where_only_one_side_can_win():
    solution = solve(Game("king", "target", "13x13"))
    assert solution.plies_by_winner("a1", "h8") == (
        pytest.approx(solution.odds("a1", "h8").expected_plies),
        None,
    )
    # Here the start does not decide the winner, and yet Black never wins.
    stuck = solve(Game("fK", "target", "13x13"))
    assert stuck.plies_by_winner("a1", "c9")[0] > 1
