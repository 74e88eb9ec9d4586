"""Options shared by the Morris commands."""

from pathlib import Path

import click

from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules

_RULE_NAMES = click.Choice([rules.name for rules in RULE_SETS], case_sensitive=False)


def _as_rules(context: click.Context, parameter: click.Parameter, name: str | None) -> Rules | None:
    return None if name is None else Rules.named(name)


rules_option = click.option(
    "--rules",
    type=_RULE_NAMES,
    default=CLASSIC.name,
    show_default=True,
    callback=_as_rules,
    help="Tournament takes two stones for two mills at once; in no-flying three stones still slide.",
)
record_rules_option = click.option(
    "--rules",
    type=_RULE_NAMES,
    callback=_as_rules,
    help="The rule set.  [default: the record's Rules tag, else tournament for PlayOK, else classic]",
)
any_rules_option = click.option(
    "--rules", type=_RULE_NAMES, callback=_as_rules, help="Only this rule set.  [default: all]"
)
tables_option = click.option(
    "--tables",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the tables live.  [default: HORSEMILL_TABLES, else the user's data folder]",
)
