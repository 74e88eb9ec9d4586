"""The three rule sets."""

from __future__ import annotations

from horsemill.errors import ParseError
from horsemill.morris.wording import quote


class Rules:
    """A rule set: `CLASSIC`, `TOURNAMENT` or `NO_FLYING`."""

    __slots__ = ("double_capture", "flying", "name")

    name: str
    flying: bool  # A side down to three stones, with none in hand, moves to any empty point.
    double_capture: bool  # Two mills closed at once take two stones.

    def __init__(self, name: str, *, flying: bool, double_capture: bool) -> None:
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "flying", flying)
        object.__setattr__(self, "double_capture", double_capture)

    @staticmethod
    def named(name: Rules | str) -> Rules:
        """The rule set called `classic`, `tournament` or `no-flying`, in any letter case."""
        if isinstance(name, Rules):
            return name
        wanted = "-".join(str(name).lower().replace("_", " ").split())
        for rules in RULE_SETS:
            if rules.name == wanted:
                return rules
        raise ParseError(f"unknown rules {quote(str(name))}: choose classic, tournament or no-flying")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a rule set cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a rule set cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        # Rule sets are compared by identity, so a copy must be the original.
        return Rules.named, (self.name,)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rules.named({self.name!r})"


CLASSIC = Rules("classic", flying=True, double_capture=False)
TOURNAMENT = Rules("tournament", flying=True, double_capture=True)
NO_FLYING = Rules("no-flying", flying=False, double_capture=False)
RULE_SETS = (CLASSIC, TOURNAMENT, NO_FLYING)
