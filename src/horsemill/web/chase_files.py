"""Game files as the page's editor needs them: the examples, and the same text from other starts."""

import re
from contextlib import suppress
from importlib import resources

from horsemill.chase.model.game import Game
from horsemill.errors import InputError

_PIECES = re.compile(r"^[ \t]*pieces[ \t]*=[ \t]*\[[^\]]*\]", re.MULTILINE)


def examples() -> dict[str, str]:
    """The text of each by its file's name. They are those of the repository's examples/ folder."""
    files = sorted((resources.files("horsemill.web") / "chase_examples").iterdir(), key=str)
    return {file.name: file.read_text(encoding="utf-8") for file in files}


def restarted(text: str, game: Game) -> str:
    """The text for `game`, which differs from it in its starts. Its comments and layout stay if they can."""
    lines = iter(_PIECES.findall(game.toml()))
    edited = _PIECES.sub(lambda old: next(lines, old[0]), text)
    with suppress(InputError):
        if Game.parse(edited).toml() == game.toml():
            return edited
    return game.toml()
