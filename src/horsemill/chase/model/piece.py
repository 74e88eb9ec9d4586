"""Pieces, by name or as Betza strings in the dialect of Fairy-Stockfish, with `(4,1)` for any leap."""

import re
from dataclasses import dataclass, field

from horsemill.chase.model.arguments import expect
from horsemill.chase.model.board import MAX_SQUARES, Leap, Rides, quote
from horsemill.errors import LimitError, ParseError

MAX_BETZA_LENGTH = 200
UNLIMITED = MAX_SQUARES
"""The reach of a rider without a limit: no ride on any board is longer."""

_ATOMS = {
    "W": (1, 0),
    "F": (1, 1),
    "D": (2, 0),
    "N": (2, 1),
    "A": (2, 2),
    "H": (3, 0),
    "C": (3, 1),
    "Z": (3, 2),
    "G": (3, 3),
}
_SHORTHANDS = {"K": "WF", "R": "W", "B": "F", "Q": "WF"}
_RIDERS = "RBQ"
_BETZA_OF_NAME = {
    "king": "K",
    "queen": "Q",
    "rook": "R",
    "bishop": "B",
    "knight": "N",
    "wazir": "W",
    "ferz": "F",
    "camel": "C",
    "zebra": "Z",
    "amazon": "QN",
    "archbishop": "BN",
    "chancellor": "RN",
    "nightrider": "NN",
    "giraffe": "(4,1)",
    "target": "",
}
PIECE_NAMES = tuple(sorted(_BETZA_OF_NAME))

_TERM = r"([fblrvs]*)([WFDNAHCZGKRBQ]|\( *[0-9]{1,5} *, *[0-9]{1,5} *\))(\2?)([0-9]*)"
_DIRECTIONS = r"[fbv][lrs]|[lrs][fbv]|(.)\1?"
_SIGNS = {"f": (1,), "b": (-1,), "v": (1, -1), "r": (1,), "l": (-1,), "s": (1, -1)}


@dataclass(frozen=True, repr=False)
class Piece:
    """How a piece moves. Two pieces are equal if they have the same leaps, whatever their names."""

    name: str = field(compare=False)
    rides: Rides
    """Each leap, with the most times that it may be repeated in one move."""

    @classmethod
    def parse(cls, text: str) -> "Piece":
        """Read a name, in any letter case, or a Betza string."""
        expect(text, str, "piece", "a name such as 'knight', or a Betza string")
        text = text.strip()
        name = text.lower()
        if name in _BETZA_OF_NAME:
            return cls(name, _read_betza(_BETZA_OF_NAME[name]))
        if not text:
            raise ParseError("no piece given: expected a name such as knight, or a Betza string such as WfF")
        if len(text) > MAX_BETZA_LENGTH:
            raise LimitError(f"piece {quote(text)}: the limit is {MAX_BETZA_LENGTH} characters")
        return cls(text, _read_betza(text))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Piece.parse({self.name!r})"


def _read_betza(text: str) -> Rides:
    reach: dict[Leap, int] = {}
    position = 0
    while position < len(text):
        term = re.compile(_TERM).match(text, position)
        if not term:
            raise _unknown_piece(text, position)
        prefix, letter, doubled, digits = term.groups()
        steps = int(digits) if digits else UNLIMITED if doubled or letter in _RIDERS else 1
        if steps == 0:
            raise ParseError(
                f"piece {quote(text)}: a ride of 0 steps; to ride without limit, write {_respelled(text)}"
            )
        for leap in _term_leaps(prefix, _atoms(letter, text)):
            reach[leap] = max(reach.get(leap, 0), min(steps, UNLIMITED))
        position = term.end()
    return tuple(sorted(reach.items()))


def _atoms(letter: str, text: str) -> list[Leap]:
    if not letter.startswith("("):
        return [_ATOMS[atom] for atom in _SHORTHANDS.get(letter, letter)]
    long, short = map(int, letter[1:-1].split(","))
    if long == short == 0:
        raise ParseError(f"piece {quote(text)}: the leap (0,0) goes nowhere; a die may have the face stay")
    return [(long, short)]


def _leaps(atom: tuple[int, int]) -> set[Leap]:
    return {(right * x, up * y) for x, y in (atom, atom[::-1]) for right in (1, -1) for up in (1, -1)}


def _term_leaps(prefix: str, atoms: list[Leap]) -> set[Leap]:
    leaps = {leap for atom in atoms for leap in _leaps(atom)}
    if not prefix:
        return leaps
    # A straight leap has no second direction to choose, so `fsW` means `fW` and `sW`.
    straight = all(0 in leap for leap in leaps)
    directions = list(prefix) if straight else [found[0] for found in re.finditer(_DIRECTIONS, prefix)]
    return {leap for leap in leaps if any(_points(leap, direction) for direction in directions)}


def _points(leap: Leap, direction: str) -> bool:
    """The last letter gives the leap's longer leg, and another letter before it the shorter leg."""
    long, short = leap if direction[-1] in "lrs" else leap[::-1]
    if abs(long) < abs(short) or not any(sign * long > 0 for sign in _SIGNS[direction[-1]]):
        return False
    return direction[0] == direction[-1] or any(sign * short >= 0 for sign in _SIGNS[direction[0]])


def _respelled(text: str) -> str:
    """Our spelling of what other dialects of Betza write: L, J, a ride of 0, and `fh` for a forward half."""
    text = text.translate(str.maketrans("LJ", "CZ"))
    text = re.sub(r"([WFDNAHCZGK]|\([0-9, ]*\))\1?0+(?![0-9])", r"\1\1", text)
    text = re.sub(r"([RBQ])0+(?![0-9])", r"\1", text)
    text = re.sub(r"([fblr])h(?=[WFDAHGKRBQ])", r"\1", text)
    text = re.sub(r"([fb])h((?:NN?|CC?|ZZ?)[0-9]*|\([0-9, ]*\))", r"\1\1\2\1s\2", text)
    return re.sub(r"([lr])h((?:NN?|CC?|ZZ?)[0-9]*|\([0-9, ]*\))", r"\1\1\2\1v\2", text)


def _unknown_piece(text: str, position: int) -> ParseError:
    from difflib import get_close_matches

    if re.fullmatch(f"(?:{_TERM})+", ours := _respelled(text)):
        return ParseError(f"piece {quote(text)}: in our Betza, which is Fairy-Stockfish's, write {ours}")
    guesses = get_close_matches(text.lower(), PIECE_NAMES, n=1)
    if not guesses and len(text) <= 3 and re.fullmatch(f"(?:{_TERM})+", text.upper()):
        guesses = [text.upper()]
    if guesses:
        return ParseError(f"unknown piece {quote(text)}: did you mean {guesses[0]}?")
    if text[1:].islower() and text.isalpha():
        return ParseError(
            f"unknown piece {quote(text)}: give a Betza string or one of {', '.join(PIECE_NAMES)}"
        )
    position += len(text[position:]) - len(text[position:].lstrip("fblrvs"))
    found = (
        f"{text[position]!r} at character {position + 1}" if position < len(text) else "a prefix at its end"
    )
    return ParseError(
        f"piece {quote(text)}: found {found}; a Betza string has the letters "
        f"{' '.join([*_ATOMS, *_SHORTHANDS])}, the prefixes f b l r v s, digits, and leaps such as (4,1)"
    )
