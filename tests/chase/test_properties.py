"""Generated games, held against the plain twin and against laws that every game obeys."""

from itertools import permutations

import chase_twin as twin
import numpy as np
import pytest

from horsemill.chase import Game, solve
from horsemill.chase.model.game import SIDES

POLICIES = [("random", "random"), ("best", "random"), ("random", "best"), ("best", "best")]


def check_against_twin(game):
    exact, rounded = solve(game, exact=True), solve(game)
    successors = twin.successors_under(exact)
    truth = twin.values(successors)
    achieved = truth
    if "best" in (game.white_policy, game.black_policy):
        achieved = twin.values(twin.successors_under(rounded))
    for state in twin.states(game):
        side, *pair = state
        if game.policy(side) == "best":
            # A policy whose own values no single move can better is best.
            options = twin.legal_successors(game, state)
            assert successors[state][0] in options
            best = max(twin.merit(side, truth[option]) for option in options)
            assert twin.merit(side, truth[successors[state][0]]) == best
        if side == "white":
            odds = exact.odds(*pair)
            assert (odds.white, odds.black, odds.expected_plies) == truth[state]
            assert odds.white + odds.black + odds.never == 1
            twin.assert_within_bounds(rounded.odds(*pair), truth[state])
            twin.assert_within_bounds(rounded.odds(*pair), achieved[state])


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
@pytest.mark.parametrize("seed", range(20))
def test_small_games_agree_with_the_twin(seed, policies):
    check_against_twin(twin.generated_game(f"{seed}{policies}", policies=policies))


def check_one_round(game):
    """The answers obey the rules of `Game.moves` at some pairs, which is quick on any board."""
    solution, rng = solve(game), np.random.default_rng(0)
    arrays = np.stack([solution.white, solution.black, solution.expected_plies], axis=-1)

    def mean_after(state):
        nexts = twin.legal_successors(game, state)
        if game.policy(state[0]) == "best":
            move = solution.best_move(*state[1:], state[0])
            own = state[1 + SIDES.index(state[0])]
            chosen = twin.after(state, own if move is None else game.board.index(move))
            assert chosen in nexts
            nexts = [chosen]
        return np.mean([value(following) for following in nexts], axis=0) + np.array([0, 0, 1])

    def value(state):
        if state in SIDES:
            return np.eye(3)[SIDES.index(state)]
        return arrays[state[1:]] if state[0] == "white" else mean_after(state)

    for _ in range(10):
        pair = rng.choice(game.board.size, 2, replace=False).tolist()
        np.testing.assert_allclose(arrays[tuple(pair)], mean_after(("white", *pair)), rtol=1e-8, atol=2e-9)
    apart = ~np.eye(game.board.size, dtype=bool)
    np.testing.assert_allclose((solution.white + solution.black + solution.never)[apart], 1, atol=1e-15)
    return solution


@pytest.mark.parametrize("seed", range(12))
def test_larger_boards_of_leapers(seed):
    assert check_one_round(twin.generated_game(seed, 256, 155, twin.LEAPERS)).error_bound <= 1e-9


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
@pytest.mark.parametrize("seed", range(2))
def test_larger_boards_of_riders(seed, policies):
    game = twin.generated_game(seed, 144, 132, ["queen", "rook", "N2", "RD", "king"], policies)
    assert check_one_round(game).error_bound <= 1e-9


@pytest.mark.parametrize(
    ("board", "torus", "holes", "symmetries"),
    [
        ("13x13", False, "", 8),
        ("13x13", False, "b1,m2,l13,a12", 4),
        ("13x13", False, "c3,k11", 4),
        ("13x13", False, "c3", 2),
        ("13x13", True, "c4", 8),
        ("12x14", True, "a1,g8", 8),
        ("7x7", True, "", 392),
    ],
)
def test_every_kind_of_symmetry(board, torus, holes, symmetries):
    game = Game("king", "knight", board, torus=torus, holes=holes)
    solution = check_one_round(game)
    images = game.symmetries.images(0, 15)
    assert len(images) == symmetries
    assert len({solution.odds(*pair) for pair in images}) == 1


@pytest.mark.parametrize("seed", range(12))
def test_symmetries_map_moves_to_moves(seed):
    game = twin.generated_game(seed, 16)
    symmetries = game.symmetries
    for turn in symmetries.turns:
        image = [symmetries.shifted(square, symmetries.shifts[-1]) for square in turn]
        for side, own, other in twin.states(game):
            moves = sorted(image[square] for square in game.moves(side, own, other))
            assert list(game.moves(side, image[own], image[other])) == moves


@pytest.mark.parametrize("seed", range(15))
def test_best_play_is_no_worse_than_random(seed):
    plain, white, black = (
        solve(twin.generated_game(seed, 30, policies=policies)) for policies in POLICIES[:3]
    )
    assert np.nanmin(white.white - plain.white) >= -(white.error_bound + plain.error_bound)
    assert np.nanmin(black.black - plain.black) >= -(black.error_bound + plain.error_bound)


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
@pytest.mark.parametrize("seed", range(4))
def test_open_starts_are_the_mean_over_distinct_pairs(seed, policies):
    game = twin.generated_game(seed, policies=policies)
    exact, rounded = solve(game, exact=True), solve(game)
    for white, black in [(None, None), (1, None), (None, 1)]:
        pairs = permutations(range(game.board.size), 2)
        each = [exact.odds(*pair) for pair in pairs if white in (None, pair[0]) and black in (None, pair[1])]
        truth = [
            sum(getattr(odds, key) for odds in each) / len(each)
            for key in ("white", "black", "expected_plies")
        ]
        odds = exact.odds(white, black)
        assert [odds.white, odds.black, odds.expected_plies] == truth
        twin.assert_within_bounds(rounded.odds(white, black), truth)
