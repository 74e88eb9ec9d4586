import json
from pathlib import Path

import pytest
from programs import run_program
from reference import SHARED, needs_shared

from horsemill.judges.cowboy_checkers import PROGRAM, respond
from horsemill.judges.problems import PROBLEMS

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "cowboy_checkers.py"
BOARD = ".--.--.\n|.-.-B|\n||..W||\n.BB.WB.\n||..W||\n|B-W-B|\n.--W--.\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(data, *options):
        (tmp_path / "board").write_bytes(data.encode() if isinstance(data, str) else data)
        return PROGRAM.run([str(tmp_path / "board"), *options]), *capsys.readouterr()

    return run


@pytest.fixture
def submission(monkeypatch, capsys):
    code = compile(EXAMPLE.read_text(), EXAMPLE, "exec")

    def answer(board):
        monkeypatch.setattr("sys.stdin.read", lambda: board)
        exec(code, {})
        return capsys.readouterr().out.strip()

    return answer


def test_the_installed_program_answers_the_sample():
    done = run_program("cowboy-checkers", stdin=BOARD)
    assert (done.returncode, done.stdout, done.stderr) == (0, "double mill\n", "")


@needs_shared
@pytest.mark.parametrize(
    ("name", "key", "count"), [("cowboy.jsonl", "answer", 400), ("cowboy_disputed.jsonl", "adjacent", 40)]
)
def test_every_judge_case(name, key, count, submission):
    cases = [json.loads(line) for line in (SHARED / "judges" / name).read_text().splitlines()]
    assert len(cases) == count
    for case in cases:
        assert respond(case["board"], "f", explain=False) == submission(case["board"]) == case[key]


def test_the_example_submission_agrees_on_generated_cases(submission):
    for case in PROBLEMS["cowboy-checkers"].cases(seed=1, count=300)[0]:
        assert respond(case.input, "f", explain=False) == submission(case.input) == case.answer


@pytest.mark.parametrize(
    "data",
    [
        BOARD.replace("\n", "\r\n").encode("utf-8-sig"),
        BOARD.encode("utf-16"),
        BOARD.encode("utf-16-le"),
        BOARD.replace("-", "–").encode("cp1252"),
        BOARD.replace("-", "–"),
        BOARD.strip(),
        BOARD.lower(),
        "\n\n    " + BOARD.replace("\n", " \t\n    ") + "\n",
        "Sample Input 1\n" + BOARD,
    ],
    ids=range(9),
)
def test_input_as_people_have_it(data, run):
    assert run(data) == (0, "double mill\n", "")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "board: the input is empty"),
        (BOARD[:24], "board, line 3: the board ends"),
        (bytes(range(256)), "board: binary"),
        (BOARD + BOARD, "board, line 8: extra"),
        (".W" + BOARD[2:], "board, line 1, column 2: a stone on a line"),
        (BOARD.replace(".BB.", ".BBW"), "board, line 4, column 4: a stone in the centre"),
        ("X" + BOARD[1:], "board, line 1, column 1: unknown letter"),
        ("B--B--B\n|B" + BOARD[10:], "more than nine"),
        (BOARD + " " * 1_000_000, "board: more than 1 MB"),
    ],
    ids=range(9),
)
def test_bad_input_is_one_line_and_status_2(data, message, run):
    status, out, err = run(data)
    assert (status, out) == (2, "")
    assert message in err and err.count("\n") == 1


@pytest.mark.parametrize(
    ("board", "reasons"),
    [
        (BOARD, ["e3-d3 opens the mill e3 e4 e5 and closes the mill d1 d2 d3."]),
        (
            "W--W--W\n|W-.-W|\n||...||\n.W.....\n||...||\n|W-.-.|\nW--.--.",
            [
                "d7-d6 opens the mill a7 d7 g7 and closes the mill b6 d6 f6.",
                "b4-a4 opens the mill b2 b4 b6 and closes the mill a1 a4 a7.",
            ],
        ),
        (
            BOARD.replace("|B-W", "|B-."),
            ["No stone of the mill e3 e4 e5 can slide to a point that closes another."],
        ),
        (BOARD.replace("W", "."), ["White has no mill to leave."]),
    ],
    ids=range(4),
)
def test_the_explanation_draws_the_board_and_gives_the_reason(board, reasons, run):
    answer, drawing, reason = run(board, "--explain")[1].split("\n\n")
    assert answer + "\n" == run(board)[1]
    assert (drawing.count("W"), drawing.count("B")) == (board.count("W"), board.count("B"))
    assert reason.splitlines() == reasons


def test_a_short_board_is_not_blamed_on_its_title():
    with pytest.raises(ValueError, match="line 7: the board ends after 6 lines"):
        respond("Sample Input 1\n" + BOARD[:-8], "f", False)


def test_answering_loads_no_heavy_library():
    script = (
        "import sys; before = set(sys.modules);"
        "from horsemill.judges.cowboy_checkers import PROGRAM; PROGRAM.run([]);"
        "print(sorted({'numpy', 'rich', 'click', 'numba'} & set(sys.modules) - before))"
    )
    assert run_program("python", "-c", script, stdin=BOARD).stdout == "double mill\n[]\n"
