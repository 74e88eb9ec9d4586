import io
import itertools
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from programs import locate, run_program
from reference import needs_shared, read_rows

from horsemill.errors import InputError
from horsemill.judges import horsemeet
from horsemill.judges.knight_starts import read_starts, square_name

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "horsemeet.py"
PAIRS = list(itertools.permutations(itertools.product(range(1, 9), repeat=2), 2))


@pytest.fixture(scope="module")
def solution():
    return horsemeet.solve()


def verdict(solution, text):
    return solution.odds(*map(square_name, read_starts(text, "f"))).verdict


def test_square_colour_decides_every_start_with_certainty(solution):
    for white, black in PAIRS:
        odds = solution.odds(square_name(white), square_name(black))
        white_wins = sum(white + black) % 2
        assert (odds.white, odds.black) == pytest.approx((white_wins, 1 - white_wins), abs=1e-9)


@needs_shared
def test_every_judge_case(solution):
    rows = read_rows("judges/horsemeet.tsv")
    assert len(rows) == len(PAIRS)
    for row in rows:
        assert verdict(solution, "{a} {b}\n{c} {d}\n".format(**row)) == row["answer"]


def test_the_example_submission_agrees_on_every_start(solution, monkeypatch, capsys):
    code = compile(EXAMPLE.read_text(), EXAMPLE, "exec")
    for white, black in PAIRS:
        text = "{} {}\n{} {}\n".format(*white, *black)
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        exec(code, {})
        assert capsys.readouterr().out == verdict(solution, text) + "\n"


@pytest.mark.parametrize(
    ("text", "answer", "plies", "loser"),
    [("1 1\n4 7\n", "white", "70.604268847", "Black"), ("1 1\n8 8\n", "black", "73.062501401", "White")],
)
def test_the_samples_and_their_explanations(text, answer, plies, loser):
    done = run_program("horsemeet", stdin=text)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{answer}\n", "")
    explained = horsemeet.respond(text, "f", explain=True)
    assert explained.startswith(f"{answer}\n")
    for part in (f"{plies} plies", f"{loser} wins: 0.000000000", f"{loser} can never win"):
        assert part in explained


@pytest.mark.parametrize(
    "text",
    [
        *("1 2\n4 7", "\n\n  1  2  \n\n\t4\t7\t\n\n", "1 2 4 7", "1,2\n4,7", "1, 2, 4, 7", "1\n2\n4\n7"),
        *("12\n47\n", "12 47", "1247", "12\n4 7", "1 2\n47", "(1, 2)\n(4, 7)", '"1";"2"\n"4";"7"'),
        *("1\u00a02\n4\u00a07", "01 +2\n4.0 7", "Sample Input 1\n1 2\n4 7", "x,y\n1,2\n4,7", "1 2 # W\n4 7"),
    ],
)
def test_input_as_people_have_it(text):
    assert read_starts(text, "f") == ((1, 2), (4, 7))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "f: empty"),
        ("1 1\n", "f, line 1: the input ends here, without Black's first number"),
        ("11", "f, line 1: the input ends here, without Black's first number"),
        ("1 1\n4", "f, line 2: the input ends here, without Black's second number"),
        ("1 1\n4 7\n\n5", "f, line 4: extra value '5'"),
        ("11\n47\n23", "f, line 3: extra value '2'"),
        ("1 1\n4 9", "f, line 2: Black's second number, '9', is out of range"),
        ("0 1\n4 7", "'0', is out of range"),
        ("-1 1\n4 7", "'-1', is out of range"),
        ("11 1\n4 7", "'11', is out of range"),
        ("1 14 7", "'14', is out of range"),
        ("1 1\n4 " + "7" * 5000, "is out of range"),
        ("1.5 1\n4 7", "f, line 1: White's first number, '1.5', is not a whole number"),
        ("1 ²\n4 7", "'²', is not a whole number"),
        ("one 1\n4 7", "f, line 1: White's first number, 'one', is not a whole number"),
        ("white 2 2\n1 1\n4 7", "'white', is not a whole number"),
        ("3 3\n3 3", "f, line 2: both knights are on the same square"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(text, message):
    with pytest.raises(InputError) as caught:
        read_starts(text, "f")
    assert message in str(caught.value) and len(str(caught.value)) < 150


@given(st.text("0123456789 \n,.-+#x²", max_size=12))
def test_any_text_gives_two_squares_or_one_line(text):
    try:
        assert read_starts(text, "f") in PAIRS
    except InputError as error:
        assert "\n" not in str(error)


def test_a_file_in_utf_16_with_crlf(tmp_path, capsys):
    (tmp_path / "in").write_bytes("1 1\r\n8 8\r\n".encode("utf-16"))
    assert horsemeet.PROGRAM.run([str(tmp_path / "in")]) == 0
    assert capsys.readouterr().out == "black\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--why"], "unrecognized arguments: --why"),
        (["a", "b"], "arguments: b"),
        (["--", "-x"], "-x: no such"),
    ],
)
def test_bad_usage(arguments, cause, capsys):
    assert horsemeet.PROGRAM.run(arguments) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


def test_huge_input_is_refused_without_reading_it_all(monkeypatch, capsys):
    stream = io.BytesIO(b" " * 5_000_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert horsemeet.PROGRAM.run([]) == 2
    assert "standard input: more than 1 MB" in capsys.readouterr().err
    assert stream.tell() < 1_100_000


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_terminal_is_told_what_to_type():
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"1 1\n4 7\n\x04")
    done = subprocess.run([locate("horsemeet")], stdin=terminal, capture_output=True, text=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert done.stdout == "white\n" and done.stderr.startswith("Type White's square")


def test_answering_loads_no_heavy_library():
    script = (
        "import sys; from horsemill.judges.horsemeet import PROGRAM; PROGRAM.run([]);"
        "print(sorted({'numba', 'scipy', 'rich', 'click', 'flint'} & set(sys.modules)))"
    )
    assert run_program("python", "-c", script, stdin="1 1 4 7").stdout == "white\n[]\n"
