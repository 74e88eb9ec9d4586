"""`horsemill morris drill`"""

import random
from pathlib import Path

import click

from horsemill.cli.morris.advice import note_compiling
from horsemill.cli.morris.coaching import asked_move, practice_help
from horsemill.cli.morris.limits import DrawChoice, draw_options
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.morris.painting import paint
from horsemill.cli.options import examples
from horsemill.cli.output import print_json
from horsemill.morris.analysis.practice.drills import Drill, ending_drill
from horsemill.morris.analysis.practice.sparring import Sparring
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted

_SEEDS = 10_000


@click.command(
    "drill",
    epilog=examples(
        "horsemill morris drill win six against four", "horsemill morris drill hold 3v4 --seed 7"
    ),
)
@click.argument("ending", nargs=-1, required=True, metavar="ENDING")
@click.option("--seed", type=click.IntRange(min=0), metavar="S", help="Which position.  [default: a new one]")
@rules_option
@draw_options
@tables_option
@click.option("--json", "as_json", is_flag=True, help="Only print the drill, as one JSON object.")
def command(
    ending: tuple[str, ...],
    seed: int | None,
    rules: Rules,
    draws: DrawChoice,
    tables: Path | None,
    as_json: bool,
) -> None:
    """Win or hold an ending against the most stubborn opponent.

    ENDING gives your stones and the opponent's, like 6v4, after `win` or `hold` if you like. A move that
    throws the ending away gets its reason, and you try again.
    """
    from horsemill.morris.tables import Tablebase

    seed = random.randrange(_SEEDS) if seed is None else seed
    with Tablebase.open(tables) as tablebase:
        drill = ending_drill(
            " ".join(ending), tablebase, rules=rules, draws=draws.over(), seed=seed, on_compile=note_compiling
        )
        if as_json:
            print_json(drill.to_json() | {"seed": seed})
            return
        click.echo(
            f"{paint(f'{drill.task}.', bold=True)}\n--seed {seed} sets it up again.\n{practice_help(rules)}"
        )
        try:
            _play(drill, Sparring(drill, tablebase, on_compile=note_compiling))
        except EOFError:
            click.echo()


def _play(drill: Drill, sparring: Sparring) -> None:
    position, retries = drill.position, 0
    played: list[Move] = []
    click.echo(f"\n{position.diagram()}\n")
    while True:
        move = asked_move(position, lambda: f"Best is {sparring.hint(played)}.")
        if move is None:
            move = sparring.hint(played)
            click.echo(f"Playing {move} for you.")
        bout = sparring.answer(played, move)
        if bout.refutation:
            retries += 1
            click.echo(f"{paint(bout.text, 'red')}\n{bout.refutation.lines} Try again.")
            continue
        for each in filter(None, (move, bout.reply)):
            played.append(each)
            position = position.play(each)
        if bout.verdict != "on":
            taken_back = f" {counted(retries, 'mistake')} taken back." * bool(retries)
            click.echo(paint(bout.text, "green" if bout.verdict == "passed" else "red") + taken_back)
            return
        click.echo(f"{bout.text}\n\n{position.diagram()}\n")
