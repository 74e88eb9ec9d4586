"""The options that describe a game, which every chase command takes."""

import functools
import itertools
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import click

from horsemill import chase
from horsemill.chase.model.game import POLICIES, SIDES, Game
from horsemill.chase.reports.starts import split_start, with_open
from horsemill.chase.reports.verdict import word_near_ties
from horsemill.chase.solution import Solution
from horsemill.cli.options import encoding_option, threads_option
from horsemill.cli.output import note, progress_bar, warn
from horsemill.errors import InputError

Callback = Callable[..., None]
Texts = tuple[str, ...]

_RULES = ("white", "black", "board", "torus", "holes", "white_policy", "black_policy")
_OTHERS = ("game", "open", "encoding", "threads")

cap_option = click.option("--cap", type=int, metavar="PLIES", help="Call the game off after so many plies.")


@dataclass(frozen=True)
class Setup:
    """A game with its starts, as given on the command line."""

    game: Game
    file: str | None
    threads: int | None

    def solve(self, *, exact: bool = False) -> Solution:
        with progress_bar() as progress, _noting_compilation(self.game):
            solution = chase.solve(self.game, exact=exact, threads=self.threads, progress=progress)
        if solution.near_ties:
            warn(word_near_ties(self.game))
        return solution


def _noting_compilation(game: Game) -> AbstractContextManager[None]:
    if game.is_pair:
        return nullcontext()  # A pair needs no Numba, which is slow to import.
    from horsemill.compiling import on_compile

    return on_compile(lambda: note("Compiling the solver. This takes some seconds, on the first run only."))


def game_options(callback: Callback) -> Callback:
    """Add the game options, and hand them to the command as one `Setup`, its first argument."""

    @functools.wraps(callback)
    def with_setup(**options: Any) -> None:
        given = {name: options.pop(name) for name in (*_RULES, *_OTHERS)}
        _check_given_once(given, "white", "black", "board", "game")
        callback(_read_setups(given)[0], **options)

    return _add_options(with_setup, "")


def several_games_options(check_count: Callable[[int], None]) -> Callable[[Callback], Callback]:
    """Pieces, boards and files may be repeated, and the command gets a `Setup` for each choice."""

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def with_setups(**options: Any) -> None:
            given = {name: options.pop(name) for name in (*_RULES, *_OTHERS)}
            given |= {name: _listed(given[name]) for name in ("white", "black", "board")}
            check_count(len(given["white"]) * len(given["black"]) * max(1, len(given["board"])))
            callback(_read_setups(given), **options)

        return _add_options(with_setups, " Repeat it, or list several with commas.")

    return decorate


def _listed(values: Texts) -> Texts:
    """The comma of a leap such as (4,1) separates nothing."""
    items = [item.strip() for value in values for item in re.split(r",(?![\d\s]*\))", value)]
    return tuple(dict.fromkeys(filter(None, items))) or values[:1]


def _check_given_once(given: dict[str, Any], *names: str) -> None:
    for name in names:
        if len(given[name]) > 1:
            hint = "; for several pieces on a side, write a game file and give --game FILE" * (name in SIDES)
            raise InputError(f"{_flag(name)} is given {len(given[name])} times{hint}")


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _read_setups(given: dict[str, Any]) -> list[Setup]:
    _check_given_once(given, "white_policy", "black_policy")
    games: list[tuple[Game, str | None]]
    if given["game"]:
        if clash := next((name for name in _RULES if given[name]), None):
            raise InputError(f"{_flag(clash)} does not go with --game: the file says the whole game")
        games = [(Game.load(file, given["encoding"]), file) for file in given["game"]]
    elif missing := next((side for side in SIDES if not given[side]), None):
        raise InputError(f"--{missing} is missing: give --white and --black, or --game FILE")
    else:
        choices = itertools.product(given["white"], given["black"], given["board"] or ["8x8"])
        games = [(_pair_game(*choice, given), None) for choice in choices]
    opened = [name for names in given["open"] for name in names.replace(",", " ").split()]
    return [Setup(with_open(game, opened), file, given["threads"]) for game, file in games]


def _pair_game(white: str, black: str, board: str, given: dict[str, Any]) -> Game:
    (white_piece, white_start), (black_piece, black_start) = split_start(white), split_start(black)
    policies = {f"{side}_policy": (*given[f"{side}_policy"], "random")[0] for side in SIDES}
    game = Game(
        white_piece, black_piece, board, torus=given["torus"], holes=",".join(given["holes"]), **policies
    )
    return game.with_starts(white_start, black_start)


def _add_options(callback: Callback, more: str) -> Callback:
    def option(name: str, text: str, **settings: Any) -> Callable[[Callback], Callback]:
        """Each keeps all its values, so that a second one is never taken for the only one."""
        return click.option(name, multiple=True, help=text, **settings)

    piece = "piece, a name or a Betza string, and its start unless open."
    policies = click.Choice(POLICIES, case_sensitive=False)
    options = [
        *(option(f"--{side}", f"{side.title()}'s {piece}{more}", metavar="PIECE[@SQUARE]") for side in SIDES),
        option("--board", f"The board's size.{more}  [default: 8x8]", metavar="FILESxRANKS"),
        click.option("--torus", is_flag=True, help="Join the board's opposite edges."),
        option("--holes", "Squares that nobody may land on.", metavar="c3,d4"),
        *(
            option(
                f"--{side}-policy", f"How {side.title()} chooses a move.  [default: random]", type=policies
            )
            for side in SIDES
        ),
        option(
            "--game",
            "A game file, in place of the options above: any pieces, dice, goals or map.",
            metavar="FILE",
        ),
        option(
            "--open",
            "Leave open the start of the piece on a square, or those of white or black.",
            metavar="SQUARE",
        ),
        encoding_option,
        threads_option,
    ]
    for add in reversed(options):
        callback = add(callback)
    return callback
