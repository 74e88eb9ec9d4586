"""How the positions of a subspace end, counted in classes under the board's symmetries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables.format.codes import plies_of, plies_to_capture
from horsemill.morris.tables.format.subspace import Subspace


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Census:
    """One subspace, seen from the side to move. Under a limit, distances are plies to the next capture."""

    mover: int
    other: int
    mover_in_hand: int
    other_in_hand: int
    wins: int
    draws: int
    losses: int
    longest_win: int | None
    longest_loss: int | None
    longest_win_position: Position | None
    double_mills: Tally | None
    """The same count where the side to move has a double mill; None with stones in hand or a limit."""

    @property
    def longest_plies(self) -> int | None:
        """The longest win or loss, or None if every position is drawn."""
        return max(
            (plies for plies in (self.longest_win, self.longest_loss) if plies is not None), default=None
        )

    def to_json(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return fields | {
            "longest_plies": self.longest_plies,
            "longest_win_position": self.longest_win_position and str(self.longest_win_position),
            "double_mills": self.double_mills and self.double_mills._asdict(),
        }


def census_of(
    subspace: Subspace,
    tally: Tally,
    slowest_win: tuple[int, int, int] | None,
    slowest_loss: int,
    double_mills: Callable[[], Tally],
) -> Census:
    """`slowest_win` is a code and both sides' stones, and `slowest_loss` a code."""

    def plies(code: int) -> int:
        if subspace.quiet_plies is None:
            return plies_of(code)
        return plies_to_capture(code) if subspace.sliding else 1

    return Census(
        *subspace.numbers,
        *tally,
        plies(slowest_win[0]) if slowest_win else None,
        plies(slowest_loss) if tally.losses else None,
        subspace.position(*slowest_win[1:]) if slowest_win else None,
        None if subspace.in_hand or subspace.quiet_plies else double_mills(),
    )


def census_from_json(fields: dict[str, Any], rules: Rules) -> Census:
    values = {name: fields[name] for name in Census.__dataclass_fields__}
    if values["longest_win_position"]:
        values["longest_win_position"] = Position.parse(values["longest_win_position"], rules)
    if values["double_mills"]:
        values["double_mills"] = Tally(**values["double_mills"])
    return Census(**values)
