"""`horsemill check`: find the smallest input on which a program for a contest problem fails."""

from __future__ import annotations

import math
from textwrap import indent
from typing import TYPE_CHECKING

import click

from horsemill.cli.cases import problem_argument
from horsemill.cli.options import examples, json_option, seed_option, threads_option
from horsemill.cli.output import print_json, progress_bar

if TYPE_CHECKING:
    from horsemill.judges.checking.checker import Report
    from horsemill.judges.problems.problem import Problem

_SHOWN_LINES = 12
_SHOWN_COLUMNS = 200


@click.command(
    "check",
    epilog=examples(
        "horsemill check cowboy-checkers -- python solution.py",
        "horsemill check horsemeet --count 4032 -- ./a.out",
    ),
)
@problem_argument
@click.argument("program", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="Cases to run.  [default: the data of `horsemill cases`, and 300 more]",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0.01, 3600),
    metavar="SECONDS",
    help="CPU time for one case.  [default: the package's, 2 for horsemeet and 1 for cowboy-checkers]",
)
@seed_option
@threads_option
@json_option
def command(
    problem: str,
    program: tuple[str, ...],
    count: int | None,
    time_limit: float | None,
    seed: int,
    threads: int | None,
    as_json: bool,
) -> int:
    """Run a program on a contest problem's cases, and explain the first failure.

    The program reads one case from standard input and prints the answer. An input on which it fails is
    shrunk for as long as it still fails, and the exit status is then 1. The program runs with your rights:
    this is no sandbox.
    """
    from horsemill.judges.checking.checker import check
    from horsemill.judges.problems import PROBLEMS

    if time_limit and math.isnan(time_limit):
        raise click.BadParameter("nan is not a number of seconds", param_hint="'--time-limit'")
    chosen = PROBLEMS[problem]
    with progress_bar() as progress:
        report = check(
            chosen, program, seed=seed, count=count, time_limit=time_limit, threads=threads, progress=progress
        )
    if as_json:
        print_json({"problem": problem, **_fields(report)})
    else:
        click.echo("\n\n".join(_paragraphs(chosen, report)))
    return 1 if report.first else 0


def _fields(report: Report) -> dict[str, object]:
    first, smallest = report.first, report.smallest
    return {
        "verdict": smallest.verdict if smallest else "accepted",
        "passed": report.passed,
        "input": smallest and smallest.case.input + "\n",
        "expected": smallest and smallest.case.answer,
        "output": smallest and smallest.run.output,
        "stderr": smallest and smallest.run.errors,
        "reason": smallest and smallest.reason,
        "first_input": first and first.case.input + "\n",
        "first_kind": first and first.case.kind,
    }


def _paragraphs(problem: Problem, report: Report) -> list[str]:
    first, smallest = report.first, report.smallest
    if not first or not smallest:
        further = report.passed - report.data
        sorts = f": the data's {report.data} and {further} more" if further > 0 else ""
        return [f"Accepted. Right on all {report.passed} cases{sorts}."]
    run = smallest.run
    paragraphs = [
        f"{smallest.verdict.capitalize()} on case {report.passed + 1} ({first.case.kind}). "
        "The smallest input found that fails in this way:",
        smallest.case.input,
        problem.draw(smallest.case.input),
        f"Expected: {smallest.case.answer}\n"
        f"Printed:  {_shown(run.output.strip().splitlines()[:_SHOWN_LINES], 10).lstrip() or '(nothing)'}",
        smallest.reason,
    ]
    if run.errors.strip():
        paragraphs.append(
            "Standard error ends:\n" + _shown(run.errors.rstrip().splitlines()[-_SHOWN_LINES:], 2)
        )
    return paragraphs


def _shown(lines: list[str], margin: int) -> str:
    """Another program's text, with what a terminal would hide or obey spelled out."""
    spelled = (
        "".join(
            each if each.isprintable() else ascii(each)[1:-1] for each in line.expandtabs()[:_SHOWN_COLUMNS]
        )
        for line in lines
    )
    return indent("\n".join(spelled), " " * margin)
