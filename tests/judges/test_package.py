"""`horsemill cases`. scripts/verify_packages.py also has problemtools check what it writes."""

import io
import json
import runpy
import sys

import pytest

from horsemill import cli
from horsemill.judges.problems import PROBLEMS


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module", params=PROBLEMS)
def package(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package") / request.param.replace("-", "")
    assert cli.run(["cases", request.param, "--out", str(folder)]) == 0
    return folder


def pairs(package):
    return [(path.read_text(), path.with_suffix(".ans").read_text()) for path in package.glob("data/*/*.in")]


def test_the_parts_of_a_kattis_package(package):
    files = contents(package)
    assert {"problem.yaml", "domjudge-problem.ini", "input_validators/validate.py"} < set(files)
    assert files["problem_statement/figure.png"].startswith(b"\x89PNG")
    assert b"{figure.png}" in files["problem_statement/problem.en.tex"]
    samples = sorted(package.glob("data/sample/*.in"))
    assert len(samples) == 2 and len(list(package.glob("data/secret/*.in"))) > 100
    assert all(path.read_bytes().strip() in files["problem.html"] for path in samples)


def test_accepted_submissions_pass_and_wrong_ones_fail(package):
    def passes(path):
        answer = runpy.run_path(path)["answer"]
        return all(answer(text) + "\n" == right for text, right in pairs(package))

    assert {passes(path) for path in package.glob("submissions/accepted/*")} == {True}
    wrong = [passes(path) for path in package.glob("submissions/wrong_answer/*")]
    assert wrong == [False] * {"horsemeet": 7, "cowboycheckers": 12}[package.name]


def test_the_validator_takes_the_data_and_nothing_looser(package, monkeypatch):
    def status(text):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        with pytest.raises(SystemExit) as stop:
            runpy.run_path(package / "input_validators/validate.py")
        return stop.value.code

    inputs = [text for text, _ in pairs(package)]
    assert set(map(status, inputs)) == {42}
    good, empty = inputs[0], ".--.--.\n|.-.-.|\n||...||\n.......\n||...||\n|.-.-.|\n.--.--.\n"
    bad = ["", good[:-1], good + "\n", good * 2, good.replace("\n", "\r\n"), " " + good]
    bad += [
        "1 1\n1 1\n",
        "0 1\n2 2\n",
        "01 1\n2 2\n",
        empty.replace(".......", "...W..."),
        "W" * 7 + empty[7:],
    ]
    assert set(map(status, [*bad, empty.replace(".", "B", 10)])) == {43}


def test_another_seed_never_overwrites_but_the_same_one_may_run_again(tmp_path, capsys):
    command = ["cases", "cowboy-checkers", "--out", str(tmp_path), "--count", "4"]
    assert cli.run(command) == cli.run(command) == 0
    before = contents(tmp_path)
    assert cli.run([*command, "--seed", "1"]) == 2
    assert cli.run(["cases", "horsemeet", *command[2:]]) == 2
    assert capsys.readouterr().err.count("nothing was written") == 2
    assert contents(tmp_path) == before


def test_a_teachers_own_files_stay_and_get_no_second_statement(tmp_path, capsys):
    own = {"problem.yaml": b"name: Mine\n", "problem_statement/problem.tex": b"\\problemname{Mine}\n"}
    (tmp_path / "problem_statement").mkdir()
    for name, content in own.items():
        (tmp_path / name).write_bytes(content)
    assert cli.run(["cases", "cowboy-checkers", "--out", str(tmp_path), "--count", "4"]) == 0
    assert {name: data for name, data in contents(tmp_path).items() if name.startswith("problem")} == own
    assert "Kept your own problem.yaml, problem_statement/problem.tex." in capsys.readouterr().err


def test_a_name_that_cannot_be_uploaded_and_weak_data_are_warned_of(tmp_path, capsys):
    folder = tmp_path / "Cowboy-Checkers"
    assert cli.run(["cases", "cowboy-checkers", "--out", str(folder), "--count", "4", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["folder"] == str(folder / "data")
    assert "as in 'cowboycheckers'" in err and "wrong solutions may pass" in err
    wrong = {path.stem for path in folder.glob("submissions/wrong_answer/*")}
    assert "stone_counted_twice" in wrong and "answer_in_the_loop" not in wrong


def test_too_many_cases_are_refused(tmp_path, capsys):
    assert cli.run(["cases", "horsemeet", "--out", str(tmp_path), "--count", "4033"]) == 2
    assert "4,032" in capsys.readouterr().err


@pytest.mark.parametrize("count", [2, 3])
def test_a_package_without_secret_data_gets_a_warning(tmp_path, capsys, count):
    assert cli.run(["cases", "cowboy-checkers", "--out", str(tmp_path), "--count", str(count)]) == 0
    assert ("needs secret data" in capsys.readouterr().err) != (tmp_path / "data/secret").exists()
