"""A command group that imports a subcommand's module on first use."""

from collections.abc import Sequence
from importlib import import_module

import click

from horsemill.cli.options import examples


class LazyGroup(click.Group):
    """Subcommand NAME is the object `command` in the module `package`.NAME."""

    def __init__(
        self,
        name: str,
        *,
        package: str,
        names: Sequence[str],
        help: str,
        example: str,
        groups: Sequence[click.Group] = (),
    ) -> None:
        super().__init__(
            name,
            commands=list(groups),
            help=help,
            epilog=examples(example),
            context_settings={"help_option_names": ["-h", "--help"]},
        )
        self._package = package
        self._names = names

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *self._names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._names:
            return super().get_command(ctx, cmd_name)
        command: click.Command = import_module(f"{self._package}.{cmd_name}").command
        return command
