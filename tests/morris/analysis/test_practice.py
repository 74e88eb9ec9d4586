"""Puzzles from a player's mistakes, ending drills, and the printed sheet."""

import json
import re

import pytest

from horsemill.errors import InputError
from horsemill.morris import Game, Sparring, analyze, ending_drill, mistake_puzzles
from horsemill.morris.analysis.practice.drills import HOLD_MOVES

GAME = ".W./.../.../..W.../BBB/.../..W w 0 0\n1. d7-d1 e3-a1 2. c4-a7 a1-e3xa7\n"


def test_each_position_that_went_wrong_is_one_puzzle_with_all_its_solutions(small):
    puzzles = list(mistake_puzzles([Game.parse(GAME)] * 2, small))
    assert {(str(each.played), each.value, each.proven) for each in puzzles} == {
        ("d7-d1", "win", True),
        ("c4-a7", "draw", True),
    }
    assert len(puzzles) == 2
    for puzzle in puzzles:
        for move, outcome in small.probe_moves(puzzle.position).items():
            assert (puzzle.objection(move) is None) == (outcome.value == puzzle.value)
    assert [str(each.played) for each in mistake_puzzles([Game.parse(GAME)], small, reason="open-mill")] == [
        "c4-a7"
    ]


def test_without_tables_a_puzzle_says_that_it_is_an_estimate():
    puzzle = next(mistake_puzzles([Game.parse("d6 a1 d7 a4 g7 a7xd7")], seconds=0.01))
    assert puzzle.task.endswith("(estimate)")


def test_mistakes_are_solved_at_the_terminal(morris, endings, tmp_path):
    (tmp_path / "game.txt").write_text(GAME)
    run = morris("mistakes", "game.txt", "--tables", endings, "--solve", typed=["c4-a7", "g1-e3", "c4g7"])
    assert "c4-a7 was played in the game" in run.out
    assert "Solved at the first try: 1 of 2." in run.out


def test_a_sheet_has_six_boards_a_page_and_the_answers_last(morris, endings, tmp_path):
    arguments = "puzzles", "--count", 7, "--stones", "3v3", "--plies", 3, "--tables", endings
    puzzles = [
        json.loads(line) for line in morris(*arguments, "--json", "--out", "sheet.html").out.splitlines()
    ]
    boards, answers = (tmp_path / "sheet.html").read_text(encoding="utf-8").split("<h2>Answers</h2>")
    assert [page.count("<svg") for page in boards.split("<section>")[1:]] == [6, 1]
    assert re.findall(r"<li>([^.]*)", answers) == [" ".join(each["line"]) for each in puzzles]
    assert not any(each["solution"] in boards for each in puzzles)


@pytest.mark.parametrize(
    ("ending", "rules", "stones", "value"),
    [("Hold three against four", "classic", (3, 4), "draw"), ("5v3", "no-flying", (5, 3), "win")],
)
def test_best_play_passes_a_drill_and_the_worst_move_is_refuted(small, ending, rules, stones, value):
    drill = ending_drill(ending, small, rules=rules, seed=1)
    start = drill.position
    assert (start.mover.bit_count(), start.other.bit_count(), small.probe(start).value) == (*stones, value)
    assert start != ending_drill(ending, small, rules=rules, seed=2).position
    sparring, played, standing, refuted = Sparring(drill, small), [], drill.standing, 0
    while True:
        moves = analyze(standing, small).moves
        if moves[-1].value != moves[0].value and not refuted:
            refuted = sparring.answer(played, moves[-1].move).verdict == "wrong"
        bout = sparring.answer(played, move := sparring.hint(played))
        if bout.verdict != "on":
            break
        played += [move, bout.reply]
        standing = standing.play(move).play(bout.reply)
    assert (bout.verdict, refuted) == ("passed", True)
    # The defence lasts exactly as long as the tables say that it can.
    assert len(played) + 1 == drill.known.plies if value == "win" else len(played) < 2 * HOLD_MOVES


def test_a_drill_without_tables_is_marked_and_is_played_at_the_terminal(morris):
    run = morris("drill", "hold", "4v4", "--rules", "six", "--seed", 0, typed=["skip", "quit"])
    assert run.status == 0
    assert "Hold four against four as White, for 15 moves (that it can be done is an estimate)" in run.out
    assert "Black answers" in run.out


@pytest.mark.parametrize(
    ("ending", "cause"), [("six", "not an ending"), ("2v4", "3 to 9"), ("12v4", "3 to 9")]
)
def test_an_ending_that_makes_no_sense(ending, cause):
    with pytest.raises(InputError, match=cause):
        ending_drill(ending)
