"""`horsemill cases`: test data for the contest problems."""

from collections import Counter
from pathlib import Path

import click

from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import print_json
from horsemill.judges.cases import PROBLEMS, make_cases, write_cases


@click.command(
    "cases",
    epilog=examples(
        "horsemill cases horsemeet --out horsemeet",
        "horsemill cases cowboy-checkers --out cowboy --count 200 --seed 7",
    ),
)
@click.argument("problem", type=click.Choice(PROBLEMS, case_sensitive=False))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The problem's folder.",
)
@click.option(
    "--count", type=click.IntRange(min=1), default=50, show_default=True, metavar="N", help="Cases to write."
)
@seed_option
@json_option
def command(problem: str, out: Path, count: int, seed: int, as_json: bool) -> None:
    """Write test data for a contest problem.

    The .in and .ans pairs go to DIR/data/sample (the first two) and DIR/data/secret, as in the Kattis
    problem format. The answers are balanced, and each file's name says what it tests. A file that holds
    anything else is never overwritten.
    """
    cases = make_cases(problem, count, seed)
    write_cases(cases, out)
    answers = Counter(case.answer for case in cases)
    if as_json:
        print_json({"folder": str(out / "data"), "cases": len(cases), "answers": answers})
    else:
        tally = ", ".join(f"{number} {answer}" for answer, number in answers.items())
        click.echo(f"Wrote {len(cases)} {'case' if count == 1 else 'cases'} to {out / 'data'}: {tally}.")
