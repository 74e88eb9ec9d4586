import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from programs import locate

from horsemill import cli
from horsemill.judges.checking.checker import check
from horsemill.judges.checking.running import Run, Runner
from horsemill.judges.package.sources import read_sources
from horsemill.judges.problems import PROBLEMS

PYTHON = [sys.executable, "-S", "-c"]
EMPTY = ".--.--.\n|.-.-.|\n||...||\n.......\n||...||\n|.-.-.|\n.--.--.\n"
RIGHT = read_sources("cowboy-checkers").accepted["try_every_slide.py"]
WRONG = [(problem, name) for problem in PROBLEMS for name in read_sources(problem).wrong]


@pytest.fixture
def run(capsys):
    def run(code, *options, problem="cowboy-checkers"):
        status = cli.run(["check", problem, "--json", *options, "--", *PYTHON, code])
        return status, json.loads(capsys.readouterr().out)

    return run


def test_a_right_program_is_accepted_in_any_letter_case_and_spacing(run):
    status, report = run(RIGHT.replace('"double mill" if', '" Double  MILL\\n" if'), "--count", "6")
    assert (status, report["verdict"], report["passed"], report["input"]) == (0, "accepted", 6, None)


def test_always_no_fails_on_five_stones(run):
    status, report = run("print('no double mill')")
    assert (status, report["verdict"], report["expected"]) == (1, "wrong answer", "double mill")
    assert (report["input"].count("W"), report["input"].count("B")) == (5, 0)
    assert "opens the mill" in report["reason"]


def test_the_text_has_the_board_both_answers_and_the_reason(capsys):
    assert cli.run(["check", "horsemeet", "--", *PYTHON, "print('white')"]) == 1
    out = capsys.readouterr().out
    for part in ("1 1\n1 3\n", "3  B . .", "Expected: black\nPrinted:  white", "White can never win"):
        assert part in out


@pytest.mark.parametrize(
    ("code", "verdict", "reason"),
    [
        ("print('double mill')", "wrong answer", "no mill to leave"),
        ("print('yes')", "wrong format", "'double mill' or 'no double mill'"),
        ("pass", "wrong format", "printed nothing"),
        ("import os; os.write(1, b'\\xff')", "wrong format", "must be"),
        ("while True: print('x' * 99999)", "wrong format", "more than 8 MB"),
        ("print('no double mill'); 1 / 0", "crash", "exit status 1"),
        ("while True: pass", "time-out", "CPU time"),
    ],
)
def test_each_way_to_fail_is_told_apart_and_shrunk(code, verdict, reason, run):
    status, report = run(code, "--time-limit", "0.3", "--threads", "1")
    assert (status, report["verdict"], report["input"]) == (1, verdict, EMPTY)
    assert reason in report["reason"]


def test_shrinking_keeps_the_verdict(run):
    _, report = run("import sys; assert 'B' in sys.stdin.read(); print('no double mill')")
    assert (report["verdict"], report["input"].count("W"), report["input"].count("B")) == (
        "wrong answer",
        5,
        1,
    )


@pytest.mark.parametrize(("problem", "name"), WRONG)
def test_every_wrong_submission_is_found_and_shrunk(problem, name, monkeypatch):
    names = {"__name__": "submission"}
    exec(read_sources(problem).wrong[name], names)
    # In this process, since the thousands of runs would take minutes as programs.
    monkeypatch.setattr(Runner, "run", lambda _, text: Run(0, names["answer"](text), "", 0, None))
    report = check(PROBLEMS[problem], [name], threads=1)
    case = report.smallest.case
    assert names["answer"](case.input) != case.answer
    if problem == "cowboy-checkers":
        assert case.input.count("W") + case.input.count("B") <= (9 if name == "answer_in_the_loop.py" else 6)
    else:
        assert sum(map(int, case.input.split())) <= min(18, sum(map(int, report.first.case.input.split())))


def leaving_a_child(folder, then):
    """A program whose child is in a session of its own. Each notes its process number in the folder."""
    child = f"subprocess.Popen({[*PYTHON, 'import time; time.sleep(60)']}, start_new_session=True).pid"
    return (
        "import os, subprocess, time\n"
        f"for pid in (os.getpid(), {child}): open(os.path.join({str(folder)!r}, str(pid)), 'w')\n{then}"
    )


def survivors(folder):
    def lives(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = [int(path.name) for path in folder.iterdir()]
    assert pids
    deadline = time.monotonic() + 5
    while any(map(lives, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return list(filter(lives, pids))


@pytest.mark.parametrize(
    ("then", "verdict"), [("print('double mill')", "accepted"), ("time.sleep(60)", "time-out")]
)
def test_no_process_stays_behind(then, verdict, run, tmp_path):
    assert (
        run(leaving_a_child(tmp_path, then), "--count", "1", "--time-limit", "0.3")[1]["verdict"] == verdict
    )
    assert survivors(tmp_path) == []


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_no_process_stays_behind_when_the_check_is_stopped(tmp_path):
    program = [*PYTHON, leaving_a_child(tmp_path, "time.sleep(60)")]
    command = [locate("horsemill"), "check", "cowboy-checkers", "--time-limit", "60", "--", *program]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as checker:
        while len(list(tmp_path.iterdir())) < 2 and checker.poll() is None:
            time.sleep(0.05)
        checker.send_signal(signal.SIGTERM)
        assert checker.wait(30) == 130
    assert survivors(tmp_path) == []


def test_a_command_that_cannot_start_is_bad_input(capsys):
    assert cli.run(["check", "cowboy-checkers", "--", "no-such-program"]) == 2
    assert "cannot run 'no-such-program'" in capsys.readouterr().err
