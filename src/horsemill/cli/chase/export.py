"""`horsemill chase export`: the game as a model for PRISM or Storm."""

from pathlib import Path

import click

from horsemill.chase.reports.render.prism.model import export, needs_strategies
from horsemill.cli.chase.documents import deliver, deliver_json, out_option
from horsemill.cli.chase.options import Setup, game_options
from horsemill.cli.options import examples, json_option
from horsemill.cli.output import check_out, note, warn
from horsemill.errors import InputError
from horsemill.files import write_new, writing


@click.command(
    "export",
    epilog=examples(
        "horsemill chase export --white king@a1 --black knight@h8 --out game.prism",
        "horsemill chase export --game race.toml --out race.prism --props race.props",
    ),
)
@game_options
@out_option("the model to FILE")
@out_option("the properties to FILE.  [default: a new file beside --out, ending in .props]", "--props")
@json_option
def command(setup: Setup, out: Path | None, props: Path | None, as_json: bool) -> None:
    """The game as a PRISM-language model, so that others can check it.

    Random players give a Markov chain, and one best side a decision process with its winning chance. Two
    best sides are fixed to horsemill's strategies. The model lists its properties in a comment.
    """
    if out and (out.suffix.lower() == ".props" or (props and props.resolve() == out.resolve())):
        raise InputError(f"{out}: that name is needed for the properties; end the model's in .prism")
    check_out(out, setup.file, suffixes=[".json"] if as_json else [".prism"])
    check_out(props, setup.file, suffixes=[".props"])
    exported = export(setup.solve() if needs_strategies(setup.game) else setup.game)
    if as_json:
        deliver_json(exported, out)
    else:
        deliver(exported.model, out)
    if props:
        deliver(exported.properties, props)
    elif out and out.is_file() and not as_json:
        _write_beside(out.with_suffix(".props"), exported.properties.encode())


def _write_beside(path: Path, properties: bytes) -> None:
    """A file that was not asked for is never replaced."""
    with writing(path):
        is_there = (
            path.is_file() and path.stat().st_size == len(properties) and path.read_bytes() == properties
        )
    if is_there:
        note(f"{path} has the properties already")
        return
    written = write_new(path, properties)
    note(f"Wrote {written}")
    if written != path:
        warn(f"{path} holds something else, and was left alone; --props {path} replaces it")
