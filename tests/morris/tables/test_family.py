"""The tables of the other mill games: against reference values, the plain rules, and the plain solver."""

import random

import numpy as np
import pytest
from family import random_line, random_rules
from reference import needs_shared, read_rows
from small_game import contents, random_position

from horsemill import cli, morris
from horsemill.errors import LimitError
from horsemill.morris import Counted, Outcome, Position, Rules, Tablebase
from horsemill.morris.tables.build.dense.solver import Dense
from horsemill.morris.tables.build.plan import Step
from horsemill.morris.tables.build.retrograde.seeding import seed_side
from horsemill.morris.tables.build.retrograde.states import BLOCKED
from horsemill.morris.tables.build.tuned import Tuned
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.array_index import array_index_of
from horsemill.morris.tables.format.catalog import all_subspaces
from horsemill.morris.tables.format.subspace import Subspace

LIMIT = 6


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    for rules, stones in (("three", None), ("six", None), ("twelve", 5), ("lasker", 4)):
        morris.solve(folder, rules=rules, stones=stones, quiet_plies=None)
    return folder


def outcome_in(row):
    return Outcome(row["value"], int(row["plies"]) if row["plies"] else None)


@pytest.mark.parametrize(
    ("rules", "position", "outcome"),
    [
        ("three", ".../.../... w 3 3", Outcome("win", 9)),
        ("six", ".../.../..../.../... w 6 6", Outcome("draw", None)),
        ("six", "BWB/B../.WW./WB./BBW w 0 0", Outcome("loss", 108)),
        ("twelve", "W../.BB/B.B/.B...W/.../..W/.W. w 0 0", Outcome("loss", 26)),
        ("twelve", "..B/.../W.W/.....W/B.B/.../WW. b 0 0", Outcome("win", 25)),
        ("lasker", ".../.../.B./W....W/.../.../.B. w 1 2", Outcome("win", 33)),
    ],
)
def test_known_values(family, rules, position, outcome):
    assert Tablebase.open(family).probe(Position.parse(position, rules)) == outcome


@needs_shared
@pytest.mark.parametrize(
    "rules", sorted({row["rules"] for row in read_rows("morris/family_values.tsv")}) or ["three"]
)
def test_reference_values(family, rules):
    if "," in rules:
        morris.solve(family, rules=rules, quiet_plies=None)
    rows, tables = (
        [row for row in read_rows("morris/family_values.tsv") if row["rules"] == rules],
        Tablebase(family),
    )
    assert [tables.probe(Position.parse(row["position"], rules)) for row in rows] == list(
        map(outcome_in, rows)
    )


@needs_shared
@pytest.mark.parametrize("rules", ["twelve", "lasker"])
def test_malom_values_of_whole_games(full_tables, rules):
    tables = Tablebase.open(full_tables)
    if not tables.covers(Position.start(rules)):
        pytest.skip(f"{rules} is not solved in HORSEMILL_TABLES")
    for row in read_rows("morris/family_malom.tsv"):
        if row["rules"] == rules:
            assert tables.probe(Position.parse(row["position"], rules)) == outcome_in(row), row


