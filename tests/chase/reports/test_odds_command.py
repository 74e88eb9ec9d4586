import math
from fractions import Fraction
from unittest.mock import Mock

import pytest
from programs import run_program
from reference import needs_shared, read_rows

from horsemill import chase
from horsemill.chase.reports.verdict import word_verdict
from horsemill.errors import InputError, SolverError

COMMANDS = ["odds", "map", "fair", "sheet", "simulate", "export"]


def test_json_has_full_doubles(run, king_and_knight):
    (fields,) = run("odds --white King@A1 --black knight@h8 --json")
    assert fields["white"] == pytest.approx(0.492395298708, abs=1e-11)
    assert fields["expected_plies"] == pytest.approx(74.7738938988, abs=1e-9)
    assert fields["black"] == king_and_knight.odds("a1", "h8").black
    assert (fields["never"], fields["verdict"]) == (0, "black")
    assert 0 < fields["error_bound"] <= 1e-9 and "exact" not in fields


def test_exact_fractions_and_their_doubles(run):
    (fields,) = run("odds --white knight@a1 --black knight@c3 --board 3x3 --exact --json")
    assert fields["exact"] == {"white": "0", "black": "1", "never": "0", "expected_plies": "16"}
    (fields,) = run("odds --white king --black knight --board 3x3 --exact --json")
    assert 0 < abs(Fraction(fields["exact"]["white"]) - Fraction(fields["white"])) <= fields["error_bound"]
    assert f"exactly {fields['exact']['white']}" in run(
        "odds --white king --black knight --board 3x3 --exact"
    )


def test_a_game_that_may_never_end_has_no_length(run):
    line = "odds --white bishop@a1 --black bishop@a2 --board 4x4"
    (fields,) = run(f"{line} --exact --json")
    assert (fields["never"], fields["expected_plies"], fields["exact"]["expected_plies"]) == (1, None, None)
    assert "unbounded" in run(line)


def test_best_players_are_told_their_moves(run):
    line = "odds --white rook@a1 --black king@a4 --board 4x4 --white-policy best"
    assert run(f"{line} --json")[0]["best_move"] == "a4"
    assert "White's best move is a1-a4." in run(line)
    line = "odds --white wazir@a1 --black rook@b2 --board 3x3 --black-policy best"
    assert run(f"{line} --json")[0]["best_replies"] == {"b1": "b1", "a2": "a2"}
    assert "After a pass, Black's best move is b2-b1." in run(line.replace("wazir@a1", "target@b1"))


@needs_shared
def test_the_options_reach_every_small_reference_game(run):
    for row in read_rows("chase/reference.tsv"):
        if chase.Board.parse(row["board"]).size <= 12:
            options = [
                f"--{key.replace('_', '-')} '{row[key]}'"
                for key in row
                if not key.startswith(("p_", "e", "t"))
            ]
            (fields,) = run(f"odds {' '.join(options)} {'--torus' * int(row['torus'])} --exact --json")
            assert fields["exact"]["white"] == row["p_white_exact"]
            assert (fields["exact"]["expected_plies"] or "") == row["expected_plies_exact"]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--white knigth@a1 --black king", "knight"),
        ("--white king@i1 --black king", "off the 8x8 board"),
        ("--white king@c3 --black king --holes d4 --holes c3", "c3 is a hole"),
        ("--white king@c3 --black king@c3", "both pieces start on c3"),
        ("--white 'king a1' --black king", "did you mean king@a1?"),
        ("--white king@ --black king", "expected a square after @"),
        ("--white king@a1 --black king --board 500x500", "limit"),
        ("--white king@a1", "--black is missing"),
        ("--white king@a1 --black king --white-policy best --white-policy random", "given 2 times"),
        ("--white king@a1 --black king --open b2", "no piece starts on b2"),
        ("--game game.toml --torus", "--torus does not go with --game"),
        ("--game nowhere.toml", "nowhere.toml: no such file"),
    ],
)
def test_every_command_refuses_an_impossible_game(command, options, cause, run):
    assert cause in run(f"{command} {options}", status=2)


def test_a_small_game_loads_no_heavy_library():
    script = (
        "import sys; from horsemill import cli;"
        "cli.run('chase odds --white king --black knight'.split());"
        "print(sorted({'numba', 'scipy', 'rich', 'matplotlib', 'flint'} & set(sys.modules)))"
    )
    assert run_program("python", "-c", script).stdout.endswith("\n[]\n")


