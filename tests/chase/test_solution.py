"""What a Solution offers, and how a solve treats the machine."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from horsemill.chase import Game, Odds, solve
from horsemill.chase.model.game import SIDES
from horsemill.chase.solving import check_size
from horsemill.errors import InputError, InvalidGameError, LimitError

GAMES = [
    Game("queen", "knight", "4x4"),
    Game("fsW", "fsR", "3x4", holes="b2"),
    Game("knight", "queen", "4x4", white_policy="best"),
    Game("rook", "wazir", "4x3", torus=True, black_policy="best"),
    Game("wazir", "WD", "4x4", white_policy="best", black_policy="best"),
]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_arrays_slices_and_odds_agree(game):
    solution = solve(game)
    arrays = np.stack([solution.white, solution.black, solution.never, solution.expected_plies])
    odds = solution.odds(2, 7)
    assert [odds.white, odds.black, odds.never, odds.expected_plies] == arrays[:, 2, 7].tolist()
    np.testing.assert_array_equal(solution.slice(white=2), arrays[:, 2])
    np.testing.assert_array_equal(solution.slice(black=7), arrays[:, :, 7])
    assert (np.isnan(arrays) == np.eye(game.board.size)).all()
    assert not solution.white.flags.writeable


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_advancing_a_start_reproduces_its_odds_and_lengths(game):
    solution = solve(game)
    mass = np.zeros_like(solution.white)
    mass[0, -1], taken = 1, np.zeros(1000)
    for ply in range(len(taken)):
        mass, taken[ply] = solution.advance(mass, SIDES[ply % 2])
    odds = solution.odds(0, game.board.size - 1)
    assert [taken[::2].sum(), taken[1::2].sum(), mass.sum()] == pytest.approx(
        [odds.white, odds.black, odds.never]
    )
    plies = np.arange(1, len(taken) + 1)
    means = [
        np.average(plies[side::2], weights=taken[side::2]) if taken[side::2].sum() > 1e-12 else None
        for side in (0, 1)
    ]
    assert solution.plies_by_winner(0, game.board.size - 1) == pytest.approx(means)


def test_the_lengths_by_winner_add_up_on_a_larger_board():
    solution = solve(Game("rook", "knight", "7x6", holes="b1"))
    odds, means = solution.odds(), solution.plies_by_winner()
    assert odds.white * means[0] + odds.black * means[1] == pytest.approx(odds.expected_plies, rel=1e-10)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    "game",
    [Game("knight", "knight", "3x4"), Game("target", "bishop", "3x4", black_policy="best"), GAMES[-1]],
    ids=repr,
)
def test_the_length_by_winner_needs_no_solve_where_the_start_decides(game, exact, monkeypatch):
    monkeypatch.setattr(
        "horsemill.chase.numerics.equations._solver", lambda *_: pytest.fail("a needless solve")
    )
    solution = solve(game, exact=exact)
    won = [solution.expected_plies[chances == 1] for chances in (solution.white, solution.black)]
    assert solution.plies_by_winner() == pytest.approx(
        [plies.mean() if plies.size else None for plies in won]
    )


def test_best_moves():
    solution = solve(Game("queen", "target", "4x4", white_policy="best", black_policy="best"))
    assert solution.best_move("a1", "d4") == "d4"
    assert solution.best_move("a1", "d3", "black") is None
    with pytest.raises(InvalidGameError, match="plays at random"):
        solve(GAMES[0]).best_move("a1", "d4")
    with pytest.raises(InvalidGameError, match="both starts"):
        solution.best_move("a1", None)


@pytest.mark.parametrize("game", [*GAMES, Game("king", "knight", "13x13")], ids=repr)
def test_progress_runs_forward_and_can_stop_the_solve(game):
    shares = []
    solve(game, progress=lambda label, done: shares.append(done))
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1) and len(set(shares)) > 3

    def interrupt(label, done):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve(game, progress=interrupt)


def test_threads_give_the_same_answer():
    game = Game("king", "knight", "24x23", holes="b3")
    one, two = solve(game, threads=1), solve(game, threads=2)
    assert np.nanmax(abs(one.white - two.white)) <= one.error_bound + two.error_bound < 1e-9
    with pytest.raises(InputError, match="at least 1"):
        solve(game, threads=0)


def test_too_large_a_game_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr("horsemill.chase.numerics.work.available_memory", lambda: 10**9)
    check_size(Game("king", "knight", "64x64"))
    with pytest.raises(LimitError, match=r"needs about \d\.\d GB of memory, and 1.0 GB is available"):
        solve(Game("king", "knight", "128x128"), progress=lambda *_: pytest.fail("it started"))
    with pytest.raises(LimitError, match="memory"):
        check_size(Game("rook", "rook", "1x2000"))
    with pytest.raises(LimitError, match="8,160 unknowns"):
        check_size(Game("king", "knight", "16x16"), exact=True)


def test_a_small_solve_imports_only_numpy():
    code = (
        "import sys; from horsemill import chase; assert 'numpy' not in sys.modules;"
        "chase.solve(chase.Game('queen', 'knight')); chase.solve(chase.Game('knight', 'knight'));"
        "print(*{'scipy', 'numba', 'flint', 'psutil', 'threadpoolctl', 'numpy.ma'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_odds_print_however_long_their_fractions():
    long = Fraction(10**5000 + 1, 4 * 10**5000)
    assert "white=<a very long Fraction near 0.25>, black=Fraction(1, 2)" in repr(
        Odds(long, Fraction(1, 2), 0.0, 1.0, 0.0, 0.0)
    )


def test_exact_solutions_of_two_best_players_are_fractions_too():
    odds = solve(GAMES[-1], exact=True).odds()
    assert all(isinstance(value, Fraction) for value in (odds.white, odds.black, odds.never))