@pytest.mark.parametrize("seed", range(6))
def test_house_rules_agree_with_the_plain_rules(tmp_path, seed):
    chance = random.Random(seed)
    rules = (
        random_rules(chance, ["three"]) if seed % 2 else random_rules(chance, ["six"], stones=3 + seed // 4)
    )
    morris.solve(tmp_path, rules=rules, quiet_plies=LIMIT)
    assert morris.verify(tmp_path, samples=4).faults == ()
    assert_arrays_agree(Tablebase.open(tmp_path), all_subspaces(rules), chance)


@pytest.mark.parametrize(
    "rules",
    [
        "twelve,stones=4,take-from-mills=yes",
        "twelve,stones=4,slide-early=yes",
        "lasker,stones=4,flying=no,double-capture=yes",
    ],
)
def test_switches_on_the_large_boards_agree_with_the_plain_rules(tmp_path, rules):
    morris.solve(tmp_path, rules=rules, quiet_plies=LIMIT)
    assert morris.verify(tmp_path, samples=6).faults == ()
    assert_arrays_agree(Tablebase.open(tmp_path), all_subspaces(Rules(rules)), random.Random(0))


@pytest.mark.parametrize(("rules", "stones"), [("twelve", 5), ("lasker", 4)])
def test_the_second_byte_changes_no_value(tmp_path, monkeypatch, rules, stones):
    """With five stones on `twelve`, one slide can close two mills, and must be counted once."""
    for name, defers in ("never", lambda _: False), ("always", lambda subspace: not subspace.flies):
        for module in "plan", "tuned":
            monkeypatch.setattr(f"horsemill.morris.tables.build.{module}.defers", defers)
        morris.solve(tmp_path / name, rules=rules, stones=stones, quiet_plies=None)
    assert contents(tmp_path / "never") == contents(tmp_path / "always")


@pytest.mark.parametrize(("rules", "stones"), [("twelve", 5), ("lasker", 4)])
def test_stats_asks_for_a_limit_only_on_the_endings_at_hand(family, capsys, rules, stones):
    assert cli.run(["morris", "stats", "--rules", rules, "--quiet-plies", "11", "--tables", str(family)]) == 1
    assert f"solve --stones {stones} --rules {rules} --quiet-plies 11" in capsys.readouterr().err


def assert_arrays_agree(tables, subspaces, chance):
    positions = [random_position(subspace, chance) for subspace in subspaces]
    names = ("mover", "other", "mover_in_hand", "other_in_hand")
    values, plies = tables.probe_many(
        *([getattr(each, name) for each in positions] for name in names), subspaces[0].rules
    )
    outcomes = [tables.probe(position) for position in positions]
    assert values.tolist() == [["loss", "draw", "win"].index(outcome.value) - 1 for outcome in outcomes]
    assert plies.tolist() == [-1 if outcome.plies is None else outcome.plies for outcome in outcomes]


def test_the_plain_solver_is_the_twin_of_the_tuned_one(tmp_path):
    rules = Rules("twelve,stones=3,slide-early=yes,flying=no")
    morris.solve(tmp_path, rules=rules, quiet_plies=LIMIT)
    tablebase, tables = Tablebase.open(tmp_path), {}
    dense = Dense(tables.__getitem__)
    for limit in (None, LIMIT):
        censuses = {
            (c.mover, c.other, c.mover_in_hand, c.other_in_hand): c for c in tablebase.census(rules, limit)
        }
        for subspace in all_subspaces(rules, quiet_plies=limit):
            if subspace not in tables:
                pair = tuple(dict.fromkeys([subspace, subspace.opposite]))
                tables |= dense.solve(Step("dense", pair, {}, []), lambda _: None)
            assert dense.census(subspace, tables[subspace]) == censuses[subspace.numbers]
            if limit is None:
                index = array_index_of(rules.board)
                positions = index.positions(subspace)
                plies = tablebase.probe_many(*positions, *subspace.numbers[2:], rules)[1]
                found = np.where(plies < 0, codes.DRAWN, np.vectorize(codes.code_of)(np.arange(256))[plies])
                assert np.array_equal(found, tables[subspace][index.offsets(subspace, *positions)])


def test_a_bar_changes_values_on_a_small_board(tmp_path):
    rules = Rules("six,swing-back=no")
    morris.solve(tmp_path, rules=rules, stones=5, quiet_plies=LIMIT)
    tables, changed = Tablebase.open(tmp_path), 0
    for black in (".../.../BB../B../.BB", ".../.../B..B/BB./..B", ".../.../.B.B/.B./B.B"):
        position = Position.parse(f"WWW/W.W{black[7:]} w 0 0", rules)
        barred = position.replace(barred=["c5-c4"])
        outcomes = tables.probe_moves(position)
        assert tables.probe_moves(barred) == {move: outcomes[move] for move in barred.legal_moves()}
        changed += tables.probe(barred) != tables.probe(position)
        # The swing itself leads to a bar, which the solver has to have honoured.
        assert tables.probe(position) == max(outcomes.values(), key=worth)
        assert tables.probe_counted(position, LIMIT) in tables.probe_moves_counted(position, LIMIT).values()
    assert changed


def worth(outcome):
    return codes.DRAWN if outcome.plies is None else codes.code_of(outcome.plies)


@pytest.mark.parametrize(("rules", "value"), [("twelve", "draw"), ("twelve,full-board=loss", "loss")])
def test_the_full_board(tmp_path, rules, value):
    subspace = Subspace(12, 12, rules=Rules(rules))
    position = random_position(subspace, random.Random(0))
    assert Tablebase.open(tmp_path).probe(position).value == value
    assert Tablebase.open(tmp_path).probe_counted(position, 100) == Counted(
        value, None if value == "draw" else 0
    )
    values, plies = Tablebase.open(tmp_path).probe_many(position.mover, position.other, rules=rules)
    assert (values, plies) == ((0, -1) if value == "draw" else (-1, 0))


def test_a_distance_that_does_not_fit_is_refused_and_never_wraps(tmp_path, monkeypatch):
    monkeypatch.setattr(Tuned, "most_plies", lambda *_: 20)
    with pytest.raises(LimitError, match="more than 20 plies"):
        morris.solve(tmp_path, stones=3)
    assert not list(tmp_path.rglob("*.hmt"))


@pytest.mark.parametrize("rules", ["morabaraba", "twelve,double-capture=yes", "classic,swing-back=no"])
def test_rules_without_tables_are_refused_with_those_that_have_them(tmp_path, capsys, rules):
    assert cli.run(["morris", "solve", "--rules", rules, "--tables", str(tmp_path)]) == 2
    assert "classic, tournament, no-flying, lasker, twelve, six and three" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_a_board_of_ones_own_is_solved(tmp_path):
    rules = Rules("three,board=a1-b1-c1/a2-b2-c2/a3-b3-c3/a1-a2-a3/b1-b2-b3/c1-c2-c3")
    morris.solve(tmp_path, rules=rules)
    result = morris.verify(tmp_path)
    assert (result.files, result.faults) == (14, ())
    assert all(map(Tablebase.open(tmp_path).covers, random_line(random.Random(0), rules)))


def test_a_level_whose_waiting_positions_were_all_won_holds_up_no_later_one(tmp_path, monkeypatch):
    def with_stale_level(*arguments, **options):
        side = seed_side(*arguments, **options)
        side.waiting[0] = BLOCKED
        return side

    morris.solve(tmp_path / "plain", rules="lasker", stones=4, quiet_plies=None)
    monkeypatch.setattr("horsemill.morris.tables.build.tuned.seed_side", with_stale_level)
    morris.solve(tmp_path / "stale", rules="lasker", stones=4, quiet_plies=None)
    assert Tablebase(tmp_path / "stale").census("lasker") == Tablebase(tmp_path / "plain").census("lasker")
