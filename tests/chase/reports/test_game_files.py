"""Every report on game files: against the solver, the plain rules, and known values."""

import csv
import io
import itertools
import random
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from game_file_twin import generated_file

from horsemill import chase

EXAMPLES = Path(__file__).parents[3] / "examples"
POLICIES = [("random",), ("best",), *itertools.product(("random", "best"), repeat=2)]
AWKWARD = """
edges = ["=A1 <b", "<b $x$", "$x$ > =A1", "$x$ сад"]
[white]
pieces = ["W@сад"]
[black]
pieces = ["W"]
"""


def example(name):
    return f"--game {shlex.quote(str(EXAMPLES / name))}.toml"


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
def test_play_outs_agree_with_the_solver_on_random_game_files(policies):
    for seed in range(8):
        solution = chase.solve(generated_file(seed, policies))
        result = chase.simulate(solution, games=400, seed=seed, cap=7 if seed % 2 else None)
        for estimate in filter(None, (result.white, result.black, result.undecided, result.plies)):
            # The whole width of a 95% interval is four standard errors.
            allowed = max(estimate.high - estimate.low, 0.02 * estimate.computed) + 1e-9
            assert abs(estimate.simulated - estimate.computed) <= allowed, solution.game.toml()


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
def test_a_cap_in_floats_is_within_its_bound_of_the_fractions(policies):
    for seed in range(4):
        game = generated_file(seed, policies)
        exact = chase.solve(game, exact=True)
        fractions, floats = chase.report_odds(exact, cap=9).capped, chase.sheet(exact, cap=9).capped
        assert abs(floats.white - fractions.white) <= floats.error_bound, game.toml()
        assert abs(floats.black - fractions.black) <= floats.error_bound, game.toml()


def test_a_knight_returns_to_its_corner_in_168_moves(run):
    (odds,) = run(f"odds {example('knights-return')} --cap 2 --exact --json")
    assert (odds["exact"]["expected_plies"], odds["capped"]["exact"]["white"]) == ("168", "1/6")
    assert (odds["white_start"], odds["black_start"], odds["game"]["black"]) == ("a1", None, None)


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_is_proven_whole(path):
    assert not chase.solve(chase.Game.load(path)).near_ties


def test_a_sheet_owns_up_to_unsettled_ties(monkeypatch):
    game = chase.Game.parse(
        'board = "4x3"\n[white]\npieces = "F"\npolicy = "best"\nbarred = "d3"\n[black]\npieces = "fsW"'
    )
    assert "too close to tell apart" not in chase.sheet(chase.solve(game)).html()
    monkeypatch.setattr("horsemill.chase.explicit.best_play._MOST_TO_SETTLE", 0)
    sheet = chase.sheet(chase.solve(game))
    assert sheet.to_json()["near_ties"] and "too close to tell apart" in sheet.html()


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_game_that_is_over_before_black_moves_has_a_sheet():
    game = chase.Game.parse('edges = ["a b"]\n[white]\npieces = "W@a"\n[black]\npieces = "W@b"')
    assert chase.sheet(chase.solve(game), cap=3).length.percentile_99 == 1


def test_the_sheet_gives_the_rules_that_a_reader_could_not_guess(run):
    Path("g.toml").write_text(
        'board = "3x3"\nturns = "together"\n[white]\npieces = ["W@a1", "W@b1"]\ngoals = "c3"\n'
        '[black]\npieces = "W@b3"\ngoals = "c1"\npolicy = "best"'
    )
    text = " ".join(run("sheet --game g.toml").split())
    for rule in ("One piece moves", "then the least to lose", "A meeting counts before", "White's result"):
        assert text.count(rule) == 1
    assert "A loss counts" not in run(f"sheet {example('knights-return')}")


def test_best_moves_name_the_roll_and_the_piece(run):
    Path("g.toml").write_text(
        'board = "5x1"\n[white]\npieces = ["@a1", "@c1"]\n'
        'die = { W = 1, D = 1 }\ngoals = ["e1"]\npolicy = "best"'
    )
    assert "After a roll of D, White's best move is c1-e1." in run("odds --game g.toml")
    last = run("odds --game g.toml --json")[0]["best_moves"][-1]["move"]
    assert (last["piece"], last["roll"], last["target"]) == (1, "D", "e1")


