"""`horsemill morris engine`"""

import sys
from pathlib import Path

import click

from horsemill.cli.morris.advice import note_compiling
from horsemill.cli.morris.options import rules_option, tables_option
from horsemill.cli.options import examples, seed_option
from horsemill.morris.rules.rule_set import Rules


@click.command("engine", epilog=examples("horsemill morris engine", "horsemill morris engine --rules lasker"))
@rules_option
@tables_option
@seed_option
def command(rules: Rules, tables: Path | None, seed: int) -> None:
    """Speak Sanmill's UCI-like protocol on standard input and output.

    The commands are uci, isready, setoption, ucinewgame, position, go, stop, eval, d and quit. A capture is
    an action of its own, as in: position startpos moves a1 d6 d1 d2 g1 xd2
    """
    from horsemill.morris.protocol.lines import protocol_lines
    from horsemill.morris.protocol.session import Server

    server = Server(_say, rules=rules, tables=tables, seed=seed, on_compile=note_compiling)
    server.serve(protocol_lines(sys.stdin.buffer))


def _say(line: str) -> None:
    click.echo(line.encode(errors="replace"))  # UTF-8, whatever the locale
