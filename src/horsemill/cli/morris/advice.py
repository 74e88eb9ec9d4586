"""Notes on why an answer is slow or inexact, and on what would help."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from horsemill.cli.output import note
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import Rules

ESTIMATES = "A value with 'about' is an estimate: 0 is drawn, +1 or more won, -1 or less lost."


def note_compiling() -> None:
    note("Compiling the engine. This takes some seconds, on the first run only.")


def as_typed(words: Sequence[str]) -> str:
    """Arguments of a command that we suggest, quoted for the shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def tables_advice(tables: Path | None, rules: Rules, draws: DrawRules, lead: str) -> str:
    """`lead` and the command that builds the whole game in the folder of `--tables`, if there is one."""
    from horsemill.morris.tables.format import folder
    from horsemill.morris.tables.format.catalog import why_unsolvable

    if why_unsolvable(rules):
        return ""
    return lead + folder.solve_command(folder.tables_folder(tables), None, rules, draws.quiet_plies)


def estimates_note(tables: Path | None, rules: Rules, draws: DrawRules) -> str:
    return ESTIMATES + tables_advice(tables, rules, draws, "\nFor exact judgements, build the tables: ")
