from unittest.mock import Mock

import pytest

from horsemill import chase
from horsemill.chase.reports.simulation import _share

GAMES = [
    (chase.Game("king", "knight", "4x4"), None, None),
    (chase.Game("queen", "NN", "5x4", torus=True, holes="b2"), "a1", None),
    (chase.Game("fsW", "fF", "3x4"), "a1", "b4"),
    (chase.Game("king", "knight", "4x4", black_policy="best"), "a1", "d4"),
    (chase.Game("wazir", "R2", "3x3", white_policy="best", black_policy="best"), None, None),
]


@pytest.mark.parametrize("cap", [None, 6])
@pytest.mark.parametrize(("game", "white", "black"), GAMES, ids=repr)
def test_play_outs_agree_with_the_solver(game, white, black, cap):
    result = chase.simulate(chase.solve(game), white, black, games=4000, seed=1, cap=cap)
    for estimate in (result.white, result.black, result.undecided, result.plies):
        # The whole width of a 95% interval is four standard errors.
        assert abs(estimate.simulated - estimate.computed) <= estimate.high - estimate.low + 1e-9
    assert result.white.high - result.white.low < 0.032


@pytest.mark.parametrize(("game", "white", "black"), GAMES, ids=repr)
def test_a_recorded_game_is_legal(game, white, black):
    solution = chase.solve(game)
    for seed in range(10):
        played = chase.play_out(solution, white, black, seed=seed, cap=50)
        mover, other = played.white_start, played.black_start
        for number, ply in enumerate(played.moves):
            assert mover != other and (ply.side, ply.origin) == (("white", "black")[number % 2], mover)
            legal = [game.board.squares[square] for square in game.moves(ply.side, mover, other)]
            assert ply.target in (legal or [mover])
            mover, other = other, ply.target
        assert played.winner == (played.moves[-1].side if mover == other else None)
        assert played.winner or len(played.moves) == 50


def test_the_dice_do_not_depend_on_the_solution(king_and_knight):
    rules_alone = Mock(chase.Solution, game=king_and_knight.game)
    assert chase.play_out(rules_alone, seed=5) == chase.simulate(king_and_knight, games=1, seed=5).sample
    assert not rules_alone.method_calls


@pytest.mark.parametrize(("count", "games"), [(81, 263), (0, 20), (20, 20)])
def test_the_interval_is_wilsons_as_scipy_computes_it(count, games):
    from scipy.stats import binomtest

    share = _share(count, games, 0)
    assert (share.low, share.high) == pytest.approx(binomtest(count, games).proportion_ci(method="wilson"))


def test_the_seed_decides_everything(run):
    line = "simulate --white king@a1 --black knight@d4 --board 4x4 --games 200 --seed"
    assert run(f"{line} 1") == run(f"{line} 1") != run(f"{line} 2")
    (result,) = run(f"{line} 1 --json")
    last = result["sample"]["moves"][-1]
    assert f"{last['origin']}x{last['target']}" in run(f"{line} 1")


def test_too_much_play_is_refused(run):
    line = "simulate --white target --black target --board 2x2"
    assert "play fewer games" in run(f"{line} --games 10000000 --cap 2000", status=2)
    assert "ask for 1 to" in run(f"{line} --games 0", status=2)


def test_a_game_that_surely_ends_is_played_out_beside_its_proven_length(king_and_knight, monkeypatch):
    monkeypatch.setattr(chase.Solution, "plies_by_winner", lambda *_: pytest.fail("a needless solve"))
    result = chase.simulate(king_and_knight, "a1", "h8", games=5)
    assert (result.cap, result.plies.computed) == (1_000_000, king_and_knight.odds("a1", "h8").expected_plies)
    assert chase.simulate(king_and_knight, games=5, cap=4).cap == 4
