"""PlayOK's records, which number the points from 1 in reading order."""

from horsemill.morris.formats.notation import write_numeric
from horsemill.morris.formats.tags import PLAYOK_ADDRESS, PLAYOK_GAME, PLAYOK_SITE, tags_to_write, write_tags
from horsemill.morris.formats.writing.movetext import numbered, wrapped
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import TOURNAMENT


def write_playok(game: Game) -> str:
    tags = tags_to_write(game, {"GameType": f"{PLAYOK_GAME},0"})
    if tags["Site"] == PLAYOK_ADDRESS:
        tags["Site"] = PLAYOK_SITE
    if game.rules == TOURNAMENT and (game.moves or tags["Site"] == PLAYOK_SITE):
        del tags["Rules"]  # The record implies it.
    return f"{write_tags(tags)}\n{wrapped(numbered(game, write_numeric))}"
