"""The tables' values against published ones, other solvers' and the plain rules."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from reference import needs_shared, read_rows
from small_game import random_position, small_subspaces

from horsemill import morris
from horsemill.errors import InvalidPositionError, MissingTableError
from horsemill.morris import Outcome, Position, Tablebase
from horsemill.morris.rules.rule_set import RULE_SETS
from horsemill.morris.tables.format.catalog import all_subspaces, subspace_named
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.probe import batch

SAMPLE = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"


@pytest.fixture(params=["small_game", "full_tables"])
def tables(request):
    with Tablebase.open(request.getfixturevalue(request.param)) as opened:
        yield opened, request.param == "full_tables"


def reference_positions(name):
    for row in read_rows(f"morris/{name}.tsv"):
        rules = row.get("rules", "no-flying" if name == "no_flying_sample" else "classic")
        for one in ("classic", "tournament") if rules == "both" else (rules,):
            yield (
                Position.parse(row["position"], one),
                row["value"],
                row.get("plies") or row.get("win_in_plies"),
            )


def columns(positions):
    names = ("mover", "other", "mover_in_hand", "other_in_hand")
    return [np.array([getattr(position, name) for position in positions]) for name in names]


def as_outcomes(values, plies):
    names = {1: "win", 0: "draw", -1: "loss"}
    return [
        Outcome(names[v], None if p == -1 else p)
        for v, p in zip(values.tolist(), plies.tolist(), strict=True)
    ]


@needs_shared
@pytest.mark.parametrize("name", ["malom_sample", "solved_sample", "no_flying_sample", "puzzles"])
def test_reference_values(tables, name):
    tablebase, complete = tables
    rows = [row for row in reference_positions(name) if complete or tablebase.covers(row[0])]
    assert rows
    for position, value, plies in rows:
        outcome = tablebase.probe(position)
        assert outcome.value == value, position
        assert not plies or outcome.plies == int(plies), position
    for rules in RULE_SETS[:3]:
        positions = [position for position, *_ in rows if position.rules is rules and not position.is_over()]
        many = tablebase.probe_many(*columns(positions), rules)
        assert as_outcomes(*many) == [tablebase.probe(position) for position in positions]


@needs_shared
@pytest.mark.parametrize("name", ["published_subspaces", "malom_sector_totals"])
def test_reference_census(tables, name):
    tablebase, complete = tables
    ours = {f"{c.mover}_{c.other}_{c.mover_in_hand}_{c.other_in_hand}": c for c in tablebase.census()}
    rows = [row for row in read_rows(f"morris/{name}.tsv") if complete or row["sector"] in ours]
    assert rows
    for row in rows:
        for field in ("wins", "draws", "losses", "longest_win", "longest_loss"):
            assert getattr(ours[row["sector"]], field) == (int(row[field]) if row[field] else None), row


def test_published_census_of_three_against_three(endings):
    census = Tablebase.open(endings).census()[0]
    assert (census.wins, census.draws, census.losses, census.longest_plies) == (140_621, 269, 28_736, 26)


def test_the_longest_win_is_as_long_as_the_census_says(tables):
    tablebase, _ = tables
    for rules in RULE_SETS[:3]:
        for census in tablebase.census(rules):
            if census.wins:
                assert tablebase.probe(census.longest_win_position) == Outcome("win", census.longest_win)


def test_headline_figures(full_tables):
    tablebase = Tablebase.open(full_tables)
    for rules, longest in (("classic", 206), ("tournament", 204)):
        assert tablebase.probe(Position.start(rules)).value == "draw"
        placing = [census for census in tablebase.census(rules) if census.mover_in_hand]
        assert max(census.longest_plies or 0 for census in placing) == longest
    tallies = [census.double_mills for census in tablebase.census() if census.double_mills]
    assert list(map(sum, zip(*tallies, strict=True))) == [283_525_953, 15_037_015, 2_007_915]
    assert tablebase.probe(Position.parse(SAMPLE)).value == "draw"
    assert tablebase.probe(Position.parse(SAMPLE, "no-flying")) == Outcome("win", 7)
    for rules, tally in (("classic", (74_941, 96_755, 0)), ("no-flying", (171_696, 0, 0))):
        (six_four,) = (c for c in tablebase.census(rules) if (c.mover, c.other, c.mover_in_hand) == (6, 4, 0))
        assert six_four.double_mills == tally


def test_every_table_agrees_with_its_successors(small_game):
    result = morris.verify(small_game, samples=20)
    assert result.ok
    assert result.positions > 500


@pytest.mark.parametrize("rules", RULE_SETS[:3], ids=str)
def test_one_probe_many_probes_and_symmetric_images_agree(small_game, rules, monkeypatch):
    monkeypatch.setattr(batch, "_MOST_SUCCESSORS", 20_000)
    tablebase, chance = Tablebase.open(small_game), random.Random(1)
    positions = [
        random_position(subspace, chance) for subspace in small_subspaces(rules, 5) for _ in range(2)
    ]
    outcomes = [tablebase.probe(position) for position in positions]
    assert {outcome.value for outcome in outcomes} == {"win", "draw", "loss"}
    assert as_outcomes(*tablebase.probe_many(*columns(positions), rules)) == outcomes
    images = [position.image(chance.choice(morris.SYMMETRIES)) for position in positions]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(Tablebase.open(small_game).probe, images)) == outcomes


def test_moves_are_seen_from_the_mover_and_count_themselves(endings):
    position = Position.parse("BBB/W.W/WW./....../.../.../... w 0 0")
    moves = Tablebase.open(endings).probe_moves(position)
    assert list(moves) == position.legal_moves()
    assert {outcome for move, outcome in moves.items() if move.captures} == {Outcome("win", 1)}


def test_finished_positions_need_no_table(tmp_path):
    tablebase = Tablebase.open(tmp_path / "absent")
    short = Position.parse("WW./BBB/.../....../.../.../... w 0 0")
    both = [short, short.replace(white_to_move=False)]
    assert all(map(tablebase.covers, both))
    assert [tablebase.probe(position) for position in both] == [Outcome("loss", 0), Outcome("win", 0)]
    assert as_outcomes(*tablebase.probe_many(*columns(both))) == [Outcome("loss", 0), Outcome("win", 0)]
    assert tablebase.probe_moves(short) == {}


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (Position.parse(SAMPLE), "`horsemill morris solve --stones 6 --tables .*` builds it"),
        (Position.parse(SAMPLE, "no-flying"), "solve --stones 6 --rules no-flying --tables"),
        (Position.start("tournament"), "`horsemill morris solve --rules tournament --tables"),
        (Position.start("six"), "`horsemill morris solve --rules six --tables"),
        (Position(7, 56, True, 2, 0, "lasker"), "solve --stones 5 --rules lasker --tables"),
        (Position.start("morabaraba"), "morabaraba rules cannot be solved.*lasker, twelve, six and three"),
        (Position.parse("WWW/BBB/.../....../.../.../... w 0 4"), "since no game does"),
    ],
)
def test_a_missing_table_names_its_command(endings, position, message):
    tablebase = Tablebase.open(endings)
    assert not tablebase.covers(position)
    for probe in (
        tablebase.probe,
        tablebase.probe_moves,
        lambda p: tablebase.probe_many(*columns([p]), p.rules),
    ):
        with pytest.raises(MissingTableError, match=message):
            probe(position)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([7, 7], [56, 7]), "position 1.*both sides"),
        (([7], [1 << 24]), "not a set"),
        (([7], [-1]), "not a set"),
        (([7], [56], 7), "10 stones"),
        (([7], [56], 0, -1), "negative"),
        (([7.0], [56]), "integers"),
        (([7, 7, 7], [56, 56]), "shape"),
    ],
)
def test_probe_many_refuses_what_is_no_position(endings, arguments, message):
    with pytest.raises(InvalidPositionError, match=message):
        Tablebase.open(endings).probe_many(*arguments)


def test_probe_many_keeps_the_shape(endings):
    tablebase = Tablebase.open(endings)
    assert tablebase.probe_many([[7], [11]], [112, 224, 448])[0].shape == (2, 3)
    assert tablebase.probe_many([], [])[1].shape == (0,)


@pytest.mark.parametrize("rules", ["tournament", "lasker", "twelve"])
def test_the_subspaces_are_those_of_the_whole_game(rules):
    numbers = {subspace: number for number, subspace in enumerate(all_subspaces(morris.Rules(rules)))}
    assert Subspace.of(Position.start(rules)) in numbers
    for subspace, number in numbers.items():
        assert subspace_named(subspace.file_name, None).numbers == subspace.numbers
        for placed in [False] * subspace.sliding + [True] * subspace.placing:
            for taken in (0, *subspace.captures(placed)):
                after = subspace.after(placed, taken)
                assert after.lost or numbers[after] <= number + (after == subspace.opposite)
                assert after.lost or after.stored or subspace.stored or not subspace.sliding


def test_tables_of_format_version_1_still_open():
    folder = Path(__file__).parents[1] / "data" / "tables-v1"
    tablebase = Tablebase.open(folder)
    assert morris.verify(folder).ok
    assert tablebase.probe(Position.parse(".../.../BWW/..BB../..W/.../... w 0 0")) == Outcome("win", 25)
    assert tablebase.census()[0].draws == 269
    assert tablebase.probe(Position.parse("WW./B.B/.../....../.../.../... w 1 1")).plies == 1
