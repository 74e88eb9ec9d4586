"""`horsemill cases`: a contest problem as a package to upload."""

from collections import Counter
from pathlib import Path

import click

from horsemill.cli.options import examples, json_option, seed_option
from horsemill.cli.output import note, print_json, warn

problem_argument = click.argument(
    "problem", type=click.Choice(["horsemeet", "cowboy-checkers"], case_sensitive=False)
)


@click.command(
    "cases",
    epilog=examples(
        "horsemill cases horsemeet --out horsemeet",
        "horsemill cases cowboy-checkers --out cowboy --count 400 --seed 7",
    ),
)
@problem_argument
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The problem's folder. A judge allows only lower-case letters and digits in its name.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="Cases to write.  [default: enough to fail a solution with any one slip, about 150 to 200]",
)
@seed_option
@json_option
def command(problem: str, out: Path, count: int | None, seed: int, as_json: bool) -> None:
    """Write a contest problem as a package for Kattis or DOMjudge.

    DIR gets the settings, the statement, an input validator, right and wrong submissions, and the .in and
    .ans pairs: the first two in data/sample and the rest in data/secret. Nothing is ever overwritten.
    """
    from horsemill.judges.package.writing import SAMPLES, uploadable_name, write_package
    from horsemill.judges.problems import PROBLEMS

    cases, needed = PROBLEMS[problem].cases(seed, count)
    if (fitting := uploadable_name(out)) != (name := out.resolve().name):
        warn(
            f"a package named {name!r} cannot be uploaded: its folder's name may hold only lower-case "
            f"letters and digits, as in {fitting or problem.replace('-', '')!r}"
        )
    if len(cases) <= SAMPLES:
        warn(f"a package needs secret data to be uploaded: give a --count above {SAMPLES}")
    written = write_package(PROBLEMS[problem], cases, out)
    if len(cases) < needed:
        left_out = f", and {len(written.uncaught)} of ours are left out" if written.uncaught else ""
        warn(f"with fewer than {needed} cases some wrong solutions may pass{left_out}")
    if written.kept:
        note(f"Kept your own {', '.join(written.kept)}.")
    answers = Counter(case.answer for case in cases)
    if as_json:
        print_json(
            {"folder": str(out / "data"), "cases": len(cases), "answers": answers, "package": str(out)}
        )
    else:
        tally = ", ".join(f"{number} {answer}" for answer, number in answers.items())
        click.echo(
            f"Wrote the package {out}, with {len(cases)} {'case' if count == 1 else 'cases'}: {tally}."
        )
