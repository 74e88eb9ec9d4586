"""The general solver, against published values, its plain twin and the pair solver."""

import math
from fractions import Fraction
from itertools import islice

import chase_twin
import game_file_twin as twin
import numpy as np
import pytest
from reference import needs_shared, read_jsonl

from horsemill.chase import Game, solve
from horsemill.chase.explicit import best_play, improvement, methods
from horsemill.chase.explicit.solution import ExplicitSolution
from horsemill.chase.explicit.space import Space
from horsemill.chase.model.game import SIDES
from horsemill.chase.numerics import krylov
from horsemill.chase.pair.solution import PairSolution
from horsemill.errors import InvalidGameError, LimitError

SEEDS = 5
LAZY = "die = { W = 1, stay = 1 }"
POLICIES = [
    ("random", "random"),
    ("best", "random"),
    ("random", "best"),
    ("best", "best"),
    ("random",),
    ("best",),
]


def game_of(white, black=None, rules="", white_more="", black_more=""):
    other = f"[black]\npieces = {black.split()}\n{black_more}" if black else ""
    return Game.parse(f"{rules}\n[white]\npieces = {white.split()}\n{white_more}\n{other}")


def mean_over_starts(game, values):
    starts = twin.starts(game)
    return [sum(values[state][at] for state in starts) / Fraction(len(starts)) for at in range(3)]


@needs_shared
def test_every_reference_file():
    rows = read_jsonl("chase/files.jsonl")
    assert len(rows) == 60
    for row in rows:
        odds = solve(Game.parse(row["game"])).odds()
        found = vars(odds) | {"white_minus_black": odds.white - odds.black}
        for key in row.keys() - {"game", "source"}:
            assert found[key] == pytest.approx(row[key], rel=1e-8, abs=1e-8), row
        assert odds.error_bound < 1e-9


def test_known_values_without_the_reference_data():
    assert solve(game_of("knight@a1", white_more='goals = ["a1"]'), exact=True).odds().expected_plies == 168
    ducks = game_of("W@b2", "W@b2", 'board = "3x3"\nturns = "together"')
    assert solve(ducks, exact=True).odds().expected_plies == Fraction(363, 74)
    die = "die = { lW = 1, rW = 1, stay = 4 }"
    euler = game_of("@a1", "@ay1", 'board = "100x1"\ntorus = true\nturns = "together"', die, die)
    assert solve(euler).odds().expected_plies == pytest.approx(3780.618622, abs=1e-6)
    falling = game_of("W@a1 K@b1", "N@c3", 'board = "3x3"\nedge = "fall"\nmeeting = "white"')
    assert solve(falling).odds().white == pytest.approx(0.4604251349)


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_files_agree_with_the_twin(seed, policies):
    game = twin.generated_file(f"{seed}{policies}", policies)
    exact, rounded = ExplicitSolution(game, True, 1), ExplicitSolution(game, False, 1)
    odds = exact.odds()
    values = chase_twin.values(twin.chain_under(exact))
    truth = mean_over_starts(game, values)
    assert [odds.white, odds.black, odds.expected_plies] == truth
    assert exact.possible_winners() == tuple(side for side in SIDES if getattr(odds, side))
    found = rounded.odds()
    if policies == ("best", "best"):
        assert abs(found.white - found.black - (odds.white - odds.black)) <= 2 * found.error_bound
        truth = mean_over_starts(game, chase_twin.values(twin.chain_under(rounded)))
    chase_twin.assert_within_bounds(found, truth)
    if "best" in policies:
        payoffs = [sign * (policy == "best") for sign, policy in zip((1, -1), (*policies, ""), strict=False)]
        for state, best in twin.best_values(exact, payoffs).items():
            assert float(np.dot(payoffs, values[state][:2])) == pytest.approx(best, abs=1e-7)
    if policies.count("best") == 1:
        for state in twin.explore(game):
            for side, _, outcomes in twin.alternatives(exact, state):
                white, black, plies = (
                    sum(p * values[to][at] for to, p in outcomes.items()) for at in range(3)
                )
                assert chase_twin.merit(side, (white, black, plies + 1)) <= chase_twin.merit(
                    side, values[state]
                )


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
@pytest.mark.parametrize("seed", range(2))
def test_the_plies_one_by_one(seed, policies):
    game = twin.generated_file(f"plies{seed}{policies}", policies)
    solution = ExplicitSolution(game, False, 1)
    chain, steps = solution.chain(), twin.chain_under(solution)
    mass, won = chain.start, np.zeros(2)
    plain = dict.fromkeys(twin.starts(game), Fraction(1, len(twin.starts(game))))
    for ply, exact in enumerate(islice(solution.exact_endings(), 6)):
        won, mass = won + mass @ chain.wins[ply % len(chain.wins)], mass @ chain.moves[ply % len(chain.wins)]
        before, plain = plain, {}
        for state, chance in before.items():
            for following, share in steps.get(state, {state: 1}).items():
                plain[following] = plain.get(following, 0) + chance * share
        assert exact == tuple(plain.get(side, 0) for side in SIDES)
        assert won == pytest.approx(np.array(exact, dtype=float))
    odds, means = solution.odds(), solution.plies_by_winner()
    if odds.never == 0:
        total = sum(
            chance * (mean or 0) for chance, mean in zip((odds.white, odds.black), means, strict=True)
        )
        assert total == pytest.approx(odds.expected_plies)


