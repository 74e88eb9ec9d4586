"""`horsemill serve`: the page."""

import contextlib
from pathlib import Path

import click

from horsemill.cli.morris.options import tables_option
from horsemill.cli.options import examples
from horsemill.cli.output import note


@click.command("serve", epilog=examples("horsemill serve", "horsemill serve --port 0"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8924,
    show_default=True,
    metavar="N",
    help="Port to listen on; 0 takes any free one.",
)
@tables_option
def command(port: int, tables: Path | None) -> None:
    """Serve a page with both boards, to this computer only."""
    from horsemill.morris.tables import Tablebase
    from horsemill.web.server import Server

    # Ctrl-C is how a server is meant to end, so it is no failure.
    with Tablebase.open(tables) as tablebase, contextlib.suppress(KeyboardInterrupt):
        server = Server(port, tablebase)
        click.echo(server.address)
        note("Open that address in a browser. Ctrl-C stops the server.")
        server.serve_until_stopped()
