"""The tags of a record: their text, and what they say about the game and its rules."""

import re

from horsemill.errors import InputError, ParseError
from horsemill.morris.formats.positions.fen import write_fen
from horsemill.morris.formats.sanmill import fits_classic, variant_name
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import BLACK_WINS, DRAW, UNFINISHED, WHITE_WINS, Game
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC
from horsemill.morris.rules.wording import DASHES, quote

# The value ends at a quotation mark before a bracket, which forgives marks left unescaped inside it.
TAG = re.compile(r"""\[\s*+(\w++)\s*+(?:"((?:\\.|[^\\])*?)"|[“„”](.*?)[”“"])\s*+\]""")
_DASH = rf"\s?[-:{DASHES}]\s?"
_HALF = r"(?:1/2|½|0[.,]5)"
RESULT = rf"1{_DASH}0|0{_DASH}1|{_HALF}{_DASH}{_HALF}|\*"

PLAYOK_GAME, PLAYOK_SITE, PLAYOK_ADDRESS = "70", "PlayOK", "playok.com"
#: The tag of each field of `DrawRules`.
DRAW_RULES = {
    "Repetitions": "repetitions",
    "QuietPlies": "quiet_plies",
    "EndingQuietPlies": "ending_quiet_plies",
}
#: Tags that the reader turns into the game's own attributes, and the writers make afresh.
SETTINGS = ("Rules", "FEN", "SetUp", *DRAW_RULES)
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
_OTHERS = "Result Variant PlyCount FinalPosition Termination GameType Time TimeControl WhiteElo BlackElo"
_SPELLINGS = {name.lower(): name for name in [*_ROSTER, *SETTINGS, *_OTHERS.split()]}

_ESCAPE = re.compile(r'\\(["\\])')
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\u200b]")


def read_tag(text: str) -> tuple[str, str]:
    tag = TAG.fullmatch(text)
    assert tag is not None
    value = tag[3] if tag[2] is None else _ESCAPE.sub(r"\1", tag[2]) if "\\" in text else tag[2]
    return _SPELLINGS.get(tag[1].lower(), tag[1]), value


def read_score(text: str) -> str | None:
    """The usual spelling of a result, or None if the text is not one."""
    text = text.strip()
    if text in ("", "?", UNFINISHED):
        return UNFINISHED
    if not re.fullmatch(RESULT, text):
        return None
    return {"10": WHITE_WINS, "01": BLACK_WINS}.get(text[0] + text[-1], DRAW)


def read_draw_limit(name: str, value: str) -> int | None:
    least = 2 if name == "Repetitions" else 1
    if value.strip().lower() == "off":
        return None
    if not re.fullmatch("[0-9]{1,9}", value.strip()) or int(value) < least:
        raise ParseError(f"the {name} tag must be 'off' or a number from {least} up, not {quote(value)}")
    return int(value)


def check_game_type(value: str) -> None:
    number = value.partition(",")[0].strip()
    if number.isdigit() and number != PLAYOK_GAME:
        raise ParseError(
            f"GameType {quote(value)} is another PlayOK game: Nine Men's Morris is {PLAYOK_GAME}"
        )


def printable(text: str) -> str:
    """Text that stays on its line and reads back as text."""
    return _UNPRINTABLE.sub(" ", text)


def has_tags(game: Game) -> bool:
    """Whether any tag says something that the moves and the result do not."""
    derived = ("Result", "Variant", "PlyCount", "FinalPosition", "GameType", *SETTINGS)
    return any(name not in derived and value != _ROSTER.get(name) for name, value in game.tags.items())


def is_set_up(game: Game) -> bool:
    return game.start != Position.start(game.rules) or game.root.quiet_plies > 0


def tags_to_write(game: Game, usual_tags: dict[str, str]) -> dict[str, str]:
    """The game's tags in PGN's order, the format's usual ones, and all that is needed to read it back."""
    own = {_SPELLINGS.get(name.lower(), name): str(value) for name, value in game.tags.items()}
    tags = {**_ROSTER, "Result": "", **{name: value for name, value in own.items() if name not in SETTINGS}}
    tags |= {name: value for name, value in usual_tags.items() if name not in tags}
    tags["Result"] = game.result().score
    if "Variant" in tags and (game.rules != CLASSIC or not fits_classic(tags["Variant"])):
        tags["Variant"] = variant_name(game)
    if "PlyCount" in tags:  # As Sanmill counts: a capture is one more.
        tags["PlyCount"] = str(sum(1 + len(move.captures) for move in game.moves))
    if "FinalPosition" in tags:
        tags["FinalPosition"] = str(game.position)
    tags["Rules"] = game.rules.name
    for name, rule in DRAW_RULES.items():
        if (limit := getattr(game, rule)) != getattr(DrawRules(), rule):
            tags[name] = str(limit or "off")
    if is_set_up(game):
        tags |= {"FEN": write_fen(game.start, quiet_plies=game.root.quiet_plies), "SetUp": "1"}
    return tags


def write_tags(tags: dict[str, str]) -> str:
    lines = []
    for name, value in tags.items():
        if not re.fullmatch(r"\w+", name):
            raise InputError(f"{quote(name)} cannot name a tag: use letters, digits and underscores")
        escaped = printable(value).replace("\\", "\\\\").replace('"', '\\"')
        lines.append(f'[{name} "{escaped}"]\n')
    return "".join(lines)
