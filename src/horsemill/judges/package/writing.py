"""Putting a package on disk, without overwriting anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from horsemill.errors import InputError
from horsemill.files import write_atomically, writing
from horsemill.judges.package.figures import draw_figure
from horsemill.judges.package.sources import Sources, passes, read_sources
from horsemill.judges.package.statement import FIGURE, as_html, as_latex
from horsemill.judges.problems.problem import Case, Problem

SAMPLES = 2
_STATEMENTS = "problem_statement"


@dataclass(frozen=True)
class Written:
    kept: list[str]
    """The teacher's own files, which stand in place of ours."""
    uncaught: list[str]
    """The wrong submissions that were left out, since so few cases do not fail them."""


def uploadable_name(folder: Path) -> str:
    """The folder's name with only what a judge allows in it: lower-case letters and digits."""
    return re.sub("[^a-z0-9]", "", folder.resolve().name.lower())


def write_package(problem: Problem, cases: Sequence[Case], folder: Path) -> Written:
    """The first two cases are the samples. A folder that holds other cases is refused."""
    sources = read_sources(problem.name)
    uncaught = [name for name, program in sources.wrong.items() if passes(program, cases)]
    data = _data(cases)
    parts = {**_settings(problem, sources), **_programs(sources, uncaught)}
    with writing(folder):
        _refuse_other_cases(folder, data)
        statement = _statement(problem, sources, cases)
        # A second statement beside the teacher's own would make the package invalid.
        theirs = [*folder.glob("problem.[hpt]*"), *folder.glob("*statement/problem*")]
        kept = [name for path in theirs if (name := path.relative_to(folder).as_posix()) not in statement]
        parts |= {} if kept else statement
        for name, content in (parts | data).items():
            path = folder / name
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content, durable=False)
            elif path.read_bytes() != content:
                kept.append(name)
    return Written(sorted(kept), uncaught)


def _data(cases: Sequence[Case]) -> dict[str, bytes]:
    return {
        f"data/{'sample' if number <= SAMPLES else 'secret'}/{number:04}-{case.kind}{suffix}": (
            f"{text}\n".encode()
        )
        for number, case in enumerate(cases, start=1)
        for suffix, text in ((".in", case.input), (".ans", case.answer))
    }


def _refuse_other_cases(folder: Path, data: dict[str, bytes]) -> None:
    """A case of another seed or problem may have our number under another name, and must not be mixed in."""
    numbers = {Path(name).name[:4] for name in data}
    for path in sorted(folder.glob("data/*/[0-9][0-9][0-9][0-9]-*")):
        is_ours = path.suffix in (".in", ".ans") and path.name[:4] in numbers
        if is_ours and path.read_bytes() != data.get(path.relative_to(folder).as_posix()):
            raise InputError(f"{path} exists and holds another case; nothing was written")


def _settings(problem: Problem, sources: Sources) -> dict[str, bytes]:
    settings = {
        "name": sources.title,
        "uuid": uuid5(NAMESPACE_URL, f"horsemill:{problem.name}"),
        "source": sources.source,
        "license": "permission",
        "rights_owner": "The horsemill authors",
        "validation": "default",
    }
    return {
        "problem.yaml": "".join(f"{key}: {value}\n" for key, value in settings.items()).encode(),
        "domjudge-problem.ini": f"timelimit = {problem.time_limit:g}\n".encode(),
    }


def _programs(sources: Sources, uncaught: list[str]) -> dict[str, bytes]:
    programs = {"input_validators/validate.py": sources.validator}
    programs |= {f"submissions/accepted/{name}": text for name, text in sources.accepted.items()}
    programs |= {
        f"submissions/wrong_answer/{name}": text
        for name, text in sources.wrong.items()
        if name not in uncaught
    }
    return {name: text.encode() for name, text in programs.items()}


def _statement(problem: Problem, sources: Sources, cases: Sequence[Case]) -> dict[str, bytes]:
    figure = draw_figure(problem.name)
    return {
        f"{_STATEMENTS}/problem.en.tex": as_latex(sources).encode(),
        f"{_STATEMENTS}/{FIGURE}": figure,
        "problem.html": as_html(sources, figure, cases[:SAMPLES]).encode(),
    }
