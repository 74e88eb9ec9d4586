"""The formats that a game can be written in, and what each cannot hold."""

from collections.abc import Callable
from dataclasses import dataclass

from horsemill.errors import InputError
from horsemill.morris.formats.notation import move_number
from horsemill.morris.formats.positions.fen import DEFAULT_FIELDS, DIALECTS, FEWEST_WITH_LAST_MILLS, write_fen
from horsemill.morris.formats.tags import has_tags, is_set_up
from horsemill.morris.formats.writing.movetext import numbered, wrapped
from horsemill.morris.formats.writing.pgn import write_pgn
from horsemill.morris.formats.writing.playok import write_playok
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import CLASSIC
from horsemill.morris.rules.wording import listed, quote

_HAS: dict[str, Callable[[Game], bool]] = {
    "tags": has_tags,
    "comments": lambda game: any(
        node.comment or node.starting_comment or node.nags for node in game.root.walk()
    ),
    "variations": lambda game: any(len(node.children) > 1 for node in game.root.walk()),
    "the rule set": lambda game: game.rules != CLASSIC,
    "the draw rules": lambda game: game.draws != DrawRules(),
    "the moves": lambda game: bool(game.root.children),
    "stones in hand": lambda game: bool(game.position.white_in_hand or game.position.black_in_hand),
    "the side to move": lambda game: not game.position.white_to_move,
    "barred moves": lambda game: bool(game.position.barred),
}
_NOT_IN_PLAYOK = ("comments", "variations")
_NOT_IN_A_LIST = ("tags", *_NOT_IN_PLAYOK, "the rule set", "the draw rules")
_NOT_IN_A_POSITION = ("the moves", "tags", "the rule set")


@dataclass(frozen=True, slots=True)
class Writer:
    """`write` gives whole lines. `between` separates two games in one file."""

    write: Callable[[Game], str]
    cannot_hold: tuple[str, ...] = ()
    between: str = "\n"

    def left_out(self, game: Game) -> list[str]:
        return [part for part in self.cannot_hold if _HAS[part](game)]


def _start_line(game: Game) -> str:
    if game.root.quiet_plies:
        return write_fen(game.start, quiet_plies=game.root.quiet_plies) + "\n"
    return f"{game.start}\n" if is_set_up(game) else ""


def _write_moves(game: Game) -> str:
    return _start_line(game) + wrapped(numbered(game, str))


def _write_bare(game: Game) -> str:
    return _start_line(game) + " ".join([*map(str, game.moves), game.result().score]) + "\n"


def _fen_writer(fields: int) -> Writer:
    def write(game: Game) -> str:
        return write_fen(game.position, fields, game.end.quiet_plies, move_number(game, game.end.ply)) + "\n"

    forgotten = ("barred moves",) if fields < FEWEST_WITH_LAST_MILLS else ()
    return Writer(write, _NOT_IN_A_POSITION + forgotten, between="")


WRITERS = {
    "pgn": Writer(write_pgn),
    "playok": Writer(write_playok, _NOT_IN_PLAYOK),
    "moves": Writer(_write_moves, _NOT_IN_A_LIST),
    "bare": Writer(_write_bare, _NOT_IN_A_LIST, between=""),
    "position": Writer(lambda game: f"{game.position}\n", _NOT_IN_A_POSITION, between=""),
    "grid": Writer(
        lambda game: game.position.grid() + "\n",
        (*_NOT_IN_A_POSITION, "stones in hand", "the side to move", "barred moves"),
    ),
    "fen": _fen_writer(DEFAULT_FIELDS),
    **{f"fen{fields}": _fen_writer(fields) for fields in DIALECTS},
}


def writer_of(format: str) -> Writer:
    if format.lower() not in WRITERS:
        raise InputError(f"unknown format {quote(format)}: choose {listed(list(WRITERS))}")
    return WRITERS[format.lower()]
