"""Options shared by the Morris commands."""

from functools import partial
from pathlib import Path

import click

from horsemill.errors import InputError
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.rules.wording import listed

_NAMES = [rules.name for rules in RULE_SETS]
_RULES_HELP = (
    f"{listed(_NAMES)}, then any changes, as in six,flying=yes: stones=N, full-board=draw|loss, and yes or "
    "no for flying, double-capture, take-from-mills, slide-early and swing-back."
)


def _as_rules(context: click.Context, parameter: click.Parameter, name: str | None) -> Rules | None:
    try:
        return None if name is None else Rules.named(name)
    except InputError as error:
        raise click.BadParameter(error.cause) from None


def _complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in _NAMES if name.startswith(typed.lower())]


_rules_option = partial(
    click.option, "--rules", metavar="NAME[,SWITCH=VALUE...]", callback=_as_rules, shell_complete=_complete
)
rules_option = _rules_option(default=CLASSIC.name, show_default=True, help=f"The rule set: {_RULES_HELP}")
record_rules_option = _rules_option(
    help=f"The rule set: {_RULES_HELP}  "
    "[default: what the record names, else tournament for PlayOK, else classic]"
)
any_rules_option = _rules_option(help=f"Only this rule set: {_RULES_HELP}  [default: all]")
tables_option = click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the tables live.  [default: HORSEMILL_TABLES, else the user's data folder]",
)
