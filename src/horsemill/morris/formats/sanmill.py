"""Sanmill's names for rules: its `Variant` tags."""

import re
from dataclasses import dataclass, field

from horsemill.errors import ParseError
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import quote

CUSTOM = "Custom"  # Sanmill plays such a game by its user's settings, and a named one by that name's rules.


@dataclass(frozen=True, slots=True)
class Variant:
    rules: Rules
    draws: DrawRules = field(default_factory=DrawRules)


_TWELVE_MEN = "Twelve Men's Morris"
_PRESETS = {
    "Nine Men's Morris": Variant(CLASSIC),
    _TWELVE_MEN: Variant(Rules.named("twelve,full-board=loss")),
    "Morabaraba": Variant(Rules.named("morabaraba"), DrawRules(ending_quiet_plies=10)),
    "Lasker Morris": Variant(Rules.named("lasker")),
}
_NINE, _TWELVE, _MORABARABA, _LASKER = _PRESETS.values()
#: By a name's letters and digits. Sanmill lacks the small boards, but people name them in the same way.
_SPELLINGS = {
    "(standard)?(nine|9)(mens?morris|mm)|standard": _NINE,
    "(standard)?(twelve|12)(mens?morris|mm)": _TWELVE,
    "morabaraba": _MORABARABA,
    "lasker(s?morris)?|(ten|10)(mens?morris|mm)": _LASKER,
    "(six|6)(mens?morris|mm)": Variant(Rules.named("six")),
    "(three|3)(mens?morris|mm)": Variant(Rules.named("three")),
}
_OTHER_GAMES = re.compile(
    "(five|seven|eleven|[0-8])(mens?morris|mm)|dooz|russian|onetimemill|gonu|zhiqi|sanqi|mulan|nerenchi|filja"
    "|chess"
)


def variant_named(name: str) -> Variant | None:
    """The variant, or None for `Custom` and any name that we do not know. Another game is refused."""
    letters = "".join(filter(str.isalnum, name.lower()))
    for spelling, variant in _SPELLINGS.items():
        if re.fullmatch(spelling, letters):
            return variant
    if _OTHER_GAMES.search(letters):
        raise ParseError(f"the game is {quote(name)}, a variant that horsemill does not play")
    return None


def variant_in_title(title: str) -> Variant | None:
    """The variant whose full name stands among other words."""
    letters = "".join(filter(str.isalnum, title.lower()))
    name = re.search("(twelve|12|ten|six|three)mens?morris|morabaraba|laskers?morris", letters)
    return variant_named(name[0]) if name else None


def fits_classic(name: str) -> bool:
    """Whether a classic game may keep this `Variant` tag."""
    try:
        return variant_named(name) in (None, _NINE)
    except ParseError:
        return False


def variant_name(game: Game) -> str:
    """The `Variant` tag with which Sanmill can replay the game."""
    position = game.position
    if game.rules == Rules.named("twelve") and position.white | position.black != position.board.full:
        return _TWELVE_MEN  # The two differ only in what a full board means.
    return next((name for name, preset in _PRESETS.items() if preset.rules == game.rules), CUSTOM)
