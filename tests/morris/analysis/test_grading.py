import json

import pytest

from horsemill.errors import InputError
from horsemill.morris import NO_FLYING, Position, Puzzle, find_puzzles
from horsemill.morris.analysis.puzzles.grading import Grader
from horsemill.morris.analysis.puzzles.hunt import puzzle_at

WIN_IN_3 = Position.parse(".W./.../.../..W.../BBB/.../..W w 0 0")


@pytest.fixture(scope="module")
def long_puzzle(small):
    return next(find_puzzles(small, rules=NO_FLYING, stones=(4, 4), min_plies=23, max_plies=41))


def test_a_long_puzzle_is_solved_only_at_its_end_by_any_fastest_way(small, long_puzzle):
    grader, position, played = Grader(long_puzzle, small), long_puzzle.position, []
    while True:
        outcomes, best = small.probe_moves(position), small.probe(position)
        grades = {move: grader.grade(played, move) for move in outcomes}
        for move, grade in grades.items():
            good = "solved" if best.plies == 1 else "right"
            slower = "slower" if outcomes[move].value == "win" else "wrong"
            assert grade.verdict == (good if outcomes[move] == best else slower)
        assert len(grader.answer(played)) == best.plies == long_puzzle.plies - len(played)
        move = [move for move in outcomes if outcomes[move] == best][-1]
        if best.plies == 1:
            break
        played += [str(move), grades[move].reply]
        position = position.play(move).play(grades[move].reply)
    assert len(played) > 20


def test_the_answer_follows_a_solver_who_left_the_stored_line(small):
    puzzle = puzzle_at(WIN_IN_3, small)
    after = WIN_IN_3.play(puzzle.solution)
    reply = next(move for move in after.legal_moves() if move != puzzle.line[1])
    for tables in (small, None):
        (last,) = Grader(puzzle, tables).answer([puzzle.solution, reply])
        assert after.play(reply).play(last).winner() == "white"


def test_only_one_move_is_claimed_only_where_proven(small):
    assert puzzle_at(WIN_IN_3, small).claim == "Only one move does it."
    assert "not proven" in Puzzle(WIN_IN_3, "win", 3, (), only_move=False).claim
    defence = next(find_puzzles(small, theme="only-defence"))
    assert "the only move" in Grader(defence, small).grade([], defence.solution).text
    # A drawn position with many good moves, passed off as a puzzle.
    drawn = Position.parse("W.W/.../.../B....B/.../.../WBW w 0 0")
    move = next(move for move, each in small.probe_moves(drawn).items() if each.value == "draw")
    assert (
        Grader(Puzzle(drawn, "draw", None, (move,)), small).grade([], move).text
        == "Solved: that holds the draw."
    )


def test_a_puzzle_comes_back_from_its_json(long_puzzle):
    fields = json.loads(json.dumps(long_puzzle.to_json()))
    assert Puzzle.from_json(fields) == long_puzzle
    for damage in ({"line": []}, {"line": 3}, {"plies": 5}, {"position": None}, {"draw_rules": {"x": 1}}):
        with pytest.raises(InputError):
            Puzzle.from_json(fields | damage)


@pytest.mark.parametrize("played", [["c4-g7"], ["a1-a4", "e3-a1"], ["d7-d1", "e3-a1"]])
def test_moves_that_are_no_part_of_a_solution_are_refused(small, played):
    with pytest.raises(InputError):
        Grader(puzzle_at(WIN_IN_3, small), small).grade(played, "g1-a7")