@pytest.mark.parametrize("policies", POLICIES[:4], ids="-".join)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_both_solvers_agree_on_pairs(seed, policies):
    game = chase_twin.generated_game(seed, 20, policies=policies)
    pair, general = solve(game), ExplicitSolution(game, False, 1)
    for name in ("white", "black", "never", "expected_plies"):
        np.testing.assert_allclose(getattr(general, name), getattr(pair, name), rtol=1e-8, atol=1e-9)
    np.testing.assert_allclose(general.slice(1), pair.slice(1), rtol=1e-8, atol=1e-9)
    ours, theirs = (
        [(*at.tolist(), count) for batch in each.starts() for at, count in zip(*batch[:2], strict=True)]
        for each in (general, pair)
    )
    assert ours == theirs
    for black in range(1, game.board.size):
        assert general.possible_winners(0, black) == pair.possible_winners(0, black)
    if policies == ("random", "random"):
        assert general.plies_by_winner() == pytest.approx(pair.plies_by_winner())


def test_a_pair_stays_on_the_pair_solver_however_it_is_given():
    game = game_of("@a1", "knight@c3", 'board = "4x4"', "die = { king = 3 }", 'policy = "best"\nslips = 1')
    assert isinstance(solve(game), PairSolution)
    assert solve(game).odds() == solve(Game("king", "knight", "4x4")).odds("a1", "c3")


