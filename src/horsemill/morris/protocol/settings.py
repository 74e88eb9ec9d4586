"""The protocol's options, and the limits of a `go` command."""

from dataclasses import dataclass

from horsemill.errors import InputError, ParseError
from horsemill.morris.engine.results import MAX_DEPTH
from horsemill.morris.rules.draws import QUIET_PLIES
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.rules.wording import quote

STONES_EACH = CLASSIC.stones

FULL_SKILL = 30
_DAY_MS = 86_400_000
_MOST_NODES = 10**18
_MOVES_PLANNED = 30

_RANGES = {
    "SkillLevel": (0, FULL_SKILL),
    "MoveTime": (0, _DAY_MS // 1000),
    "MoveTimeMs": (0, _DAY_MS),
    "PiecesCount": (STONES_EACH, STONES_EACH),
    "NMoveRule": (0, 10_000),
    "EndgameNMoveRule": (0, 10_000),
}
_GO_RANGES = {
    "depth": (1, MAX_DEPTH),
    "movetime": (0, _DAY_MS),
    "nodes": (0, _MOST_NODES),
    "topn": (1, 1000),
    "movestogo": (1, 10_000),
    **dict.fromkeys(("wtime", "btime", "winc", "binc"), (0, _DAY_MS)),
}


class Options:
    """Sanmill's names and meanings. `numbers` and `switches` hold the present values."""

    def __init__(self, rules: Rules) -> None:
        self.numbers = {
            "SkillLevel": FULL_SKILL,
            "MoveTime": 1,
            "MoveTimeMs": 1000,
            "PiecesCount": STONES_EACH,
            "NMoveRule": QUIET_PLIES,
            "EndgameNMoveRule": 0,
        }
        self.switches = {
            "Shuffling": False,
            "UsePerfectDatabase": True,
            "MayFly": rules.flying,
            "MayRemoveMultiple": rules.double_capture,
            "MayRemoveFromMillsAlways": False,
            "ThreefoldRepetitionRule": True,
            "StrictFailurePolicy": False,
        }
        self.database_path = ""

    def lines(self) -> list[str]:
        spins = [
            f"option name {name} type spin default {value} min {_RANGES[name][0]} max {_RANGES[name][1]}"
            for name, value in self.numbers.items()
        ]
        checks = [
            f"option name {name} type check default {str(on).lower()}" for name, on in self.switches.items()
        ]
        return [*spins, *checks, "option name PerfectDatabasePath type string default <empty>"]

    def set(self, asked: str, text: str) -> str:
        """Set an option named in any letter case, and return its proper name."""
        names = {name.lower(): name for name in (*self.numbers, *self.switches, "PerfectDatabasePath")}
        name = names.get(asked.lower())
        if name is None:
            raise InputError(f"there is no option {quote(asked)}: `uci` lists them")
        if name in self.numbers:
            self.numbers[name] = _number(name, text, *_RANGES[name])
            if name == "MoveTime":
                self.numbers["MoveTimeMs"] = 1000 * self.numbers[name]
        elif name not in self.switches:
            self.database_path = "" if text == "<empty>" else text
        elif text.lower() not in ("true", "false"):
            raise ParseError(f"{name} is true or false, not {quote(text)}")
        elif name == "MayRemoveFromMillsAlways" and text.lower() == "true":
            raise InputError(f"{name} belongs to another variant, and stays false")
        else:
            self.switches[name] = text.lower() == "true"
        return name

    @property
    def rules(self) -> Rules:
        wanted = self.switches["MayFly"], self.switches["MayRemoveMultiple"]
        for rules in RULE_SETS[:3]:
            if (rules.flying, rules.double_capture) == wanted:
                return rules
        raise InputError("no rule set has MayRemoveMultiple without MayFly")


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


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
        wanted = str(least) if least == most else f"a whole number from {least} to {most}"
        raise ParseError(f"{name} must be {wanted}, not {quote(text)}")
    return int(text)
