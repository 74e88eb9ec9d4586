from collections import Counter
from functools import partial

import pytest

from horsemill import cli
from horsemill.judges import cowboy_checkers, horsemeet
from horsemill.judges.cases import Case, make_cases, write_cases
from horsemill.morris.formats import read_stones
from horsemill.morris.rules import tactics
from horsemill.morris.rules.boards import NINE

double_mill_slides = partial(tactics.double_mill_slides, NINE)

PROGRAMS = {"horsemeet": horsemeet, "cowboy-checkers": cowboy_checkers}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.mark.parametrize("problem", PROGRAMS)
def test_pairs_of_files_in_the_kattis_layout(problem, tmp_path):
    assert cli.run(["cases", problem, "--out", str(tmp_path), "--count", "6"]) == 0
    inputs = sorted(tmp_path.glob("data/*/*.in"))
    assert [path.parent.name for path in inputs] == ["sample"] * 2 + ["secret"] * 4
    assert len(contents(tmp_path)) == 12
    for path in inputs:
        answer = PROGRAMS[problem].respond(path.read_text(), "f", explain=False)
        assert path.with_suffix(".ans").read_bytes() == f"{answer}\n".encode()


@pytest.mark.parametrize("problem", PROGRAMS)
def test_cases_are_balanced_different_and_seeded(problem):
    cases = make_cases(problem, 200, seed=3)
    assert list(Counter(case.answer for case in cases).values()) == [100, 100]
    assert len({case.input for case in cases}) == 200
    assert make_cases(problem, 50, seed=3) == cases[:50] != make_cases(problem, 50, seed=4)


def test_horsemeet_can_give_every_start():
    assert len({case.input for case in make_cases("horsemeet", 4032, seed=0)}) == 4032


def test_each_of_the_64_steps_is_the_only_double_mill_of_some_case():
    slides = [double_mill_slides(*read_stones(case.input)) for case in make_cases("cowboy-checkers", 128, 0)]
    assert len({found[0][:2] for found in slides if len(found) == 1}) == 64


@pytest.mark.parametrize(
    ("kind", "wrong_solution"),
    [
        ("target-occupied", lambda white, black: double_mill_slides(white, 0)),
        ("black-has-one", lambda white, black: double_mill_slides(black, white)),
    ],
)
def test_near_misses_fool_the_solution_that_they_are_meant_for(kind, wrong_solution):
    cases = [case for case in make_cases("cowboy-checkers", 200, seed=0) if case.kind == kind]
    assert {case.answer for case in cases} == {"no double mill"}
    assert all(wrong_solution(*read_stones(case.input)) for case in cases)


def test_another_seed_never_overwrites_but_the_same_one_may_run_again(tmp_path, capsys):
    command = ["cases", "cowboy-checkers", "--out", str(tmp_path), "--count", "4"]
    assert cli.run(command) == cli.run(command) == 0
    before = contents(tmp_path)
    assert cli.run([*command, "--seed", "1"]) == 2
    assert "nothing was written" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_too_many_cases_are_refused(tmp_path, capsys):
    assert cli.run(["cases", "horsemeet", "--out", str(tmp_path), "--count", "4033"]) == 2
    assert "4,032" in capsys.readouterr().err


def test_cases_of_two_problems_are_not_mixed(tmp_path):
    write_cases([Case("apart", "1 1\n4 7", "white")], tmp_path)
    with pytest.raises(ValueError, match="holds another case"):
        write_cases(make_cases("cowboy-checkers", 2, 0), tmp_path)
    assert len(list(tmp_path.glob("data/*/*"))) == 2
