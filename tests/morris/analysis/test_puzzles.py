import json
import random
from itertools import chain, zip_longest

import pytest

from horsemill.errors import InputError, MissingTableError
from horsemill.morris import NO_FLYING, THEMES, Game, Move, Position, Puzzle, find_puzzles, read_games
from horsemill.morris.analysis.puzzles.setups import sealed_opening
from horsemill.morris.engine import Engine
from horsemill.morris.rules.stones import points_of

THROWN = ".W./.../.../..W.../BBB/.../..W w 0 0\n1. d7-d1 e3-a1 2. c4-a7 a1-e3xa7"


def wins_within(position, move, plies):
    """Plain minimax."""
    after = position.play(move)
    if after.is_over():
        return True
    replies = (after.play(reply) for reply in after.legal_moves())
    return plies >= 3 and all(
        any(wins_within(each, answer, plies - 2) for answer in each.legal_moves()) for each in replies
    )


def shape(position):
    return Position(position.mover, position.other).canonical()


def assert_sound(puzzle, tables):
    moves = tables.probe_moves(puzzle.position)
    assert [move for move in moves if moves[move].value == puzzle.value] == [puzzle.solution]
    assert (tables.probe(puzzle.position).value, moves[puzzle.solution].plies) == (puzzle.value, puzzle.plies)
    if puzzle.value == "win":
        assert len(puzzle.line) == puzzle.plies
        assert puzzle.to_game().position.winner() == puzzle.position.turn


def test_table_puzzles_have_one_solution_and_no_twins(small):
    puzzles = list(find_puzzles(small, count=8))
    assert len({shape(each.position) for each in puzzles}) == 8
    assert {each.value for each in puzzles} == {"win", "draw"}
    for each in puzzles:
        assert each.only_move
        assert_sound(each, small)


def test_a_seed_fixes_the_puzzles(small):
    def found(seed):
        return list(find_puzzles(small, count=2, seed=seed))

    assert found(1) == found(1) != found(2)


@pytest.mark.parametrize(
    "wish",
    [
        {"theme": "only-defence"},
        {"theme": "flying", "stones": (3, 3), "min_plies": 5, "max_plies": 25},
        {"theme": "blockade", "stones": (5, 4), "rules": NO_FLYING},
        {"stones": (4, 4), "rules": NO_FLYING, "min_plies": 7, "max_plies": 31},
    ],
    ids=str,
)
def test_puzzles_are_of_the_kind_asked_for(small, wish):
    puzzles = list(find_puzzles(small, count=2, **wish))
    assert len(puzzles) == 2
    for each in puzzles:
        assert_sound(each, small)
        position = each.position
        assert wish.get("theme") in (None, *each.themes)
        assert wish.get("stones") in (None, (position.mover.bit_count(), position.other.bit_count()))
        assert each.plies is None or wish.get("min_plies", 3) <= each.plies <= wish.get("max_plies", 15)


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_with_all_tables(whole, theme):
    puzzles = list(find_puzzles(whole, count=3, theme=theme, seconds=300))
    assert len(puzzles) == 3
    for each in puzzles:
        assert theme in each.themes
        assert_sound(each, whole)


def test_without_tables_one_move_wins_in_time():
    def found():
        return list(find_puzzles(count=2, theme="flying", stones=(5, 3), max_plies=3, seed=4, seconds=600))

    puzzles = found()
    assert len(puzzles) == 2
    assert puzzles == found()
    for each in puzzles:
        moves = each.position.legal_moves()
        assert [move for move in moves if wins_within(each.position, move, each.plies)] == [each.solution]
        assert not any(wins_within(each.position, move, 1) for move in moves)


@pytest.mark.parametrize("theme", [each for each in THEMES if each != "only-defence"])
def test_every_theme_without_tables(theme):
    (puzzle,) = find_puzzles(count=1, theme=theme, seconds=600)
    assert theme in puzzle.themes
    assert len(puzzle.line) == puzzle.plies
    assert puzzle.to_game().position.winner() == puzzle.position.turn


def test_sealed_openings_can_arise_in_a_game():
    chance = random.Random(0)
    for _ in range(30):
        position, game = sealed_opening(NO_FLYING, chance), Game(rules=NO_FLYING)
        turns = zip_longest(points_of(position.white), points_of(position.black))
        for point in chain.from_iterable(turns):
            if point is not None:
                game.push(Move(None, point))
        assert game.position == position


@pytest.mark.parametrize(
    ("text", "line", "themes"),
    [
        (".../..B/..W/.BBWB./..W/BWB/.W. w 0 0", "e3-d3xb4", ("double-mill",)),
        ("BWB/.../.../W....W/.../.W./B.B w 0 0", "d2-d1", ("blockade",)),
        ("..B/.W./.../.....B/..W/..W/..B w 0 0", "e3-f6 g4-f4 f2-b6xg7", ("flying",)),
        ("W../.../.../....../.../.../B.. w 8 8", "d6", ("placing",)),
    ],
)
def test_themes(text, line, themes):
    assert Puzzle(Position.parse(text), "win", 1, tuple(map(Move.parse, line.split()))).themes == themes


