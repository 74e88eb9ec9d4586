import json

import numpy as np
import pytest

from horsemill import cli, morris
from horsemill.errors import LimitError

NUMBERS = {"win": 1, "draw": 0, "loss": -1}
SMALL = ["three", "three,stones=4,swing-back=no,double-capture=yes,flying=yes"]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    for rules in SMALL:
        morris.solve(folder, rules=morris.Rules.named(rules), quiet_plies=None)
    return morris.Tablebase.open(folder)


def positions(data):
    columns = [data[name].tolist() for name in ("mover", "other", "mover_in_hand", "other_in_hand")]
    return [
        morris.Position(a, b, True, c, d, str(data["rules"])) for a, b, c, d in zip(*columns, strict=True)
    ]


def check_labels(data, tables):
    found = positions(data)
    assert len({position.canonical() for position in found}) == len(found)
    for row, position in enumerate(found):
        outcome = tables.probe(position)
        assert data["value"][row] == NUMBERS[outcome.value]
        assert data["plies"][row] == (-1 if outcome.plies is None else outcome.plies)
        listed = data["keep_row"] == row
        assert sorted(zip(data["keep_action"][listed], data["keep_taken"][listed], strict=True)) == sorted(
            (morris.actions_of(move)[0], move.taken)
            for move, result in tables.probe_moves(position).items()
            if result.value == outcome.value
        )


@pytest.mark.parametrize("source", ["even", "play"])
def test_the_file_agrees_with_single_probes(source, endings, tmp_path, capsys):
    out = tmp_path / "data.npz"
    command = ["morris", "dataset", "--count", "200", "--stones", "4", "--from", source, "--out", str(out)]
    assert cli.run([*command, "--tables", str(endings), "--json"]) == 0
    data, report = dict(np.load(out)), json.loads(capsys.readouterr().out)
    check_labels(data, morris.Tablebase.open(endings))
    assert set(np.bitwise_count(data["mover"])) == {3, 4}
    assert (report["positions"], report["wins"]) == (200, (data["value"] == 1).sum())


@pytest.mark.parametrize("rules", SMALL)
@pytest.mark.parametrize("source", ["even", "play"])
def test_other_rules_and_stones_in_hand(rules, source, small):
    data = morris.dataset(200, small, rules=rules, source=source)
    check_labels(data, small)
    assert data["mover_in_hand"].any() == (source == "play")


def test_every_position_can_be_had_and_no_more(small):
    # By Burnside's lemma: (1680 + 4 mirrors × 36) / 8.
    assert len(set(positions(morris.dataset(228, small, rules="three")))) == 228
    with pytest.raises(LimitError, match="only 228"):
        morris.dataset(229, small, rules="three")


def test_no_image_crosses_the_split_even_between_seeds(small):
    first, again, second = (
        morris.dataset(150, small, rules="three", test_share=0.3, seed=s) for s in (1, 1, 2)
    )
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["mover"], second["mover"])
    sides = {True: set(), False: set()}
    for data in (first, second):
        for position, is_test in zip(positions(data), data["test"].tolist(), strict=True):
            sides[is_test].update(position.images())
    assert not sides[True] & sides[False] and 0.2 < first["test"].mean() < 0.4


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--stones", "6"], 1, "solve"),
        (["--stones", "2"], 2, "3 to 9 stones"),
        (["--stones", "3", "--count", "200000"], 2, "only 169,626"),
        (["--count", "1" + "0" * 12], 2, "memory"),
        (["--out", "data.csv"], 2, ".npz"),
        (["--rules", "morabaraba"], 2, "morabaraba"),
    ],
)
def test_refusals_are_one_line_and_write_nothing(
    options, status, cause, endings, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    command = ["morris", "dataset", "--count", "9", "--out", "data.npz", "--tables", str(endings), *options]
    assert cli.run(command) == status
    error = capsys.readouterr().err
    assert cause in error and error.count("\n") == 1 and not list(tmp_path.iterdir())
