"""The handwritten parts of a package, and the wrong submissions that follow from them."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from horsemill.judges.problems.problem import Case


@dataclass(frozen=True)
class Statement:
    """Paragraphs of plain text, with backquotes round what a program reads or prints."""

    story: list[str]
    caption: str
    input: list[str]
    output: list[str]


@dataclass(frozen=True)
class Sources:
    title: str
    source: str
    statement: Statement
    validator: str
    accepted: dict[str, str]
    """The text of each program, by the name of its file."""
    wrong: dict[str, str]


def read_sources(problem: str) -> Sources:
    def read(name: str) -> str:
        return (files(__package__) / problem / name).read_text(encoding="utf-8")

    fields = tomllib.loads(read("problem.toml"))
    accepted = {name: read(name) for name in fields["accepted"]}
    wrong = {
        f"{name}.py": _with_mistake(accepted[mistake["of"]], mistake["what"], mistake["edits"])
        for name, mistake in fields["mistakes"].items()
    }
    statement = Statement(**fields["statement"])
    return Sources(fields["title"], fields["source"], statement, read(fields["validator"]), accepted, wrong)


def passes(submission: str, cases: Iterable[Case]) -> bool:
    """Whether one of the package's own submissions answers every case rightly."""
    names: dict[str, Any] = {"__name__": "submission"}
    exec(submission, names)
    return all(names["answer"](case.input) == case.answer for case in cases)


def _with_mistake(program: str, what: str, edits: list[list[str]]) -> str:
    _, _, code = program.partition("\n")
    for right, wrong in edits:
        code = code.replace(right, wrong)
    return f'"""Wrong. {what}"""\n{code}'