@pytest.mark.parametrize(
    ("rules", "positions"),
    [('board = "8x8"', 2016 * 64 // 8), ('board = "8x8"\ntorus = true', 2016 // 8), ('board = "hex 3"', 271)],
)
def test_symmetry_and_like_pieces_shrink_the_graph(rules, positions):
    game = game_of("W W", "R", rules)
    assert Space(game, game.placing()).positions == positions
    batches = list(solve(game).starts())
    assert sum(batch.counts.sum() for batch in batches) == math.comb(game.board.size, 2) * (
        game.board.size - 2
    )
    assert sum(len(batch.counts) for batch in batches) < 1.2 * positions


def test_a_start_that_the_game_cannot_reach_is_solved_when_asked():
    game = game_of("F@a1 F@c1", "F@b2", 'board = "4x4"', black_more='policy = "best"')
    solution, other = solve(game), game.with_starts(["b1", "d1"], "c4")
    assert solution.odds(["b1", "d1"], "c4") == solve(other).odds()
    assert solution.best_move(["b1", "d1"], "c2", "black") in ("b1", "d1")
    with pytest.raises(InvalidGameError, match="plays at random"):
        solution.best_move(None, None)


@pytest.mark.parametrize(
    ("edges", "white", "black"),
    [
        ("0 1,0>5,1 3,2 5,3>5,4 2,4>3,5>0,5>1,6>3", "pieces = 'W@4'\ngoals = [1]", "pieces = 'W@3'"),
        ("0 2,1>0,2>5,3>1,4 6,4>5,5 3", f"pieces = '@1'\n{LAZY}", f"pieces = '@4'\n{LAZY}"),
        (
            "0 3,0>5,1>8,2>1,2>7,3>0,4 0,5 3,5 7,6>4,7 8,8 2",
            f"pieces = '@7'\ntraps = [0]\n{LAZY}",
            f"pieces = '@8'\n{LAZY}",
        ),
    ],
    ids=["White stalls", "Black stalls", "Black must not let White stall"],
)
def test_a_side_that_is_behind_plays_on_for_ever_if_it_can(edges, white, black, monkeypatch):
    # Looking ahead mostly finds such moves by luck.
    monkeypatch.setattr(improvement, "_LOOK_AHEAD", 0)
    best = "policy = 'best'"
    solution = solve(
        Game.parse(f"edges = {edges.split(',')}\n[white]\n{white}\n{best}\n[black]\n{black}\n{best}")
    )
    values = chase_twin.values(twin.chain_under(solution))
    for state, truth in twin.best_values(solution, (1, -1)).items():
        assert values[state][0] - values[state][1] == pytest.approx(truth, abs=1e-9)
    assert solution.error_bound < 1e-10


def test_a_long_track_is_factorised(monkeypatch):
    monkeypatch.setattr(krylov, "bicgstab", lambda step, source, *_: source * math.nan)
    monkeypatch.setattr(krylov, "swept_gmres", lambda *_: pytest.fail("fell back"))
    odds = solve(game_of("W@a1", rules='board = "1x2000"', white_more='goals = "a2000"')).odds()
    assert abs(odds.expected_plies - 1999**2) <= odds.plies_error_bound < 1e-3


def test_unsettled_ties_are_owned_up_to(monkeypatch):
    game = game_of("F", "fsW", 'board = "4x3"', 'policy = "best"\nbarred = "d3"')
    truth = solve(game, exact=True).odds()
    monkeypatch.setattr(best_play, "_MOST_TO_SETTLE", 0)
    solution = solve(game)
    assert solution.near_ties
    assert abs(solution.odds().white - truth.white) <= solution.error_bound < 1e-9


def test_ties_are_settled_from_what_follows_them_alone(monkeypatch):
    best = 'goals = ["a1", "c1", "e1"]\npolicy = "best"\nslips = 0.25'
    game = game_of("fF@a1 fF@c1", "F@c5", 'board = "5x5"\nmeeting = "white"', black_more=best)
    monkeypatch.setattr(best_play, "_MOST_TO_SETTLE", 0)
    assert solve(game).near_ties
    monkeypatch.setattr(best_play, "_MOST_TO_SETTLE", 200)
    solution, truth = solve(game), solve(game, exact=True).odds()
    assert not solution.near_ties
    chase_twin.assert_within_bounds(solution.odds(), (truth.white, truth.black, truth.expected_plies))


def test_elimination_takes_over_and_a_wrong_guess_is_caught(monkeypatch):
    game = game_of("@a1", "N@c3", 'board = "3x4"', 'die = { K = 2, stay = 1 }\ngoals = "c4"')
    truth, honest = solve(game, exact=True).odds(), krylov.bicgstab
    monkeypatch.setattr(methods, "MAX_FALLBACK_UNKNOWNS", 0)
    for lie in (math.nan, 1 + 1e-7):
        monkeypatch.setattr(krylov, "bicgstab", lambda *arguments, lie=lie: honest(*arguments) * lie)
        chase_twin.assert_within_bounds(solve(game).odds(), (truth.white, truth.black, truth.expected_plies))


@pytest.mark.parametrize(
    ("game", "exact", "words"),
    [
        (game_of("K Q R", "N B R"), False, "about 17,179,869,184 states"),
        (game_of("K " * 16, "N " * 16, 'board = "128x128"'), False, r"about \d.\de\+\d+ states"),
        (game_of("K K", "N N"), True, "1,016,064 states .* for fractions"),
        (game_of("K K", "N", 'board = "7x7"'), True, "unknowns at once"),
    ],
    ids=range(4),
)
def test_a_game_too_large_is_refused(game, exact, words):
    with pytest.raises(LimitError, match=words):
        solve(game, exact=exact)
