import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from programs import run_program
from reference import needs_shared, read_rows

from horsemill.errors import InputError
from horsemill.morris import NO_FLYING, Move, Outcome, Position, Tablebase, analyze

COWBOY = ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"
FORK = "..B/.W./.../.....B/..W/..W/..B w 0 0"
BLOCKED = "WBW/.../.../B....B/.../.../WBW w 0 0"
PUZZLES = read_rows("morris/puzzles.tsv")
FLIPPED = {"win": "loss", "draw": "draw", "loss": "win"}


def final(position, line):
    for move in line:
        position = position.play(move)
    return position


def order(each):
    return {"win": (0, each.plies), "draw": (1, -(each.traps or 0)), "loss": (2, -(each.plies or 0))}[
        each.value
    ]


@pytest.mark.parametrize("stones", [(3, 3), (3, 4), (4, 3), (4, 4)])
def test_tables_give_every_move_best_first(small, scattered, stones):
    for position in scattered(*stones, count=4):
        analysis = analyze(position, small)
        assert (analysis.source, analysis.score, analysis.hint) == ("tables", None, None)
        assert Outcome(analysis.value, analysis.plies) == small.probe(position)
        assert {each.move for each in analysis.moves} == set(position.legal_moves())
        assert list(analysis.moves) == sorted(analysis.moves, key=order)
        assert analysis.line[0] == analysis.best
        for each in analysis.moves:
            assert each.value == FLIPPED[small.probe(position.play(each.move)).value]


@pytest.mark.parametrize(
    "text", ["W.W/.../.../B....B/.../.../WBW w 0 0", "W../.B./..W/B..W../.../W.B/... w 0 0"]
)
def test_traps_are_the_replies_that_lose(small, text):
    position = Position.parse(text)
    draws = [each for each in analyze(position, small).moves if each.value == "draw"]
    assert draws
    for each in draws:
        after = position.play(each.move)
        values = [small.probe(after.play(reply)).value for reply in after.legal_moves()]
        assert (each.traps, each.replies) == (values.count("win"), len(values))


def test_the_main_line_is_twenty_plies_unless_more_are_asked_for(small, scattered):
    position = next(each for each in scattered(4, 4, NO_FLYING) if (small.probe(each).plies or 0) > 20)
    assert len(analyze(position, small).line) == 20
    whole_line = analyze(position, small, line_plies=300)
    assert len(whole_line.line) == whole_line.plies
    assert final(position, whole_line.line).is_over()
    assert analyze(position, small, line_plies=0).line == ()


def test_a_drawn_line_stays_drawn_and_does_not_repeat(small, scattered):
    position = next(each for each in scattered(4, 4) if small.probe(each).value == "draw")
    line = analyze(position, small).line
    reached = {final(position, line[:plies]) for plies in range(21)}
    assert len(reached) == 21
    assert {small.probe(each).value for each in reached} == {"draw"}


@pytest.mark.parametrize(
    ("text", "value"), [(BLOCKED, "loss"), ("WWW/.../.../B....B/.../.../... w 0 0", "win")]
)
def test_a_finished_position_needs_no_table(text, value):
    fields = analyze(Position.parse(text)).to_json()
    assert [fields[key] for key in ("value", "plies", "source", "best", "moves")] == [
        value,
        0,
        "tables",
        None,
        [],
    ]


def test_search_proves_a_short_win():
    position = Position.parse(FORK)
    analysis = analyze(position, seconds=0.3)
    assert (analysis.source, analysis.value, analysis.plies, analysis.score) == ("search", "win", 3, None)
    assert len(analysis.line) == 3
    assert final(position, analysis.line).winner() == "white"


def test_search_never_shows_an_estimate_as_a_value():
    analysis = analyze(Position.start(), seconds=0.02)
    assert len(analysis.moves) == 24
    for each in (analysis, *analysis.moves):
        assert (each.value, each.plies) == (None, None)
        assert str(each).startswith("about ")


def test_a_capture_into_the_tables_gets_their_value(small, scattered):
    for position in islice((each for each in scattered(5, 6, NO_FLYING) if each.threats()), 12):
        analysis = analyze(position, small, seconds=0.002)
        captures = [each for each in analysis.moves if each.move.captures]
        for each in captures:
            after = small.probe(position.play(each.move))
            assert (each.value, each.plies) == (
                FLIPPED[after.value],
                None if after.plies is None else after.plies + 1,
            )
        if any(each.value == "win" for each in captures):
            assert analysis.value == "win"
        if any(each.value == "draw" for each in captures):
            assert analysis.value == "win" or analysis.score >= 0


