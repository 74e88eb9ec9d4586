"""The protocol's options, and the limits of a `go` command."""

from dataclasses import dataclass

from horsemill.errors import InputError, ParseError
from horsemill.morris.engine.results import MAX_DEPTH
from horsemill.morris.formats import FULL_BOARD_ACTIONS, Variant, is_rule, settings_of, with_settings
from horsemill.morris.rules.boards import NINE, TWELVE
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import CLASSIC, MOST_STONES, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.rules.wording import quote

FULL_SKILL = 30
_DAY_MS = 86_400_000
_MOST_NODES = 10**18
_MOVES_PLANNED = 30

_RANGES = {
    "SkillLevel": (0, FULL_SKILL),
    "MoveTime": (0, _DAY_MS // 1000),
    "MoveTimeMs": (0, _DAY_MS),
    "PiecesCount": (FEWEST_STONES, MOST_STONES),
    "BoardFullAction": FULL_BOARD_ACTIONS,
    "NMoveRule": (0, 1_000_000),
    "EndgameNMoveRule": (0, 1_000_000),
}
_GO_RANGES = {
    "depth": (1, MAX_DEPTH),
    "movetime": (0, _DAY_MS),
    "nodes": (0, _MOST_NODES),
    "topn": (1, 1000),
    "movestogo": (1, 10_000),
    **dict.fromkeys(("wtime", "btime", "winc", "binc"), (0, _DAY_MS)),
}


def rule_options(rules: Rules, draws: DrawRules) -> dict[str, str]:
    """What tells another engine of these rules: the options that differ from the protocol's defaults."""
    is_sanmills = rules.board in (NINE, TWELVE)
    values = settings_of(Variant(rules, draws))
    usual = settings_of(Variant(CLASSIC if is_sanmills else rules))
    changed = {name: str(value).lower() for name, value in values.items() if value != usual[name]}
    if "NMoveRule" in changed:
        changed.setdefault("EndgameNMoveRule", changed["NMoveRule"])  # Sanmill's own would stay at 100.
    return changed if is_sanmills else {"Rules": rules.name, **changed}


class Options:
    """Sanmill's names and meanings. `numbers` and `switches` steer the search; the rest make `variant`."""

    def __init__(self, rules: Rules) -> None:
        self.numbers = {"SkillLevel": FULL_SKILL, "MoveTime": 1, "MoveTimeMs": 1000}
        self.switches = {"Shuffling": False, "UsePerfectDatabase": True, "StrictFailurePolicy": False}
        self.database_path = ""
        self.variant = self._base = Variant(rules)
        self._rule_changes: dict[str, str] = {}

    def lines(self) -> list[str]:
        values = {**self.numbers, **self.switches, **settings_of(self.variant)}
        kinds = {
            name: "spin default {} min {} max {}".format(value, *_RANGES[name])
            if name in _RANGES
            else f"check default {str(value).lower()}"
            for name, value in values.items()
        }
        kinds |= {
            "Rules": f"string default {self.variant.rules}",
            "PerfectDatabasePath": "string default <empty>",
        }
        return [f"option name {name} type {kind}" for name, kind in kinds.items()]

    def set(self, asked: str, text: str) -> str:
        """Set an option named in any letter case, and return its proper name."""
        usual = settings_of(self._base)
        known = (*self.numbers, *self.switches, *usual, "Rules", "PerfectDatabasePath")
        name = next((name for name in known if name.lower() == asked.lower()), None)
        if name in self.numbers:
            self.numbers[name] = _number(name, text, *_RANGES[name])
            if name == "MoveTime":
                self.numbers["MoveTimeMs"] = 1000 * self.numbers[name]
        elif name in self.switches:
            self.switches[name] = _switch(name, text)
        elif name == "PerfectDatabasePath":
            self.database_path = "" if text == "<empty>" else text
        elif name == "Rules":
            self.variant = self._base = Variant(Rules.named(text), self.variant.draws)
            self._rule_changes = {}
        elif name in usual:
            value = _number(name, text, *_RANGES[name]) if name in _RANGES else _switch(name, text)
            self._change_rule(name, text, is_change=value != usual[name])
        elif is_rule(asked):  # Of another variant, and accepted only if it is off.
            self._change_rule(asked, text, is_change=True)
        else:
            raise InputError(f"there is no option {quote(asked)}: `uci` lists them")
        return name or asked

    def _change_rule(self, name: str, text: str, is_change: bool) -> None:
        """Only changes are kept, since `HasDiagonalLines false` must not replace the board of `six`."""
        changes = {each: value for each, value in self._rule_changes.items() if each != name}
        if is_change:
            changes[name] = text
        self.variant, self._rule_changes = with_settings(self._base, changes), changes


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float | None
    nodes: int | None
    depth: int | None
    top: int
    infinite: bool

    @classmethod
    def read(cls, words: list[str], options: Options, white_to_move: bool) -> "Limits":
        """The words after `go`. With no limit among them, the options give the time."""
        given: dict[str, int] = {}
        rest = iter(word.lower() for word in words)
        infinite = False
        for word in rest:
            if word == "infinite":
                infinite = True
            elif word in _GO_RANGES:
                given[word] = _number(word, next(rest, ""), *_GO_RANGES[word])
            else:
                raise ParseError(f"go takes depth, movetime, nodes, infinite and topn, not {quote(word)}")
        milliseconds = given.get("movetime", _share_of_clock(given, "w" if white_to_move else "b"))
        if milliseconds is None and not given.keys() & {"depth", "nodes"}:
            # For Sanmill a move time of 0 leaves the limit to the skill level, but full skill has none.
            milliseconds = options.numbers["MoveTimeMs"] or 1000
        depth, skill = given.get("depth"), options.numbers["SkillLevel"]
        if depth is None and skill < FULL_SKILL:
            depth = max(skill, 1)
        seconds = None if milliseconds is None or infinite else milliseconds / 1000
        return cls(seconds, given.get("nodes"), depth, given.get("topn", 0), infinite)


def _share_of_clock(given: dict[str, int], side: str) -> int | None:
    left = given.get(f"{side}time")
    if left is None:
        return None
    return min(left // given.get("movestogo", _MOVES_PLANNED) + given.get(f"{side}inc", 0), left // 2)


def _switch(name: str, text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise ParseError(f"{name} is true or false, not {quote(text)}")
    return text.lower() == "true"


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
        raise ParseError(f"{name} must be a whole number from {least} to {most}, not {quote(text)}")
    return int(text)
