"""Sanmill's FEN, in each of its dialects, which differ in their number of fields.

Sanmill has only boards of 24 points. The others get a FEN of the same shape, with the rings that they have.
"""

import math
import re
from functools import cache
from itertools import chain, groupby
from typing import Any

from horsemill.errors import InputError, InvalidPositionError, ParseError
from horsemill.morris.formats.positions.oneline import read_number, read_side
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import letter_on
from horsemill.morris.rules.wording import counted, listed, quote

#: How many fields each dialect has between the hands and the two counters: the removals owed, then each
#: side's last move that closed a mill, then a set of mills that only other variants use.
DIALECTS = {11: 1, 12: 2, 16: 6, 17: 7, 18: 7}
DEFAULT_FIELDS = 17  # The fewest that Sanmill reads. The 18th is two years younger.
FEWEST_WITH_LAST_MILLS = 16

_LETTERS = "*O@"
_CAPTURE = re.compile(r"\sx(?=[a-i][1-9]\b)", re.IGNORECASE)
_COMMON_FIELDS = 8
_MOST_PLAIN_FIELDS = 17
_NODE_IDS = "ids:nodes"  # With this token the points count from 0 and none is -1. Without, from 8 and 0.
_FIRST_SQUARE = 8
_VARIANT_TOKENS = {
    "c": "custodian captures",
    "i": "intervention captures",
    "l": "leap captures",
    "s": "a removal after a blockade",
}


@cache
def rings_of(board: Board) -> tuple[tuple[int, ...], ...]:
    """The points by ring, from the inner one, each clockwise from the top."""

    def polar(point: int) -> tuple[int, float]:
        row, column = board.cells[point]
        up, right = board.height - 1 - 2 * row, 2 * column - board.width + 1
        return max(abs(up), abs(right)), math.atan2(right, up) % math.tau

    rings = groupby(sorted(board.points, key=polar), key=lambda point: polar(point)[0])
    return tuple(tuple(ring) for _, ring in rings)


def write_fen(position: Position, fields: int = DEFAULT_FIELDS, quiet_plies: int = 0, number: int = 1) -> str:
    if fields not in DIALECTS:
        raise InputError(f"a FEN has {listed([str(count) for count in DIALECTS])} fields, not {fields}")
    white, black = position.white, position.black
    board = "/".join(
        "".join(letter_on(point, white, black, _LETTERS) for point in ring)
        for ring in rings_of(position.board)
    )
    action = "p" if position.mover_in_hand else "s"
    counts = [white.bit_count(), position.white_in_hand, black.bit_count(), position.black_in_hand]
    node_ids = fields > _MOST_PLAIN_FIELDS
    memory = [0, 0, *_write_last_mills(position, node_ids), 0][: DIALECTS[fields]]
    phase = "p" if _is_placing(position) else "m"
    words = [board, position.turn[0], phase, action, *counts, *memory, quiet_plies, number]
    return " ".join(map(str, [*words, _NODE_IDS] if node_ids else words))


def _is_placing(position: Position) -> bool:
    return bool(position.mover_in_hand or (position.other_in_hand and not position.rules.slide_early))


def _write_last_mills(position: Position, node_ids: bool) -> list[int]:
    """The move that a barred one would take back."""
    nodes = list(chain(*rings_of(position.board)))
    first, none = (0, -1) if node_ids else (_FIRST_SQUARE, 0)
    ids = []
    for stones in (position.white, position.black):
        bars = [(bar.target, bar.origin) for bar in position.barred if bar.origin is not None]
        ends = next((ends for ends in bars if stones >> ends[1] & 1), None)
        ids += [first + nodes.index(point) for point in ends] if ends else [none, none]
    return ids


def read_fen(text: str, rules: Rules) -> tuple[Position, int]:
    """The position, and the plies played since the last placement or capture.

    A FEN in mid-capture may be followed by the captures that end the turn, such as `xd2`.
    """
    text, *taken = _CAPTURE.split(text)
    fields = _plain_fields(text)
    white, black = _read_board(fields[0] if fields else "", rules.board)
    if not _COMMON_FIELDS <= len(fields) <= _MOST_PLAIN_FIELDS:
        found = counted(len(fields), "field")
        raise ParseError(f"the FEN has {found}, but Sanmill writes 11, 12, 16 or 17, then name:value tokens")
    white_to_move = read_side(fields[1])
    phase = _read_letter(fields[2], "phase", "pmorn")
    action = _read_letter(fields[3], "action", "psr?")
    numbers = [read_number(field, f"field {place} of the FEN") for place, field in enumerate(fields[4:], 5)]
    _check_count("White", white, numbers[0])
    _check_count("Black", black, numbers[2])
    position = Position(white, black, white_to_move, numbers[1], numbers[3], rules)
    if phase == "m" and _is_placing(position) and not rules.slide_early:
        raise InvalidPositionError("the FEN is in the moving phase (m), but stones are still in hand")
    owed = numbers[4 : 6 if len(fields) > min(DIALECTS) else 5]
    if taken and action == "r" and phase != "o":
        position = _after_taking(position, taken, max([1, *owed]))
    elif taken:
        raise InvalidPositionError(f"the FEN owes no capture, but {quote('x' + taken[0].strip())} follows it")
    else:
        position = _after_removals(position, phase, action, owed)
    quiet_plies = numbers[-2] if len(fields) in DIALECTS and not taken else 0
    if quiet_plies < 0:
        raise InvalidPositionError(f"the FEN counts a negative number of quiet plies ({quiet_plies})")
    if not rules.swing_back and len(fields) >= FEWEST_WITH_LAST_MILLS:
        position = _with_last_mills(position, numbers[6:10], node_ids=_NODE_IDS in text.lower())
    return position, quiet_plies