@pytest.mark.parametrize(
    ("white", "black", "bound", "words"),
    [
        (0.50001, 0.49999, 1e-9, "White is likelier"),
        (0.50001, 0.49999, 1e-4, "too close to tell"),
        (0.5, 0.5, 1e-9, "differ by less than 1e-6"),
        (0.5, 0.5, 1e-4, "too close to tell"),
        (0.0, 1.0, 1e-15, "Black is all but sure"),
        (1e-9, 0.0, 1e-12, "hardly ever ends"),
    ],
)
def test_the_verdict_claims_only_what_is_proven(white, black, bound, words):
    odds = chase.Odds(white, black, 1 - white - black, 9.0 if white + black == 1 else math.inf, bound, 0.0)
    assert words in word_verdict(odds, ("white", "black"))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("--white king@a1 --black target@h8", "White is sure to win."),
        ("--white target --black rook --board 3x3 --exact", "Black is sure to win."),
        ("--white king@a1 --black king@a2 --board 1x5", "White is sure to win."),
        ("--white wazir@a1 --black king@a3 --board 1x5", "Black is sure to win."),
        ("--white fF@a1 --black target@h8", "Only White can win, but"),
        ("--white ferz@a1 --black ferz@a2 --board 40x40", "Nobody can win"),
    ],
)
def test_a_side_without_any_chance_is_told_from_one_with_little(run, game, words):
    assert words in run(f"odds {game}")


def test_two_best_players_need_no_bound_and_no_limit_on_fractions(run):
    line = "odds --white queen@a1 --black target@b3 --board 15x15 --white-policy best --black-policy best"
    assert "White is sure to win.\n" in run(line)
    (fields,) = run(f"{line.replace('@b3', '')} --exact --json")
    # She takes 42 of the 224 squares at once, and the rest with her second move.
    assert Fraction(fields["exact"]["expected_plies"]) == Fraction(42 + 3 * 182, 224)
    assert fields["near_ties"] is False


@pytest.mark.parametrize(
    "line",
    [
        "sheet --white king --black knight --board 80x80",
        "simulate --white king --black knight --board 80x80 --cap 9",
        "odds --white king --black knight --board 80x80 --cap 9",
        "fair --white king --black knight --board 80x80 --median 9",
        "sheet --white queen --black queen --board 56x56",
        "sheet --white king --black knight --board 44x44 --holes b3",
    ],
)
def test_a_report_too_large_for_memory_is_refused_before_the_solve(line, run, monkeypatch):
    monkeypatch.setattr("horsemill.chase.numerics.work.available_memory", lambda: 10**9)
    monkeypatch.setattr(chase, "solve", lambda *_, **__: pytest.fail("it started"))
    assert "of memory, and 1.0 GB is available" in run(line, status=2)


def test_a_pairing_without_an_answer_is_named(run, monkeypatch):
    monkeypatch.setattr("horsemill.chase.solving.solve", Mock(side_effect=SolverError("no proof")))
    assert "White rook against" in run("fair --white rook,king --black king", status=1)


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "fair"])
def test_a_second_piece_is_refused_and_sent_to_game_files(command, run):
    for extra in ("--white rook@b1", "--black rook@b1"):
        assert "--game FILE" in run(f"{command} --white king@a1 --black king {extra}", status=2)


def test_a_tiny_chance_for_one_side_alone_is_no_draw(run):
    # White has to go left 25 times running to reach it.
    line = "odds --white fF@z1 --black target@a26 --board 27x26"
    assert "Only White can win" in run(line) and 0 < run(f"{line} --json")[0]["white"] < 1e-6
    assert "Nobody can win" in run("odds --white bishop@a1 --black ferz@a2 --board 4x4")


def test_odds_under_a_cap(run):
    line = "odds --white wazir@b1 --black target@d1 --board 4x1 --cap 7"
    # Right twice; or one detour, to the left or back from c1, and then right twice.
    white = Fraction(1, 4) + Fraction(1, 2) * Fraction(1, 4) + Fraction(1, 4) * Fraction(1, 4)
    exact, plain = (run(f"{line} {more} --json")[0]["capped"] for more in ("--exact", ""))
    assert exact["exact"] == {"white": str(white), "black": "0", "undecided": str(1 - white)}
    assert abs(plain["white"] - white) <= plain["error_bound"] < 1e-12
    assert f"exactly {white}" in run(f"{line} --exact")
    assert "in fractions, the limit is" in run(f"{line}000 --exact", status=2)


@pytest.mark.parametrize(
    "call",
    [
        lambda solved: chase.sheet(solved.game),
        lambda solved: chase.sheet(solved, cap="40"),
        lambda solved: chase.sheet(solved, cap=2.5),
        lambda solved: chase.sheet(solved, payout="3:2"),
        lambda solved: chase.sheet(solved, payout={"red": 2}),
        lambda solved: chase.sheet(solved, progress=True),
        lambda solved: chase.sheet(solved, 1.5),
        lambda solved: chase.start_map(None, "a1"),
        lambda solved: chase.start_map(solved, "a1").svg(["white"]),
        lambda solved: chase.fair_starts(solved, count="3"),
        lambda solved: chase.fair_starts(solved, aim=0.02),
        lambda solved: chase.Aim(edge="2%"),
        lambda solved: chase.rank_pairings(solved.game),
        lambda solved: chase.rank_pairings(["king"]),
        lambda solved: chase.simulate(solved, games=1e4),
        lambda solved: chase.simulate(solved, seed="x"),
        lambda solved: chase.play_out("king"),
        lambda solved: chase.report_odds(solved, cap=True),
        lambda solved: chase.export("game.toml"),
    ],
)
def test_a_wrong_type_is_bad_input_like_any_other(call, king_and_knight):
    with pytest.raises(InputError, match="expected"):
        call(king_and_knight)
