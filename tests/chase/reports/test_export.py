"""The exported models, checked by Storm where it is installed, and everywhere by reading their commands."""

import itertools
import math
import re
from pathlib import Path

import pytest
from game_file_twin import generated_file
from reference import read_jsonl, read_rows

from horsemill import chase
from horsemill.chase.reports.render.prism.turns import list_steps

POLICIES = [("random",), ("best",), *itertools.product(("random", "best"), repeat=2)]
GAMES = [
    (chase.Game("king", "knight", "5x4"), None, None),
    (chase.Game("queen", "NN", "7x7", holes="b2,d4"), "a1", None),
    (chase.Game("RN2", "DDfF", "4x5", torus=True, holes="c3"), None, "d4"),
    (chase.Game("RD", "AAfrW", "8x3"), "a1", "h3"),
    (chase.Game("fsW", "fF", "3x4"), "a1", "b4"),
    (chase.Game("rook", "target", "1x5"), "a1", "a3"),
    (chase.Game("king", "knight", "3x3", white_policy="best"), None, None),
    (chase.Game("queen", "knight", "6x6", black_policy="best"), "a1", "f5"),
    (chase.Game("target", "fF", "3x3", black_policy="best"), None, None),
    (chase.Game("wazir", "R2", "4x4", holes="b2", white_policy="best", black_policy="best"), None, None),
]


def as_python(expression):
    expression = re.sub(r"mod\((.*?), (\d+)\)", r"((\1) % \2)", expression)
    return compile(expression.replace("&", "and").replace("|", "or").replace("true", "True"), "", "eval")


@pytest.mark.parametrize("game", [game for game, _, _ in GAMES[:6]], ids=repr)
@pytest.mark.parametrize("side", ["white", "black"])
def test_the_enabled_commands_are_the_legal_moves(game, side):
    board, (own, other) = game.board, "wb" if side == "white" else "bw"
    steps = [
        (
            as_python(step.guard),
            {name: as_python(value) for name, value in re.findall(r"(\w+)'=(.*?)\)(?: &|$)", step.update)},
        )
        for step in list_steps(game, side)
    ]
    for square, blocker in itertools.permutations(range(board.size), 2):
        names = [f"{own}x", f"{own}y", f"{other}x", f"{other}y"]
        state = dict(zip(names, board.coordinates[square] + board.coordinates[blocker], strict=True))
        targets = [
            board.at(*(eval(update.get(name, name), {}, state) for name in names[:2]))
            for guard, update in steps
            if eval(guard, {}, state)
        ]
        assert tuple(sorted(targets)) == game.moves(side, square, blocker)


def check_with_storm(exported, folder):
    stormpy = pytest.importorskip("stormpy")
    (folder / "game.prism").write_text(exported.model)
    program = stormpy.parse_prism_program(str(folder / "game.prism"))
    queries = stormpy.parse_properties(exported.properties, program)
    model = stormpy.build_model(program, queries)
    (start,) = model.initial_states
    assert not list(model.labeling.get_states("deadlock"))
    values = [stormpy.model_checking(model, query).get_value(start) for query in queries]
    return dict(zip(re.findall(r'^"(\w+)":', exported.properties, re.MULTILINE), values, strict=True))


@pytest.mark.parametrize(("game", "white", "black"), GAMES, ids=repr)
def test_storm_agrees_with_the_solver(game, white, black, tmp_path):
    values = check_with_storm(chase.export(game, white, black), tmp_path)
    odds = chase.solve(game).odds(white, black)
    assert len(values) == (4 if game.white_policy == game.black_policy else 1)
    assert values == pytest.approx({name: getattr(odds, name) for name in values}, rel=1e-5, abs=1e-5)


def test_storm_agrees_with_the_reference_rows_on_small_boards(tmp_path):
    rows = read_rows("chase/reference.tsv") or pytest.skip("no reference data in ../shared")
    for row in rows:
        (white, first), (black, second) = row["white"].split("@"), row["black"].split("@")
        rules = {key: row[key] for key in ("board", "holes", "white_policy", "black_policy")}
        game = chase.Game(white, black, torus=row["torus"] == "1", **rules)
        if game.board.size <= 36:
            for name, value in check_with_storm(chase.export(game, first, second), tmp_path).items():
                expected = float(row.get(f"p_{name}") or row[name])
                assert math.isclose(value, expected, rel_tol=1e-5, abs_tol=1e-5), (row, name)


def test_storm_agrees_with_the_reference_game_files(tmp_path):
    for row in read_jsonl("chase/files.jsonl") or pytest.skip("no reference data in ../shared"):
        values = check_with_storm(chase.export(chase.Game.parse(row["game"])), tmp_path)
        if "white_minus_black" in row:
            values = {"white_minus_black": values["white"] - values["black"]}
        expected = {name: math.inf if row[name] is None else row[name] for name in values}
        assert values == pytest.approx(expected, rel=1e-5, abs=1e-5), row["game"]


@pytest.mark.parametrize("policies", POLICIES, ids="-".join)
def test_storm_agrees_on_random_game_files(policies, tmp_path):
    for seed in range(12):
        game = generated_file(seed, policies)
        values, odds = check_with_storm(chase.export(game), tmp_path), chase.solve(game).odds()
        expected = {name: getattr(odds, name) for name in values}
        assert values == pytest.approx(expected, rel=1e-4, abs=1e-4), game.toml()


def test_properties_that_were_not_asked_for_replace_nothing(run):
    Path("m.props").write_text("mine")
    line = "export --white king@a1 --black knight@h8 --out m.prism"
    run(line)
    assert Path("m.props").read_text() == "mine" and Path("m-2.props").read_text().startswith('"white"')
    run(f"{line} --props m.props")
    run(line)
    assert Path("m.props").read_text() == Path("m-2.props").read_text() and not Path("m-3.props").exists()


def test_the_command_writes_the_model_and_its_properties(run):
    line = "export --white king@a1 --black knight@h8 --white-policy best"
    run(f"{line} --out game.prism")
    assert Path("game.prism").read_text() == run(line) == run(f"{line} --json")[0]["model"]
    assert Path("game.props").read_text() == '"white": Pmax=? [F "white_wins"];\n'
    assert "needed for the properties" in run(f"{line} --out game.props", status=2)


def test_oversized_models_are_refused(run):
    line = "export --white NN --black rook --board 127x128"
    assert "tests for blocked rides" in run(f"{line} --torus", status=2)
    assert "1,024 squares" in run(f"{line} --white-policy best --black-policy best", status=2)
