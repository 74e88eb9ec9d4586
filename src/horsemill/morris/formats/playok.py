"""PlayOK's records, which number the points from 1 to 24."""

import re

from horsemill.errors import ParseError
from horsemill.morris.formats.movetext import numbered, wrapped
from horsemill.morris.formats.tags import PLAYOK_ADDRESS, PLAYOK_GAME, PLAYOK_SITE, tags_to_write, write_tags
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.rule_set import TOURNAMENT
from horsemill.morris.rules.wording import quote

POINTS = NINE.points

_MOVE = re.compile(r"(?:([0-9]+)-)?([0-9]+(?:x[0-9]+)*)")


def read_move(text: str) -> Move:
    match = _MOVE.fullmatch(text.lower())
    if not match:
        raise ParseError(f"{quote(text)} is not a PlayOK move: write it like 5, 23-24 or 10-1x23")
    origin = _point(match[1], text) if match[1] else None
    target, *captures = [_point(number, text) for number in match[2].split("x")]
    return Move(origin, target, captures)


def _point(number: str, text: str) -> int:
    if int(number) - 1 not in POINTS:
        raise ParseError(f"{quote(text)} is not a move: PlayOK's points are 1 to {len(POINTS)}")
    return int(number) - 1


def write_move(move: Move) -> str:
    leaves = "" if move.origin is None else f"{move.origin + 1}-"
    return leaves + "x".join(str(point + 1) for point in (move.target, *move.captures))


def write_playok(game: Game) -> str:
    tags = tags_to_write(game, {"GameType": f"{PLAYOK_GAME},0"})
    if tags["Site"] == PLAYOK_ADDRESS:
        tags["Site"] = PLAYOK_SITE
    if game.rules == TOURNAMENT and (game.moves or tags["Site"] == PLAYOK_SITE):
        del tags["Rules"]  # The record implies it.
    return f"{write_tags(tags)}\n{wrapped(numbered(game, write_move))}"
