"""Game files: from TOML to the parts of a game. docs/chase-files.md lists the keys."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Literal

from horsemill.chase.model.arguments import expect, flag, names, whole, wrong_type
from horsemill.chase.model.board import Board, quote
from horsemill.chase.model.maps import AnyBoard, Hexagon, Map
from horsemill.chase.model.piece import Piece
from horsemill.chase.model.team import Parts, Team, check_starts
from horsemill.errors import InputError, InvalidGameError, LimitError, ParseError

MAX_FILE_BYTES = 1_000_000
MAX_PIECES = 16
MAX_FACES = 100
MAX_WEIGHT = 1_000_000
"""For the sum of a die's weights and the denominator of `slips`: the error bound needs exact sums."""

_GAME_KEYS = ("board", "torus", "holes", "edge", "edges", "turns", "meeting", "white", "black")
_SIDE_KEYS = ("pieces", "die", "goals", "traps", "barred", "policy", "slips")
_WINNERS: dict[str, Literal["white", "black"]] = {"white": "white", "black": "black"}
_Table = dict[str, Any]


def read_parts(text: str, source: str) -> Parts:
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"more than {MAX_FILE_BYTES:,} characters, the limit for a game file", source)
    try:
        # A file pasted from a page may still have its code fence.
        table = tomllib.loads(re.sub(r"(?m)^```\w*[ \t\r]*$", "", text.removeprefix("\ufeff")))
    except ValueError as error:
        hint = '; use straight quotes, "like these"' if re.search("[“”‘’]", text) else ""  # noqa: RUF001
        raise ParseError(f"not valid TOML: {error}{hint}", source) from None
    except RecursionError:
        raise ParseError("lists or tables are nested too deeply", source) from None
    return _Reader(source).parts(table)


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source

    def parts(self, raw: _Table) -> Parts:
        table = self._known_keys(raw, "")
        board = self._board(table)
        with self._at("edge"):
            falls = _word(table.get("edge", "wall"), ["wall", "fall"]) == "fall"
            if falls and (not isinstance(board, Board) or board.torus):
                raise InvalidGameError("only a flat grid has an edge to fall off")
        with self._at("meeting"):
            meeting = _WINNERS[_word(table["meeting"], list(_WINNERS))] if "meeting" in table else None
        if "white" not in table:
            raise self._mistake("white", "missing: a game needs a [white] table with its pieces")
        teams: list[Team] = []
        for side in filter(table.__contains__, _WINNERS):
            teams.append(self._team(table[side], side, board))
            with self._at(f"{side}.pieces"):
                check_starts(board, teams)
        with self._at("turns"):
            together = _word(table.get("turns", "alternate"), ["alternate", "together"]) == "together"
            if together and [team.policy for team in teams] == ["best", "best"]:
                raise InvalidGameError(
                    "two best sides that move together would need mixed strategies; let one play at random"
                )
        if len(teams) == 1:
            together, meeting = False, None
        return Parts(board, tuple(teams), together, meeting, falls)

    def _board(self, table: _Table) -> AnyBoard:
        with self._at("torus"):
            torus = flag(table.get("torus", False), "torus")
        with self._at("edges" if "edges" in table else "board"):
            board = _plain_board(table)
        with self._at("holes"):
            holes = _names(table.get("holes", ()), "holes")
            if isinstance(board, Board):
                return Board(board.files, board.ranks, torus, holes)
            board = Hexagon(board.side, holes) if isinstance(board, Hexagon) else Map(board.edges, holes)
        if torus:
            raise self._mistake("torus", "only a grid can be a torus")
        return board

    def _team(self, raw: Any, side: str, board: AnyBoard) -> Team:
        with self._at(side):
            expect(raw, dict, side, f"a table [{side}] with the key pieces")
        table = self._known_keys(raw, f"{side}.")
        with self._at(f"{side}.die"):
            die = _die(table["die"], board) if "die" in table else ()
        with self._at(f"{side}.pieces"):
            pieces, starts = zip(*_pieces(table.get("pieces", []), board, bool(die)), strict=True)
        if len({face for face, _ in die}) == 1:
            pieces, die = (die[0][0] if die[0][0].rides else Piece.parse("target"),) * len(pieces), ()
        squares = []
        for key in ("goals", "traps", "barred"):
            with self._at(f"{side}.{key}"):
                squares.append(frozenset(map(board.index, _names(table.get(key, ()), key))))
        goals, traps, barred = squares
        if both := goals & traps:
            raise self._mistake(f"{side}.traps", f"{board.squares[min(both)]} is a goal too")
        with self._at(f"{side}.policy"):
            policy = _word(table.get("policy", "random"), ["random", "best"])
        with self._at(f"{side}.slips"):
            slips = _share(table.get("slips", 0))
            if slips and policy != "best":
                raise InvalidGameError('only a side with policy = "best" can slip')
        if slips == 1:
            policy, slips = "random", Fraction(0)
        return Team(pieces, starts, die, goals, traps, barred, policy, slips)

    def _known_keys(self, raw: _Table, prefix: str) -> _Table:
        known = _SIDE_KEYS if prefix else _GAME_KEYS
        table = {}
        for written, value in raw.items():
            key = written.lower()
            if key in known and key not in table:
                table[key] = value
                continue
            if key in known:
                cause = "given twice"
            elif key in _GAME_KEYS:
                cause = "unknown key in a side; write it above [white] and [black]"
            elif key in _SIDE_KEYS:
                cause = "unknown key here; write it below [white] or [black]"
            elif guesses := get_close_matches(key, known, n=1):
                cause = f"unknown key; did you mean {guesses[0]}?"
            else:
                cause = f"unknown key; expected one of {', '.join(known)}"
            shown = written if re.fullmatch(r"[\w-]{1,40}", written) else quote(written)
            raise self._mistake(prefix + shown, cause)
        return table

    @contextmanager
    def _at(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            cause = str(error).removeprefix(f"{key.rpartition('.')[2]}: ")
            kind = LimitError if isinstance(error, LimitError) else InvalidGameError
            raise kind(cause, key).at(self._source) from None

    def _mistake(self, key: str, cause: str) -> InvalidGameError:
        return InvalidGameError(cause, key).at(self._source)


def _word(value: Any, choices: Sequence[str]) -> str:
    if isinstance(value, str) and value.strip().lower() in choices:
        return value.strip().lower()
    expected = " or ".join(f'"{choice}"' for choice in choices)
    raise InvalidGameError(f"expected {expected}, not {quote(str(value))}")


def _names(value: Any, key: str) -> list[str]:
    """Places on a map are often called 0, 1, 2, and then written without quotes."""
    if isinstance(value, list):
        value = [str(name) if type(name) is int else name for name in value]
    return names(value, key)


def _plain_board(table: _Table) -> AnyBoard:
    if "edges" in table:
        if "board" in table:
            raise InvalidGameError("a game has either a board or edges, not both")
        return Map(table["edges"])
    text = table.get("board", "8x8")
    expect(text, str, "board", 'text such as "8x8" or "hex 4"')
    if hexagon := re.fullmatch(r"\s*hex(?:agon)?\s*([0-9]{1,9})\s*", text, re.IGNORECASE):
        return Hexagon(int(hexagon[1]))
    try:
        return Board.parse(text)
    except ParseError:
        raise ParseError(f'expected FILESxRANKS or hex N, such as "8x8", not {quote(text)}') from None


def _piece(text: str, board: AnyBoard) -> Piece:
    piece = Piece.parse(text)
    if not isinstance(board, Board):
        board.check_piece(piece)
    return piece


def _pieces(value: Any, board: AnyBoard, has_die: bool) -> Iterator[tuple[Piece, int | None]]:
    texts = [value] if isinstance(value, str) else value
    expect(texts, list, "pieces", 'a list such as ["king@a1"]')
    if not texts:
        raise InvalidGameError('a side needs at least one piece, as in pieces = ["king@a1"]')
    if len(texts) > MAX_PIECES:
        raise LimitError(f"{len(texts):,} pieces; the limit is {MAX_PIECES} a side")
    for text in texts:
        expect(text, str, "pieces", 'text such as "king@a1"')
        kind, at, square = (part.strip() for part in text.partition("@"))
        if at and kind and not square:
            raise ParseError(f"{quote(text)}: expected a square after @")
        if not kind and not has_die:
            raise InvalidGameError(f"{quote(text)} has no kind, and the side has no die to give it one")
        yield _piece(kind, board) if kind else Piece("", ()), board.index(square, "start") if square else None


def _die(value: Any, board: AnyBoard) -> tuple[tuple[Piece, int], ...]:
    expect(value, dict, "die", "faces with weights, such as { king = 5, stay = 1 }")
    if len(value) > MAX_FACES:
        raise LimitError(f"{len(value):,} faces; the limit is {MAX_FACES}")
    faces: dict[str, tuple[Piece, int]] = {}
    for name, weight in value.items():
        face = Piece("stay", ()) if name.strip().lower() == "stay" else _piece(name, board)
        if whole(weight, f"face {quote(name)}", "a whole weight") < 0:
            raise wrong_type(weight, f"face {quote(name)}", "a weight of 0 or more")
        if face.name in faces:
            raise InvalidGameError(f"face {quote(name)} is given twice")
        faces[face.name] = face, weight
    total = sum(weight for _, weight in faces.values())
    if not total:
        raise InvalidGameError("a die needs a face with a weight above 0")
    if total > MAX_WEIGHT:
        raise LimitError(f"the weights add up to more than {MAX_WEIGHT:,}, the limit")
    return tuple((face, weight) for face, weight in faces.values() if weight)


def _share(value: Any) -> Fraction:
    """The number as it was written, so that 0.1 is exactly a tenth."""
    expected = 'a share from 0 to 1, such as 0.25 or "1/3"'
    if isinstance(value, str) and re.fullmatch(
        r" *[0-9]{1,9}(/0{0,9}[1-9][0-9]{0,9}|\.[0-9]{1,30})? *", value
    ):
        share = Fraction(value)
    elif type(value) in (int, float) and 0 <= value <= 1:
        simple = Fraction(value).limit_denominator(MAX_WEIGHT)
        share = simple if float(simple) == value else Fraction(str(value))
    else:
        raise wrong_type(value, "slips", expected)
    if share > 1:
        raise wrong_type(value, "slips", expected)
    if share.denominator > MAX_WEIGHT:
        raise LimitError(
            f'{value} has more than six decimal places; round it, or write a fraction such as "1/3"'
        )
    return share
