"""A rule set as a value: a board and a few switches, and the text that names it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from horsemill.errors import InputError, ParseError
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.boards import BOARDS, NINE, SIX, THREE, TWELVE, board_name
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.rules.wording import listed, plain, quote

MOST_STONES = 12

#: Each switch with its setting in `classic`, in the order in which a name lists them.
_CLASSIC: dict[str, Any] = {
    "board": NINE,
    "stones": 9,
    "flying": True,
    "double_capture": False,
    "take_from_mills": False,
    "slide_early": False,
    "full_board": "draw",
    "swing_back": True,
}
_NAMED: dict[str, dict[str, Any]] = {
    "classic": {},
    "tournament": {"double_capture": True},
    "no-flying": {"flying": False},
    "lasker": {"stones": 10, "slide_early": True},
    "twelve": {"board": TWELVE, "stones": 12},
    "morabaraba": {"board": TWELVE, "stones": 12, "swing_back": False},
    "six": {"board": SIX, "stones": 6, "flying": False},
    "three": {"board": THREE, "stones": 3, "flying": False},
}
SWITCHES = tuple(switch.replace("_", "-") for switch in _CLASSIC)
_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rules:
    """`Rules("twelve", full_board="loss")` equals `Rules.named("twelve,full-board=loss")`."""

    board: Board
    stones: int  # of each side
    flying: bool  # A side with three stones, board and hand together, moves to any empty point.
    double_capture: bool  # Two or more mills closed at once take two stones.
    take_from_mills: bool  # Any stone may be taken.
    slide_early: bool  # A side with stones in hand may move one on the board instead.
    full_board: Literal["draw", "loss"]  # for the side to move
    swing_back: bool  # A stone that closed a mill may go straight back to close another.
    #: A name from `RULE_SETS` and any changes. Equal rules may have been reached from different names.
    name: str = field(compare=False)

    def __init__(
        self,
        name: str = "classic",
        *,
        board: Board | None = None,
        stones: int | None = None,
        flying: bool | None = None,
        double_capture: bool | None = None,
        take_from_mills: bool | None = None,
        slide_early: bool | None = None,
        full_board: Literal["draw", "loss"] | None = None,
        swing_back: bool | None = None,
    ) -> None:
        given = board, stones, flying, double_capture, take_from_mills, slide_early, full_board, swing_back
        base, settings = _read(name)
        settings |= {
            switch: value for switch, value in zip(_CLASSIC, given, strict=True) if value is not None
        }
        for switch, value in settings.items():
            if type(value) is not type(_CLASSIC[switch]):
                raise InputError(f"{switch} must be a {type(_CLASSIC[switch]).__name__}, not {value!r}")
            object.__setattr__(self, switch, value)
        own_name = next((name for name in _NAMED if not self._changes(name)), None)
        object.__setattr__(self, "name", own_name or ",".join([base, *self._changes(base)]))
        self._check()

    @staticmethod
    def named(name: Rules | str) -> Rules:
        """The rule set of a name and any changes, such as `six,flying=yes`, in any letter case."""
        if isinstance(name, Rules):
            return name
        rules = _BY_NAME.get(str(name)) or Rules(str(name))
        return _BY_NAME.get(rules.name, rules)

    @property
    def shortest_name(self) -> str:
        """The name with the fewest changes, which all equal rules share."""
        return ",".join(min(([base, *self._changes(base)] for base in _NAMED), key=self._length))

    @property
    def switches(self) -> dict[str, str]:
        """Each of `SWITCHES` with its setting, as a name would spell it."""
        return {
            switch: _text_of(getattr(self, field)) for switch, field in zip(SWITCHES, _CLASSIC, strict=True)
        }

    @property
    def fills_board(self) -> bool:
        """Whether there are enough stones for `full_board` to matter."""
        return 2 * self.stones == len(self.board.names)

    def takeable(self, stones: int) -> int:
        """Those of the stones that may be taken: as a rule, one in a mill only when every stone is in one."""
        return stones if self.take_from_mills else stones & ~self.board.completing(stones) or stones

    def _changes(self, base: str) -> list[str]:
        return [
            f"{switch.replace('_', '-')}={_text_of(getattr(self, switch))}"
            for switch, value in (_CLASSIC | _NAMED[base]).items()
            if getattr(self, switch) != value
        ]

    @staticmethod
    def _length(words: list[str]) -> tuple[bool, int]:
        return any(word.startswith("board=") for word in words), len(words)

    def _check(self) -> None:
        points = len(self.board.names)
        most = min(MOST_STONES, points // 2)
        if not FEWEST_STONES <= self.stones <= most:
            raise InputError(
                f"stones={self.stones} makes no sense on a board of {points} points: "
                f"a side has at least {FEWEST_STONES} and at most {most}"
            )
        if self.full_board not in ("draw", "loss"):
            raise ParseError(f"full-board is draw or loss, not {quote(self.full_board)}")
        if self.full_board == "loss" and not self.fills_board:
            raise InputError(
                f"full-board=loss makes no sense with stones={self.stones}: they cannot fill {points} points"
            )
        if not self.swing_back and self.stones == FEWEST_STONES:
            raise InputError("swing-back=no makes no sense with stones=3: the first mill ends the game")

    def __reduce__(self) -> tuple[object, ...]:
        return Rules.named, (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rules.named({self.name!r})"


def _read(text: str) -> tuple[str, dict[str, Any]]:
    base, *changes = plain(text).lower().split(",")
    if (name := _word(base)) not in _NAMED:
        raise ParseError(f"unknown rules {quote(base.strip())}: choose {listed(list(_NAMED))}")
    settings: dict[str, Any] = {}
    for change in filter(str.strip, changes):
        switch, _, value = change.partition("=")
        if (switch := _word(switch)) not in SWITCHES:
            raise ParseError(f"unknown switch {quote(switch)} in the rules: choose {listed(list(SWITCHES))}")
        setting = _setting(switch, value.strip())
        if settings.setdefault(switch.replace("-", "_"), setting) != setting:
            raise ParseError(f"the rules set {switch} twice")
    return name, _CLASSIC | _NAMED[name] | settings


def _word(text: str) -> str:
    return "-".join(text.replace("_", " ").split())


def _setting(switch: str, value: str) -> object:
    if switch == "board":
        if value not in BOARDS and "-" not in value:
            raise ParseError(
                f"unknown board {quote(value)}: choose {listed(list(BOARDS))}, or list its lines"
            )
        return BOARDS.get(value) or Board(value)
    if switch == "stones":
        if not re.fullmatch("[0-9]{1,4}", value):
            raise ParseError(f"stones is a number from {FEWEST_STONES} to {MOST_STONES}, not {quote(value)}")
        return int(value)
    if switch == "full-board":
        return value
    if value not in _YES_OR_NO:
        raise ParseError(f"{switch} is yes or no, as in {switch}=yes, not {quote(value)}")
    return _YES_OR_NO[value]


def _text_of(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return board_name(value) if isinstance(value, Board) else str(value)


_BY_NAME = {name: Rules(name) for name in _NAMED}
RULE_SETS = tuple(_BY_NAME.values())
CLASSIC, TOURNAMENT, NO_FLYING = RULE_SETS[:3]
