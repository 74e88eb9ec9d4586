"""How the positions of a subspace end, counted in classes under the 16 symmetries."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules


class Tally(NamedTuple):
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Census:
    """One subspace, seen from the side to move."""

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
    """The same count where the side to move has a double mill; None in the placing phase."""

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


def census_from_json(fields: dict[str, Any], rules: Rules) -> Census:
    values = {name: fields[name] for name in Census.__dataclass_fields__}
    if values["longest_win_position"]:
        values["longest_win_position"] = Position.parse(values["longest_win_position"], rules)
    if values["double_mills"]:
        values["double_mills"] = Tally(**values["double_mills"])
    return Census(**values)