def test_threads_share_one_tablebase(small, scattered):
    positions = list(scattered(4, 4, count=16))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: analyze(each, small), positions)) == [
            analyze(each, small) for each in positions
        ]


@pytest.mark.parametrize(
    "options",
    [
        {"seconds": 0},
        {"seconds": float("nan")},
        {"seconds": float("inf")},
        {"line_plies": -1},
        {"line_plies": 1001},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        analyze(Position.start(), **options)


def test_the_command_says_how_to_build_a_missing_table(morris):
    done = morris("analyze", COWBOY, "--seconds", 0.01, "--json")
    fields = json.loads(done.out)
    assert (done.status, fields["source"], fields["value"], fields["double_mills"]) == (
        0,
        "search",
        None,
        ["e3-d3"],
    )
    assert fields["best"] == fields["moves"][0]["move"]
    assert "horsemill morris solve" in done.err


def test_a_value_that_the_tables_leave_open_is_not_put_down_to_them(morris):
    options = "--rules", "lasker", "--tables", "unlimited"
    morris("solve", "--stones", 4, "--quiet-plies", "off", *options)
    done = morris("analyze", ".../.../.B./W....W/.../.../.B. w 1 2", "--quiet-plies", 10, *options)
    assert ("an estimate." in done.out, "from the tables" in done.out) == (True, False)


def test_a_bad_line_does_not_lose_the_others(morris, endings, tmp_path):
    (tmp_path / "list.txt").write_text(f"{FORK}\nWWW/nonsense w 0 0\n{BLOCKED}\n")
    done = morris("analyze", "--file", "list.txt", "--tables", endings)
    assert done.status == 2
    assert "line 2" in done.err
    assert "White to move: win in 3 plies, from the tables." in done.out
    assert "Black has won: White cannot move." in done.out


@pytest.mark.parametrize(
    "command", [("analyze", FORK), ("review", "game.txt"), ("puzzles", "--stones", "3v3")]
)
def test_a_damaged_table_is_an_error_and_not_a_guess(morris, endings, tmp_path, command):
    (tmp_path / "game.txt").write_text(f"{FORK}\ne3-f6")
    for path in shutil.copytree(endings, tmp_path / "damaged").rglob("*"):
        if path.is_file() and (size := path.stat().st_size) > 2000:
            path.write_bytes(path.read_bytes()[: size // 2])
    done = morris(*command, "--tables", "damaged", "--json")
    assert (done.status, done.out, done.err.count("\n")) == (1, "", 1)


def test_the_table_path_imports_nothing_heavy(endings):
    script = (
        "import sys; from horsemill.cli import run;"
        f"run(['morris', 'analyze', {FORK!r}, '--tables', sys.argv[1]]);"
        "print(sorted({'numpy', 'numba', 'rich'} & set(sys.modules)))"
    )
    done = run_program("python", "-c", script, endings)
    assert "win in 3 plies" in done.stdout
    assert done.stdout.endswith("[]\n")


def assert_answers(row, analysis):
    assert analysis.value == row["value"], row
    if row["win_in_plies"]:
        assert analysis.plies == int(row["win_in_plies"]), row
    if row["best_turns"]:
        best = {
            each.move
            for each in analysis.moves
            if (each.value, each.plies) == (analysis.value, analysis.plies)
        }
        assert best == set(map(Move.parse, row["best_turns"].replace(",", " ").split())), row


@needs_shared
def test_reference_puzzles_with_all_tables(whole):
    for row in PUZZLES:
        assert_answers(row, analyze(Position.parse(row["position"]), whole))


@needs_shared
def test_reference_puzzles_in_the_endings(small):
    rows = [row for row in PUZZLES if small.covers(Position.parse(row["position"]))]
    assert len(rows) > 10
    for row in rows:
        assert_answers(row, analyze(Position.parse(row["position"]), small))


@needs_shared
def test_search_contradicts_no_reference_puzzle(tmp_path):
    proven = 0
    with Tablebase.open(tmp_path) as none:
        for row in PUZZLES:
            analysis = analyze(Position.parse(row["position"]), none, seconds=0.005)
            assert analysis.value in (None, row["value"]), row
            if analysis.plies and row["win_in_plies"]:
                assert analysis.plies == int(row["win_in_plies"]), row
            proven += analysis.value is not None
    assert proven > 0


def test_the_start_is_a_draw(whole):
    analysis = analyze(Position.start(), whole)
    assert {each.value for each in (analysis, *analysis.moves)} == {"draw"}
    assert len(analysis.line) == 20
