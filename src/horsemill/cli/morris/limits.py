"""Options that limit a search or a game: the time, and the draw rules."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import click

from horsemill.errors import InputError
from horsemill.morris.analysis.values import check_seconds
from horsemill.morris.rules.draws import QUIET_PLIES, REPETITIONS, DrawRules
from horsemill.morris.rules.wording import quote

_Command = TypeVar("_Command", bound=Callable[..., object])

_MOST = 1_000_000


def seconds_option(default: float, help: str) -> Callable[[_Command], _Command]:
    def checked(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
        try:
            check_seconds(seconds)
        except InputError as error:
            raise click.BadParameter(str(error)) from None
        return seconds

    return click.option(
        "--seconds", type=float, default=default, show_default=True, callback=checked, metavar="S", help=help
    )


@dataclass(frozen=True, slots=True)
class DrawChoice:
    """The draw rules that were given as options. It is false if there were none."""

    given: dict[str, int | None]

    def over(self, draws: DrawRules | None = None) -> DrawRules:
        """A record's own draw rules, or else the usual ones, with the options in their place."""
        return replace(draws or DrawRules(), **self.given)

    def __bool__(self) -> bool:
        return bool(self.given)


def draw_options(command: _Command) -> _Command:
    """`--quiet-plies` and `--repetitions`, which reach the command as `draws`, a `DrawChoice`."""

    @click.option(
        "--quiet-plies",
        metavar="N|off",
        help="A draw after N plies without a placement or capture.  "
        f"[default: a record's own, else {QUIET_PLIES}]",
    )
    @click.option(
        "--repetitions",
        metavar="N|off",
        help="A draw when a position stands for the Nth time.  "
        f"[default: a record's own, else {REPETITIONS}]",
    )
    @functools.wraps(command)
    def with_draws(quiet_plies: str | None, repetitions: str | None, **others: Any) -> object:
        given: dict[str, int | None] = {}
        if quiet_plies is not None:
            # A record's shorter limit for endings would undercut the one that was asked for.
            given |= {"quiet_plies": read_limit("--quiet-plies", quiet_plies, 1), "ending_quiet_plies": None}
        if repetitions is not None:
            given["repetitions"] = read_limit("--repetitions", repetitions, 2)
        return command(draws=DrawChoice(given), **others)

    return cast(_Command, with_draws)


def read_limit(option: str, text: str, least: int) -> int | None:
    word = text.strip().lower()
    if word == "off":
        return None
    if word.isdecimal() and len(word) <= len(str(_MOST)) and least <= int(word) <= _MOST:
        return int(word)
    raise click.BadParameter(
        f"give a number from {least} to {_MOST:,}, or off, not {quote(text)}", param_hint=f"'{option}'"
    )
