"""Lines of moves as other programs and spreadsheets write them, put into the usual notation."""

import contextlib
import json
import re
from collections.abc import Mapping

from horsemill.errors import ParseError
from horsemill.morris.formats.positions.fen import rings_of
from horsemill.morris.formats.settings import is_rule
from horsemill.morris.rules.boards import NINE

_POINT = r"(?:[a-i][1-9]|\d\d?)"
_MOVE = rf"(?:x?{_POINT}(?:(?:\s?(?:->|[-x])\s?|(?=[a-i])){_POINT}){{0,3}}+[!?]{{0,2}}+|1/2-1/2|\*)"
_MAY_BE_A_DIALECT = re.compile(r"""[\[\]"';|]|\bt(?:o|ake)\b""", re.IGNORECASE)
_NAME = r"""(?:["']?\w++["']?\s*+[:=]\s*+)?"""
_LIST = re.compile(rf"""{_NAME}((?=.*?[\[\]"'])(?:[\s,;\[\]()"']++|{_MOVE}(?![\w.]))++)""", re.IGNORECASE)
_LIST_MARKS = re.compile(r"""[;\[\]()"']""")
# A space before the first semicolon makes it PGN's comment.
_CELLS = re.compile(
    rf"(?:(?:\d{{1,3}}+\.?\s*+)??(?:{_MOVE}|\d{{1,3}}+\.?|\.\.\.)?(?:;\s*+|$))+", re.IGNORECASE
)
_TABLE_ROW = re.compile(rf"(?=.*?\|)(?:[\s|:-]++|\d{{1,3}}+\.|{_MOVE}(?!\w)|\d{{3}}(?!\w))++", re.IGNORECASE)
_IN_WORDS = {
    re.compile(r"\bplace to\s++(?=[a-i][1-9]\b)", re.IGNORECASE): "",
    re.compile(r"(?<=\b[a-i][1-9]),?\s++take\s++(?=[a-i][1-9]\b)", re.IGNORECASE): "x",
}
_JSON_TAGS = {"start": "FEN"} | {
    tag.lower(): tag for tag in ("Rules", "Variant", "Result", "Event", "Date", "White", "Black")
}
_PAIR = re.compile(r"\(\s?(\d),\s?(\d)\s?\)")
#: Sanmill's moves until 2025: (2,1), (2,1)->(1,1), and -(1,6) for a capture.
RING_AND_INDEX = r"-?\(\s?\d,\s?\d\s?\)(?:->?\(\s?\d,\s?\d\s?\))?"
_LIST_OF_PAIRS = re.compile(rf"""{_NAME}(?=.*?\()(?:[\s,\[\]"']++|{RING_AND_INDEX})++""")


def usual_notation(line: str) -> str:
    """A program's list, a table's row or GoldToken's words as plain moves. Any other line as it is."""
    if not _MAY_BE_A_DIALECT.search(line):
        return line
    if _LIST_OF_PAIRS.fullmatch(line):
        return " ".join(re.findall(RING_AND_INDEX, line))
    if listed := _LIST.fullmatch(line):
        return _LIST_MARKS.sub(" ", listed[1]).strip()
    if _TABLE_ROW.fullmatch(line):
        return line.replace("|", " ").strip() if any(map(str.isalnum, line)) else ""
    if ";" in line and (cells := _CELLS.match(line)) and len(cells[0].strip("; ").split(";")) > 1:
        note = line[cells.end() :]
        return cells[0].replace(";", " ").strip() + (f" ;{note}" if note else "")
    if not re.search(r"[{;\[]", line):
        for words, notation in _IN_WORDS.items():
            line = words.sub(notation, line)
    return line


def named_points(pairs: str) -> str | None:
    """A move of `RING_AND_INDEX` in the usual notation, or None if the board has no such point."""
    rings, names = rings_of(NINE), []
    for ring, index in ((int(ring), int(index)) for ring, index in _PAIR.findall(pairs)):
        if not (1 <= ring <= len(rings) and 1 <= index <= len(rings[0])):
            return None
        names.append(NINE.names[rings[ring - 1][index - 1]])
    return ("x" if pairs[0] == "-" else "") + "-".join(names)


def read_json(text: str) -> object:
    """What the text holds, as JSON or as Python prints it. None if it is neither."""
    for spelling in (text, text.replace("'", '"')):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(spelling)
    return None


def lines_of_json(data: object) -> list[str] | None:
    """An object with `moves`, as `convert --json` prints, or a list of games, as the lines of records."""
    if not isinstance(data, list):
        return _lines_of_object(data)
    if any(isinstance(game, list) and _is_more_than_a_turn(game) for game in data):
        data = [{"moves": game} if isinstance(game, list) else game for game in data]
    games = [_lines_of_object(game) for game in data]
    return [line for game in games for line in game or ()] if games and all(games) else None


def _is_more_than_a_turn(items: list[object]) -> bool:
    """A turn has a move of each side, and may have its number or a capture set apart."""
    return len(items) > 3 or sum(bool(re.match("[a-i][1-9]", str(item), re.I)) for item in items) > 2


def settings_of_json(data: object) -> dict[str, str]:
    """Sanmill's rule settings in an object, or in one that it holds."""
    if not isinstance(data, dict):
        return {}
    fields = [data, *(inner for inner in data.values() if isinstance(inner, dict))]
    return {name: str(value) for each in fields for name, value in each.items() if is_rule(name)}


def _lines_of_object(data: object) -> list[str] | None:
    fields = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    # `show --json` lists the legal moves.
    if not isinstance(moves := fields.get("moves"), list | str) or "position" in fields:
        return None
    if fields.get("fen") and not fields.keys() & {"start", "final"}:
        raise ParseError('"fen" could be the position before the moves or after: call it "start" or "final"')
    tags = fields["tags"] if isinstance(fields.get("tags"), dict) else {}
    tags |= {
        tag: fields[key]
        for key, tag in _JSON_TAGS.items()
        if fields.get(key) and not isinstance(fields[key], dict)
    }
    tags |= settings_of_json(data)
    return lines_of_record(tags, moves if isinstance(moves, str) else " ".join(map(str, moves)))


def lines_of_record(tags: Mapping[str, object], moves: str) -> list[str]:
    """One game, with a tag in front that ends the game before it."""
    values = {
        name: re.sub(r'["\\]', r"\\\g<0>", str(value)) for name, value in {"Event": "?", **tags}.items()
    }
    return [
        " ".join(line.split()) for line in (*(f'[{name} "{value}"]' for name, value in values.items()), moves)
    ]
