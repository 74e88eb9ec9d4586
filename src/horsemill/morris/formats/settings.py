"""Sanmill's settings, which its reports list above the moves, as rules."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from horsemill.errors import InputError, ParseError
from horsemill.morris.formats.sanmill import Variant, variant_named
from horsemill.morris.rules.boards import NINE, TWELVE
from horsemill.morris.rules.draws import REPETITIONS
from horsemill.morris.rules.rule_set import RULE_SETS, Rules
from horsemill.morris.rules.wording import quote

_SWITCHES = {
    "MayMoveInPlacingPhase": "slide_early",
    "MayFly": "flying",
    "MayRemoveMultiple": "double_capture",
    "MayRemoveFromMillsAlways": "take_from_mills",
}
#: The only value that we play, where 0 is also `false` and the first of a list of choices.
_FIXED = {
    "PiecesAtLeastCount": 3,
    "FlyPieceCount": 3,
    "IsLoseButNotChangeSideWhenNoWay": 1,
    **dict.fromkeys(
        (
            *("IsDefenderMoveFirst", "HasBannedLocations", "MayOnlyRemoveUnplacedPieceInPlacingPhase"),
            *("MillFormationActionInPlacingPhase", "StalemateAction", "OneTimeUseMill"),
            *("StopPlacingWhenTwoEmptySquares", "EnableCustodianCapture", "EnableInterventionCapture"),
            "EnableLeapCapture",
        ),
        0,
    ),
}
_FULL_BOARD_LOSES = ("IsWhiteLoseButNotDrawWhenBoardFull", "IsBlackLoseButNotDrawWhenBoardFull")
_OTHER_RULES = (
    *("PiecesCount", "HasDiagonalLines", "RestrictRepeatedMillsFormation", "BoardFullAction"),
    *("NMoveRule", "EndgameNMoveRule", "ThreefoldRepetitionRule"),
)
_RULE_NAMES = {name.lower(): name for name in (*_SWITCHES, *_FIXED, *_FULL_BOARD_LOSES, *_OTHER_RULES)}
_LOSS, _DRAW = FULL_BOARD_ACTIONS = 0, 4
_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), 1),
    **dict.fromkeys(("false", "no", "off"), 0),
    **dict.fromkeys(("firstplayerlose", "endwithstalemateloss", "removeopponentspiecefromboard"), 0),
    "agreetodraw": _DRAW,
}
#: The key under which `read_settings` gives a line such as `Variant: Morabaraba` or `Rules: six`.
GAME = "Variant"
_GAME = re.compile(r"""(?:variant|rules?|rule ?set)\s*+[:=]\s*+["']?(\w.{0,150}?)["']?""", re.IGNORECASE)
_SETTING = re.compile(
    r"""(?:\w++\.)*+([a-z]++(?:[ _](?!value\s)[a-z]++(?=[ _a-z]*+[=:])){0,9}+)"""
    r"""(?:\s*+[=:]\s*+|\s++value\s++|\s++)([\w.+-]++)[\s,;]*+""",
    re.IGNORECASE,
)
_LABEL = re.compile(r"setoption\s++name\s|[-•]\s|[a-z ]{0,20}(?:settings|options|rules)\s*+:", re.IGNORECASE)
_TRIMMINGS = re.compile(r"""["'`*|]|\s(?://|#|\().*""")
_LONGEST_LINE = 5000
_SOUNDS_LIKE_A_RULE = re.compile("capture|mill|piece|remov|phase|rule|fly|board|stalemate", re.IGNORECASE)
_TWO_WORDS = re.compile(r"[a-z][A-Z]")


def read_settings(line: str) -> dict[str, str]:
    """The settings that make up the line, such as `MayFly=false, NMoveRule=40`. Any other line has none."""
    if len(line) > _LONGEST_LINE:
        return {}
    if (game := _GAME.fullmatch(line)) and _names_a_game(game[1]):
        return {GAME: game[1]}
    line = _TRIMMINGS.sub(" ", line).strip()
    label = _LABEL.match(line)
    rest, settings = line[label.end() if label else 0 :].lstrip(), {}
    while setting := _SETTING.match(rest):
        settings[_usual_name(setting[1])] = setting[2]
        rest = rest[setting.end() :]
    # Without a sign between them, two words are a setting only if we know it.
    is_unknown_one = re.search(r"[=:]|\svalue\s", line) and all(map(_TWO_WORDS.search, settings))
    is_known = any(is_rule(name) and _number(value) is not None for name, value in settings.items())
    return settings if not rest and (is_known or is_unknown_one) else {}


def mentions_a_rule(text: str) -> bool:
    return any(map(is_rule, re.findall("[A-Za-z]+", text)))


def game_named(name: str) -> Variant:
    """The variant of Sanmill's name or of ours."""
    return variant_named(name) or Variant(Rules.named(name))


def _names_a_game(name: str) -> bool:
    """Also one that we do not play, so that it is refused."""
    try:
        return bool(variant_named(name)) or name.partition(",")[0].strip().lower() in map(str, RULE_SETS)
    except ParseError:
        return True


def _usual_name(name: str) -> str:
    return _RULE_NAMES.get(re.sub("[ _]", "", name).lower(), name)


def is_rule(name: str) -> bool:
    return _usual_name(name).lower() in _RULE_NAMES


def may_be_a_rule(name: str, value: str) -> bool:
    """Whether a setting that we do not know is turned on, and is not plainly one of the engine or display."""
    return not is_rule(name) and bool(_SOUNDS_LIKE_A_RULE.search(name)) and _number(value) != 0


def settings_of(variant: Variant) -> dict[str, int]:
    """The settings that give the variant, as far as Sanmill's can."""
    rules, draws = variant.rules, variant.draws
    return {
        "PiecesCount": rules.stones,
        "HasDiagonalLines": rules.board == TWELVE,
        **{name: getattr(rules, switch) for name, switch in _SWITCHES.items()},
        "RestrictRepeatedMillsFormation": not rules.swing_back,
        "BoardFullAction": _DRAW if rules.fills_board and rules.full_board == "draw" else _LOSS,
        "ThreefoldRepetitionRule": draws.repetitions is not None,
        "NMoveRule": draws.quiet_plies or 0,
        "EndgameNMoveRule": draws.ending_quiet_plies or 0,
    }


def with_settings(base: Variant, settings: Mapping[str, str]) -> Variant:
    """The variant with these settings changed. One that horsemill does not play is refused by name."""
    settings = {_usual_name(name): text for name, text in settings.items()}
    values = {name: _number(text) for name, text in settings.items() if is_rule(name)}

    def unplayed(name: str) -> ParseError:
        return ParseError(f"{name} = {settings[name]} sets a rule that horsemill does not play")

    known: dict[str, int] = {}
    for name, value in values.items():
        if value is None and name not in (*_FIXED, "BoardFullAction"):
            raise ParseError(f"{name} is a number, true or false, not {quote(settings[name])}")
        known[name] = -1 if value is None else value
    rules = _rules(base.rules, known)
    for name, value in _FIXED.items():
        if known.get(name, value) != value and (name != "FlyPieceCount" or rules.flying):
            raise unplayed(name)
    if rules.fills_board and known.get("BoardFullAction", _LOSS) not in (_LOSS, _DRAW):
        raise unplayed("BoardFullAction")
    draws = base.draws
    if "ThreefoldRepetitionRule" in known:
        draws = replace(draws, repetitions=REPETITIONS if known["ThreefoldRepetitionRule"] else None)
    quiet = known.get("NMoveRule", draws.quiet_plies) or None
    ending = known.get("EndgameNMoveRule", draws.ending_quiet_plies)
    is_sooner = ending and (quiet is None or ending < quiet)
    return Variant(rules, replace(draws, quiet_plies=quiet, ending_quiet_plies=ending if is_sooner else None))


def _rules(base: Rules, known: dict[str, int]) -> Rules:
    switches: dict[str, Any] = {
        switch: bool(known[name]) for name, switch in _SWITCHES.items() if name in known
    }
    if "RestrictRepeatedMillsFormation" in known:
        switches["swing_back"] = not known["RestrictRepeatedMillsFormation"]
    if "HasDiagonalLines" in known:
        switches["board"] = TWELVE if known["HasDiagonalLines"] else NINE
    try:
        rules = Rules(base.name, stones=known.get("PiecesCount"), full_board="draw", **switches)
    except InputError as error:
        raise ParseError(f"PiecesCount cannot be played: {error.cause}") from None
    loses = base.full_board == "loss" or not base.fills_board  # Unless told, Sanmill makes it a loss.
    loses = next((bool(known[name]) for name in _FULL_BOARD_LOSES if name in known), loses)
    if "BoardFullAction" in known:
        loses = known["BoardFullAction"] == _LOSS
    if loses and rules.fills_board:
        rules = Rules(rules.name, full_board="loss")
    return Rules.named(rules.shortest_name)


def _number(text: str) -> int | None:
    """A choice may be written `BoardFullAction.agreeToDraw`."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else _WORDS.get(text.lower().rpartition(".")[2])
