"""`horsemill chase export`: the game as a model for PRISM or Storm."""

from pathlib import Path

import click

from horsemill.chase.reports.prism import export, needs_strategies
from horsemill.cli.chase.options import Setup, deliver, deliver_json, game_options, out_option
from horsemill.cli.options import examples, json_option
from horsemill.errors import InputError


@click.command(
    "export", epilog=examples("horsemill chase export --white king@a1 --black knight@h8 --out game.prism")
)
@game_options
@out_option("the model to FILE, and its properties beside it with the ending .props")
@json_option
def command(setup: Setup, out: Path | None, as_json: bool) -> None:
    """The game as a PRISM-language model, so that others can check it.

    Random players give a Markov chain, and one best side a decision process with its winning chance. Two
    best sides are fixed to horsemill's strategies. The model lists its properties in a comment.
    """
    if out and out.suffix.lower() == ".props":
        raise InputError(f"{out}: that name is needed for the properties; end the model's in .prism")
    exported = export(setup.solve() if needs_strategies(setup.game) else setup.game, setup.white, setup.black)
    if as_json:
        deliver_json(exported, out)
        return
    deliver(exported.model, out)
    if out and out.is_file():
        deliver(exported.properties, out.with_suffix(".props"))