def _plain_fields(text: str) -> list[str]:
    """The fields before the closing `name:value` tokens, which are checked and dropped."""
    fields = text.split()
    while len(fields) > 1 and ":" in fields[-1]:
        token = fields.pop()
        if meaning := _VARIANT_TOKENS.get(token.partition(":")[0].lower()):
            raise _another_variant(f"{quote(token)} stands for {meaning}")
    return fields


def _read_board(text: str, board: Board) -> tuple[int, int]:
    sizes = [len(ring) for ring in rings_of(board)]
    if [len(ring) for ring in text.split("/")] != sizes:
        rings = f"rings of {listed(list(map(str, sizes)), 'and')} points"
        raise ParseError(f"a FEN's board is {rings}, separated by '/', not {quote(text)}")
    stones = dict.fromkeys(_LETTERS, 0)
    for letter, point in zip(text.replace("/", ""), chain(*rings_of(board)), strict=True):
        name = board.names[point]
        if letter in "xX":
            raise _another_variant(f"{name} is a marked point (X)")
        if letter.upper() not in stones:
            raise ParseError(f"{name} holds {letter!r}, but a FEN's point is the letter 'O', '@' or '*'")
        stones[letter.upper()] |= 1 << point
    return stones["O"], stones["@"]


def _read_letter(field: str, meaning: str, letters: str) -> str:
    if field.lower() not in list(letters):
        raise ParseError(f"a FEN's {meaning} is {listed(list(map(repr, letters)))}, not {quote(field)}")
    return field.lower()


def _check_count(side: str, stones: int, on_board: int) -> None:
    if on_board != stones.bit_count():
        raise InvalidPositionError(
            f"the FEN counts {counted(on_board, side + ' stone')} on the board, "
            f"but its board shows {stones.bit_count()}"
        )


def _after_removals(position: Position, phase: str, action: str, owed: list[int]) -> Position:
    """The position, unless a stone is still to be taken."""
    if any(count < 0 for count in owed):
        raise _another_variant("a side must remove a stone of its own")
    if action != "r" and not any(owed):
        return position
    if phase == "o" and not any(owed):
        # The capture that wins ends the game before Sanmill passes the turn.
        if (passed := position.replace(white_to_move=not position.white_to_move)).is_over():
            return passed
        if position.is_over():
            return position
    white_takes = bool(owed[0]) if len(owed) == 2 and owed.count(0) == 1 else position.white_to_move
    side, victims = ("White", position.black) if white_takes else ("Black", position.white)
    choices = listed(position.board.names_of(position.rules.takeable(victims)))
    choices = choices or "a stone, but none is on the board"
    raise InvalidPositionError(
        f"the FEN is in mid-capture: {side} must still take {choices}; "
        "give the position before the move or after the capture"
    )


def _after_taking(position: Position, names: list[str], owed: int) -> Position:
    if len(names) != owed:
        raise InvalidPositionError(f"the FEN owes {counted(owed, 'capture')}, not {len(names)}")
    board, side = position.board, "black" if position.white_to_move else "white"
    victims: int = getattr(position, side)
    for name in (name.strip().lower() for name in names):
        choices = board.names_of(position.rules.takeable(victims))
        if name not in choices:
            raise InvalidPositionError(
                f"{quote(name)} cannot be taken: the choice is {listed(choices) or 'empty'}"
            )
        victims ^= 1 << board.names.index(name)
    changes: dict[str, Any] = {side: victims, "white_to_move": not position.white_to_move}
    return position.replace(**changes)


def _with_last_mills(position: Position, ids: list[int], *, node_ids: bool) -> Position:
    first, none = (0, -1) if node_ids else (_FIRST_SQUARE, 0)
    points = dict(enumerate(chain(*rings_of(position.board)), first))
    if unknown := [number for number in ids if number not in (*points, none, -1)]:
        raise InvalidPositionError(f"the FEN's last mills name a point {unknown[0]}, which the board lacks")
    bars = [
        Move(points[to], points[left], (), position.board)
        for stones, (left, to) in ((position.white, ids[:2]), (position.black, ids[2:]))
        if left in points and to in points and left != to and stones >> points[to] & 1
    ]
    return position.replace(barred=bars)


def _another_variant(why: str) -> InvalidPositionError:
    return InvalidPositionError(f"the FEN is of another variant, which horsemill does not play: {why}")
