"""The values under a limit of quiet plies."""

import random
import shutil
from functools import cache

import pytest
from reference import needs_shared, read_rows
from small_game import contents, random_position

from horsemill import morris
from horsemill.errors import CorruptTableError, MissingTableError
from horsemill.morris import Counted, Position, Rules, Tablebase
from horsemill.morris.tables.format.subspace import Subspace

LONG_WIN = Position.parse("W../B../.WB/B..B../.../.../W.. w 0 0")


@pytest.fixture(scope="module")
def under_twenty(endings, tmp_path_factory):
    folder = shutil.copytree(endings, tmp_path_factory.mktemp("twenty") / "tables")
    morris.solve(folder, stones=5, quiet_plies=20)
    return Tablebase.open(folder)


@pytest.mark.parametrize(
    ("limit", "position", "counted"),
    [
        (100, "W../B../..W/W...../..B/.../..B b 0 0", Counted("win", 11)),
        (20, ".../..B/..W/B....W/.../.WB/... w 0 0", Counted("win", 15)),
        (20, ".B./W../.../..BW../..W/..B/... b 0 0", Counted("loss", 20)),
        (20, ".../.../BWW/..BB../..W/.../... w 0 0", Counted("draw", None)),
    ],
)
def test_known_values(under_twenty, limit, position, counted):
    assert under_twenty.probe_counted(Position.parse(position), limit) == counted


@needs_shared
@pytest.mark.parametrize("whole", [False, True])
def test_reference_values(request, whole):
    tables = (
        Tablebase.open(request.getfixturevalue("full_tables"))
        if whole
        else request.getfixturevalue("under_twenty")
    )
    checked = 0
    for row in read_rows("morris/counted_values.tsv"):
        position, limit = Position.parse(row["position"]), int(row["limit"])
        if tables.covers(position, limit) or (whole and limit == 100):
            plies = int(row["plies_to_capture"]) if row["plies_to_capture"] else None
            assert tables.probe_counted(position, limit) == Counted(row["value"], plies), row
            checked += 1
    assert checked > 40


def test_a_search_that_counts_agrees_at_every_count(tmp_path):
    rules, limit = Rules("three,stones=4"), 4
    morris.solve(tmp_path, rules=rules, quiet_plies=limit)
    tables, chance = Tablebase.open(tmp_path), random.Random(0)

    @cache
    def score(position, count):
        if position.is_over():
            return -1
        if count == limit:
            return 0
        return max(-score(position.play(move), (count + 1) * move.quiet) for move in position.legal_moves())

    changed = 0
    for numbers in [(3, 3), (4, 3), (3, 4), (4, 4), (2, 2, 2, 2), (2, 3, 2, 1)] * 30:
        position = random_position(Subspace(*numbers)._replace(rules=rules), chance)
        counted = tables.probe_counted(position, limit)
        changed += counted.value != tables.probe(position).value
        for count in range(1 if position.mover_in_hand else limit):
            holds = counted.plies_to_capture is not None and counted.plies_to_capture <= limit - count
            assert score(position, count) == (holds and (1 if counted.value == "win" else -1)), position
    assert changed


@pytest.mark.parametrize("limit", [5, 6])
def test_the_search_of_the_placing_phase_gives_what_its_tables_would(tmp_path, monkeypatch, limit):
    rules, chance = Rules("classic,stones=4"), random.Random(0)
    subspaces = [Subspace(*numbers, rules) for numbers in [(3, 3, 1, 0), (2, 3, 1, 0), (2, 2, 1, 1)]]
    positions = [random_position(subspace, chance) for subspace in subspaces * 60]
    stored = morris.solve(tmp_path, rules=rules, quiet_plies=limit)
    tables = Tablebase.open(tmp_path)
    expected = [tables.probe_counted(position, limit) for position in positions]
    assert any(
        each.value != tables.probe(position).value for position, each in zip(positions, expected, strict=True)
    )

    monkeypatch.setattr("horsemill.morris.tables.format.subspace._SHORTEST_SEARCHED_LIMIT", limit)
    shutil.rmtree(tmp_path / f"quiet-{limit}")
    tables = Tablebase.open(tmp_path)
    assert not tables.covers(positions[0], limit)
    assert morris.solve(tmp_path, rules=rules, quiet_plies=limit).bytes < stored.bytes
    assert tables.covers(positions[0], limit)
    assert [tables.probe_counted(position, limit) for position in positions] == expected


def test_the_longest_wait_for_a_capture_is_as_long_as_the_census_says(under_twenty):
    censuses = under_twenty.census(quiet_plies=20)
    assert max(census.longest_plies for census in censuses) == 20
    for census in (census for census in censuses if census.wins):
        assert under_twenty.probe_counted(census.longest_win_position, 20) == Counted(
            "win", census.longest_win
        )


def test_a_limit_adds_files_and_touches_none(spare):
    before = (
        contents(spare),
        {path: path.stat().st_mtime_ns for path in spare.rglob("*.*") if path.suffix != ".lock"},
    )
    assert not Tablebase.open(spare).covers(LONG_WIN, 30)
    with pytest.raises(MissingTableError, match="solve --stones 4 --quiet-plies 30 --tables"):
        Tablebase.open(spare).probe_counted(LONG_WIN, 30)
    assert morris.solve(spare, stones=4, quiet_plies=30).files_built == 4
    assert contents(spare).items() > before[0].items()
    assert {path: path.stat().st_mtime_ns for path in before[1]} == before[1]
    assert Tablebase.open(spare).limits() == [30]


def test_a_table_of_another_limit_is_refused_and_rebuilt(spare):
    for limit in (10, 30):
        morris.solve(spare, stones=4, quiet_plies=limit)
    before, name = contents(spare), "flying/3-4-0-0.hmt"
    (spare / "quiet-30" / name).write_bytes(before[f"quiet-10/{name}"])
    with pytest.raises(CorruptTableError, match=r"limit of 10 quiet plies.*--quiet-plies 30"):
        Tablebase.open(spare).probe_counted(LONG_WIN, 30)
    assert len(morris.verify(spare, samples=0).faults) == 1
    plans = []
    assert morris.solve(spare, stones=4, quiet_plies=30, on_plan=plans.append).files_built == 1
    assert plans[0].damaged == (f"quiet-30/{name}",)
    assert contents(spare) == before
