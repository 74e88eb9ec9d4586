"""`horsemill morris report`"""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from horsemill.cli.morris.advice import as_typed, note_compiling, tables_advice
from horsemill.cli.morris.coaching import files_argument, player_option, read_game_files
from horsemill.cli.morris.limits import DrawChoice, draw_options, seconds_option
from horsemill.cli.morris.options import record_rules_option, tables_option
from horsemill.cli.morris.painting import paint
from horsemill.cli.morris.saving import STANDARD_OUTPUT, check_page_out, out_option, write_text
from horsemill.cli.options import encoding_option, examples, json_option, threads_option
from horsemill.cli.output import note, print_json, print_table, progress_bar
from horsemill.machine import thread_count
from horsemill.morris.analysis.report import sections
from horsemill.morris.analysis.report.adding import TREND_GAMES, report
from horsemill.morris.analysis.report.page import report_page
from horsemill.morris.analysis.report.totals import Report
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import counted

_WIDTH = 100
_TREND_STEPS = 8


@click.command(
    "report",
    epilog=examples(
        "horsemill morris report games.pgn --player Ada",
        "horsemill morris report 2025.pgn 2026.pgn --player Ada --out report.html",
    ),
)
@files_argument
@player_option
@out_option("Also write it as one HTML page, with boards and plots (- is standard output).")
@record_rules_option
@draw_options
@tables_option
@seconds_option(0.1, "How long to search each position that no table covers.")
@threads_option
@encoding_option
@json_option
def command(
    files: tuple[str, ...],
    player: str | None,
    out: Path | None,
    rules: Rules | None,
    draws: DrawChoice,
    tables: Path | None,
    seconds: float,
    threads: int | None,
    encoding: str | None,
    as_json: bool,
) -> int:
    """What a player keeps getting wrong, over many games.

    It reviews every game, adds up the mistakes by phase, reason and opening, and ends with the three things
    most worth practising. Without --player, both sides count.
    """
    from horsemill.morris.tables import Tablebase

    check_page_out(out, *files, output_is_taken=as_json)
    games, status = read_game_files(files, rules, draws, encoding)
    with Tablebase.open(tables) as tablebase, progress_bar() as progress:
        totals = report(
            games,
            tablebase,
            player=player,
            seconds=seconds,
            processes=thread_count(threads),
            progress=progress,
            on_compile=note_compiling,
        )
        uncovered = next(
            (game for game in games if not tablebase.covers(game.start, game.draws.quiet_plies)), None
        )
    if out:
        write_text(out, report_page(totals), "the report")
    if as_json:
        print_json(totals.to_json())
    elif out != STANDARD_OUTPUT:
        options = {"--player": player, "--rules": rules, "--tables": tables, "--encoding": encoding}
        _print(
            totals,
            [*files, *(word for name, value in options.items() if value for word in (name, str(value)))],
        )
    if totals.skipped:
        note(f"Left out {counted(totals.skipped, 'game')} of other players.")
    lead = "For exact judgements, build the tables: "
    if (
        uncovered is not None
        and not totals.proven
        and (advice := tables_advice(tables, uncovered.rules, uncovered.draws, lead))
    ):
        note(advice)
    return status


def _print(totals: Report, source: Sequence[str]) -> None:
    click.echo(paint(sections.title(totals), bold=True))
    _say("; ".join(f"{name}: {value}" for name, value in sections.figures(totals).items()) + ".")
    if not totals.proven:
        _say(sections.ESTIMATED)
    for table in sections.tables(totals):
        _heading(table.title)
        print_table(table.heads, table.rows, table.alignment)
        if table.note:
            click.echo(table.note)
    _heading("Positions that go wrong again and again")
    if not totals.repeated:
        click.echo(sections.NO_REPEATS)
    for slips in totals.repeated[: sections.MOST_BOARDS]:
        click.echo(f"{slips[0].move.position}   {sections.repeat_heading(slips)}")
        _say(sections.example(slips[0]), "   ")
    _print_trend(totals)
    if totals.practise:
        _heading("What to practise")
    arguments = as_typed(source)
    for number, advice in enumerate(totals.practise, start=1):
        click.echo(f"{number}. {sections.advice_heading(advice, totals)}")
        _say(advice.text, "   ")
        _say(sections.example(advice.slips[0]), "   ")
        click.echo(f"   {sections.exercise(advice, arguments)}")


def _print_trend(totals: Report) -> None:
    forms = totals.accuracy_over_time
    if len(forms) > 1 and totals.accuracy is not None:
        _heading("Accuracy over time")
        shown = forms[:: -max(TREND_GAMES, -(-len(forms) // _TREND_STEPS))][::-1]
        rows = [(each.date or f"game {each.game}", sections.percent(each.trend)) for each in shown]
        print_table(("Up to", f"Last {TREND_GAMES} games"), rows, "<>")


def _heading(text: str) -> None:
    click.echo(f"\n{paint(text, bold=True)}")


def _say(text: str, indent: str = "") -> None:
    click.echo(
        textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
    )