@pytest.mark.parametrize(("name", "opened"), [("hexagon-escape", "d4"), ("cat-and-mouse", "black")])
def test_a_map_and_the_fair_starts_of_an_opened_piece(run, name, opened):
    game, line = chase.Game.load(EXAMPLES / f"{name}.toml"), f"{example(name)} --open {opened}"
    (found,) = run(f"map {line} --json")
    cell = min(found["cells"], key=lambda cell: round(abs(cell["white"] - cell["black"]), 9))
    moved = game.with_starts(**{found["open_side"]: cell["square"]})
    assert cell["white"] == pytest.approx(chase.solve(moved).odds().white)
    starts = run(f"fair {line} --count 99 --json")
    assert starts[0][f"{found['open_side']}_start"] == cell["square"]
    assert sum(start["equivalent_starts"] for start in starts) == len(found["cells"])
    label = f"{100 * cell['white']:.1f}"
    drawn = set(ElementTree.fromstring(run(f"map {line} --format svg")).itertext())
    assert label in run(f"map {line}") and {label, *game.board.squares} <= drawn
    assert "as in --open" in run(f"map {example(name)}", status=2)


def test_a_map_s_names_stay_text_everywhere(run):
    Path("g.toml").write_text(AWKWARD, encoding="utf-16")
    rows = csv.reader(io.StringIO(run("map --game g.toml --format csv")))
    assert [row[0] for row in rows] == ["square", "'=A1", "<b", "$x$"]
    assert {"<b", "$x$"} <= set(ElementTree.fromstring(run("map --game g.toml --format svg")).itertext())
    page = run("sheet --game g.toml --format html")
    assert "&lt;b" in page and "<b " not in page
    assert run("export --game g.toml").isascii()
    Path("g.toml").write_text(AWKWARD, encoding="cp1251")
    assert "сад" in run("odds --game g.toml --encoding cp1251")


def test_the_sheet_holds_the_file_that_makes_it_again(run):
    text = run(f"sheet {example('cat-and-mouse')} --open garden --cap 5")
    file, command = text.split("The file game.toml")[1].split("To make this sheet again")
    Path("game.toml").write_text(file)
    assert run(command.split("chase ")[1]) == text
    assert "at random in 1/2 of its turns" in " ".join(text.split())


@pytest.mark.parametrize("command", ["map", "sheet", "export"])
def test_an_out_that_cannot_be_written_is_refused_before_the_solve(run, command, monkeypatch):
    monkeypatch.setattr(chase, "solve", lambda *_, **__: pytest.fail("it started"))
    Path("g.txt").write_text(
        '[white]\npieces = ["K@a1"]\npolicy = "best"\n[black]\npieces = ["N"]\npolicy = "best"'
    )
    Path("folder.txt").mkdir()
    for out, cause in [("g.txt", "is the input"), ("no/m.txt", "no folder"), ("folder.txt", "is a folder")]:
        assert cause in run(f"{command} --game g.txt --out {out}", status=2)
    assert "end the name in" in run(f"{command} --game g.txt --out m.pdf", status=2)


def test_bounded_percentiles_hold_on_slow_games_with_dead_ends():
    bounded = 0
    for seed in range(12):
        draw = random.Random(seed)
        ring = [f"{place} {(place + 1) % 6}" for place in range(6)]
        exits = [f"{draw.randrange(6)} > {end}" for end in ("goal", "trap", "pit")]
        side = f'pieces = "@0"\ndie = {{ W = 1, stay = {draw.randrange(9)} }}\ngoals = "goal"\ntraps = "trap"'
        solution = chase.solve(chase.Game.parse(f"edges = {ring + exits}\n[white]\n{side}"))
        exact, early = (chase.sheet(solution, follow=follow).length for follow in (None, 1))
        for name in ("median", "percentile_90", "percentile_99"):
            assert getattr(early, name) == pytest.approx(
                getattr(exact, name), rel=0.01 * (name in early.estimated)
            )
        bounded += early.bins[-1].estimated
    assert bounded >= 6
