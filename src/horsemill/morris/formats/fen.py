"""Sanmill's FEN, in each of its dialects, which differ in their number of fields."""

from horsemill.errors import InputError, InvalidPositionError, ParseError
from horsemill.morris.formats.oneline import read_number, read_side
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import letter_on
from horsemill.morris.rules.wording import counted, listed, quote

POINT_NAMES = NINE.names
RING_POINTS = tuple(
    tuple(NINE.numbers[name] for name in ring.split())
    for ring in ("d5 e5 e4 e3 d3 c3 c4 c5", "d6 f6 f4 f2 d2 b2 b4 b6", "d7 g7 g4 g1 d1 a1 a4 a7")
)
STONES_EACH = CLASSIC.stones
names_of = NINE.names_of
takeable = CLASSIC.takeable

#: What each dialect has between the hands and the two counters: removals owed, then the last mills.
DIALECTS = {11: "0", 12: "0 0", 16: "0 0 0 0 0 0", 17: "0 0 0 0 0 0 0", 18: "0 0 -1 -1 -1 -1 0"}
DEFAULT_FIELDS = 17  # Sanmill has read it since June 2024; the 18th field is two years younger.

_LETTERS = "*O@"
_COMMON_FIELDS = 8
_MOST_PLAIN_FIELDS = 17
_VARIANT_TOKENS = {
    "c": "custodian captures",
    "i": "intervention captures",
    "l": "leap captures",
    "s": "a removal after a blockade",
}


def write_fen(position: Position, fields: int = DEFAULT_FIELDS, quiet_plies: int = 0, number: int = 1) -> str:
    if fields not in DIALECTS:
        raise InputError(f"a FEN has {listed([str(count) for count in DIALECTS])} fields, not {fields}")
    white, black = position.white, position.black
    board = "/".join(
        "".join(letter_on(point, white, black, _LETTERS) for point in ring) for ring in RING_POINTS
    )
    phase = "p" if position.white_in_hand or position.black_in_hand else "m"
    action = "p" if position.mover_in_hand else "s"
    counts = f"{white.bit_count()} {position.white_in_hand} {black.bit_count()} {position.black_in_hand}"
    text = f"{board} {position.turn[0]} {phase} {action} {counts} {DIALECTS[fields]} {quiet_plies} {number}"
    return f"{text} ids:nodes" if fields > _MOST_PLAIN_FIELDS else text


def read_fen(text: str, rules: Rules) -> tuple[Position, int]:
    """The position, and the plies played since the last placement or capture."""
    fields = _plain_fields(text)
    white, black = _read_board(fields[0])
    if not _COMMON_FIELDS <= len(fields) <= _MOST_PLAIN_FIELDS:
        found = counted(len(fields), "field")
        raise ParseError(f"the FEN has {found}, but Sanmill writes 11, 12, 16 or 17, then name:value tokens")
    white_to_move = read_side(fields[1])
    phase = _read_letter(fields[2], "phase", "pmorn")
    action = _read_letter(fields[3], "action", "psr?")
    numbers = [read_number(field, f"field {place} of the FEN") for place, field in enumerate(fields[4:], 5)]
    _check_counts("White", white, *numbers[0:2])
    _check_counts("Black", black, *numbers[2:4])
    position = Position(white, black, white_to_move, numbers[1], numbers[3], rules)
    if phase == "m" and (position.white_in_hand or position.black_in_hand):
        raise InvalidPositionError("the FEN is in the moving phase (m), but stones are still in hand")
    _check_removals(position, action, numbers[4 : 6 if len(fields) > min(DIALECTS) else 5])
    quiet_plies = numbers[-2] if len(fields) in DIALECTS else 0
    if quiet_plies < 0:
        raise InvalidPositionError(f"the FEN counts a negative number of quiet plies ({quiet_plies})")
    return position, quiet_plies


def _plain_fields(text: str) -> list[str]:
    """The fields before the closing `name:value` tokens, which are checked and dropped."""
    fields = text.split()
    while len(fields) > 1 and ":" in fields[-1]:
        token = fields.pop()
        if meaning := _VARIANT_TOKENS.get(token.partition(":")[0].lower()):
            raise _another_variant(f"{quote(token)} stands for {meaning}")
    return fields


def _read_board(board: str) -> tuple[int, int]:
    rings = board.split("/")
    if [len(ring) for ring in rings] != [len(ring) for ring in RING_POINTS]:
        raise ParseError(f"a FEN's board is three rings of 8 points, separated by '/', not {quote(board)}")
    stones = dict.fromkeys(_LETTERS, 0)
    for letters, points in zip(rings, RING_POINTS, strict=True):
        for letter, point in zip(letters, points, strict=True):
            if letter in "xX":
                raise _another_variant(f"{POINT_NAMES[point]} is a marked point (X)")
            if letter.upper() not in stones:
                name = POINT_NAMES[point]
                raise ParseError(f"{name} holds {letter!r}, but a FEN's point is the letter 'O', '@' or '*'")
            stones[letter.upper()] |= 1 << point
    return stones["O"], stones["@"]


def _read_letter(field: str, meaning: str, letters: str) -> str:
    if field.lower() not in list(letters):
        raise ParseError(f"a FEN's {meaning} is {listed(list(map(repr, letters)))}, not {quote(field)}")
    return field.lower()


def _check_counts(side: str, stones: int, on_board: int, in_hand: int) -> None:
    if on_board != stones.bit_count():
        raise InvalidPositionError(
            f"the FEN counts {counted(on_board, side + ' stone')} on the board, "
            f"but its board shows {stones.bit_count()}"
        )
    if on_board + in_hand > STONES_EACH:
        raise _another_variant(
            f"{side} has {on_board + in_hand} stones ({on_board} on the board, {in_hand} in hand), "
            f"and here a side has at most {STONES_EACH}"
        )


def _check_removals(position: Position, action: str, owed: list[int]) -> None:
    if any(count < 0 for count in owed):
        raise _another_variant("a side must remove a stone of its own")
    if action != "r" and not any(owed):
        return
    white_takes = bool(owed[0]) if len(owed) == 2 and owed.count(0) == 1 else position.white_to_move
    side, victims = ("White", position.black) if white_takes else ("Black", position.white)
    choices = listed(names_of(takeable(victims))) or "a stone, but none is on the board"
    raise InvalidPositionError(
        f"the FEN is in mid-capture: {side} must still take {choices}; "
        "give the position before the move or after the capture"
    )


def _another_variant(why: str) -> InvalidPositionError:
    return InvalidPositionError(f"the FEN is of another variant than Nine Men's Morris: {why}")