def test_own_games_give_the_missed_chances(small):
    puzzles = list(find_puzzles(small, games=[Game.parse(THROWN)] * 2, min_plies=1))
    assert len({shape(each.position) for each in puzzles}) == len(puzzles) > 0
    assert str(puzzles[0].solution) == "c4-g7"
    assert puzzles[0].origin.endswith("where 1. d7-d1 was played")


@pytest.mark.parametrize(
    "wish",
    [
        {"theme": "fork"},
        {"count": 0},
        {"count": 10_001},
        {"min_plies": 9, "max_plies": 5},
        {"stones": (2, 5)},
        {"theme": "flying", "stones": (5, 5)},
        {"theme": "flying", "rules": NO_FLYING},
        {"theme": "double-mill", "stones": (4, 4)},
        {"theme": "blockade", "min_plies": 4, "max_plies": 4},
    ],
    ids=str,
)
def test_an_impossible_wish_is_refused_at_once(wish):
    with pytest.raises(InputError):
        find_puzzles(**wish)


def test_a_defence_needs_tables():
    with pytest.raises(MissingTableError, match="solve --stones 6 --rules no-flying"):
        find_puzzles(theme="only-defence", rules=NO_FLYING)


def test_the_saved_sheet_has_diagrams_and_reads_back(morris, endings, tmp_path):
    done = morris("puzzles", "--tables", endings, "--count", 3, "--json", "--out", "sheet.pgn")
    puzzles = [json.loads(line) for line in done.out.splitlines()]
    text = (tmp_path / "sheet.pgn").read_text()
    assert [(str(game.start), str(game.moves[0])) for game in read_games(text)] == [
        (each["position"], each["solution"]) for each in puzzles
    ]
    assert text.count("\n   a   b   c   d   e   f   g\n") == 3


def test_too_few_puzzles_get_a_warning(morris):
    done = morris("puzzles", "--stones", "3v9", "--seconds", 0.05, "--json")
    assert (done.status, done.out) == (0, "")
    assert "found 0 of 10 puzzles: try other --stones, a wider --plies or more --seconds" in done.err
    assert (
        "solve --quiet-plies 8"
        in morris("puzzles", "--stones", "3v9", "--seconds", 0.05, "--quiet-plies", 8).err
    )


def test_loading_the_engine_takes_none_of_the_hunts_time(monkeypatch):
    now, load = [0.0], Engine.__init__

    def slow_load(*arguments):
        now[0] += 100
        load(*arguments)

    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr(Engine, "__init__", slow_load)
    assert len(list(find_puzzles(count=2, stones=(3, 3), max_plies=3, seconds=1))) == 2


def test_ctrl_c_keeps_the_solutions(morris, monkeypatch):
    def interrupted(*_, **__):
        yield Puzzle(Position.parse(THROWN.splitlines()[0]), "win", 3, (Move.parse("c4-g7"),))
        raise KeyboardInterrupt

    monkeypatch.setattr("horsemill.cli.morris.puzzles.find_puzzles", interrupted)
    done = morris("puzzles")
    assert done.status == 130
    assert done.out.endswith("Solutions\n  1. c4-g7\n")


@pytest.mark.parametrize("only_move", [True, False])
def test_a_saved_puzzle_says_what_is_not_proven(only_move):
    puzzle = Puzzle(Position.parse(THROWN.splitlines()[0]), "win", 3, (Move.parse("c4-g7"),), only_move)
    assert ("not proven" in Game.parse(puzzle.pgn()).pgn().replace("\n", " ")) != only_move


def test_solving_at_the_terminal(morris, endings, tmp_path):
    (tmp_path / "game.txt").write_text(THROWN)
    solve = "puzzles", "--tables", endings, "--file", "game.txt", "--count", 1, "--solve"
    done = morris(*solve, typed=["e9", "d7-d1", "hint", "C4G7", "skip"])
    for words in (
        "no point e9",
        "d7-d1 is a draw. Try again.",
        "the stone on c4",
        "Right. Black answers",
        "0 of 1",
    ):
        assert words in done.out
    (puzzle,) = [json.loads(line) for line in morris(*solve[:-1], "--json").out.splitlines()]
    done = morris(*solve, typed=puzzle["line"][::2])
    assert "Solved: Black has fewer than three stones." in done.out
    assert "1 of 1" in done.out


def test_quitting_early_spares_an_earlier_set(morris, endings, tmp_path):
    (tmp_path / "set.pgn").write_text("ten puzzles")
    wish = "--stones", "3v3", "--plies", 3
    morris("puzzles", "--tables", endings, *wish, "--solve", "--out", "set.pgn", typed=["quit"])
    assert (tmp_path / "set.pgn").read_text() == "ten puzzles"
    assert len(Game.parse((tmp_path / "set.partial.pgn").read_text()).moves) == 3
