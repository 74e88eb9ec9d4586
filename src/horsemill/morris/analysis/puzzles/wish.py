"""The kind of puzzle that a user asks for."""

from dataclasses import dataclass

from horsemill.errors import InputError
from horsemill.morris.analysis.puzzles.puzzle import THEMES
from horsemill.morris.analysis.values import Evaluation
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.rules.wording import listed, quote

#: The stones of the side to move and of the other, in hand included.
Stones = tuple[int, int]

DOUBLE_MILL_STONES = 5


@dataclass(frozen=True, slots=True)
class Wish:
    """A wish that no puzzle can meet is refused. `lengths` are those of wins."""

    theme: str | None
    lengths: range
    defence_lengths: range
    stones: Stones | None

    def __post_init__(self) -> None:
        if self.theme is not None and self.theme not in THEMES:
            raise InputError(f"unknown theme {quote(str(self.theme))}: choose {listed(list(THEMES))}")
        span = f"from {self.lengths.start} to {self.lengths.stop - 1} plies"
        if self.lengths.start < 1 or not self.lengths:
            raise InputError(f"no puzzle is {span} long")
        if len(self.lengths) == 1 and self.lengths[0] % 2 == 0 and self.theme not in (None, "only-defence"):
            raise InputError(f"no win is {self.lengths[0]} plies long: a win takes an odd number")
        if self.stones and self.theme == "flying" and FEWEST_STONES not in self.stones:
            raise InputError(f"nobody flies with {self._matchup()}: one side needs {FEWEST_STONES} stones")
        if self.stones and self.theme == "double-mill" and self.stones[0] < DOUBLE_MILL_STONES:
            raise InputError(
                f"a double mill needs {DOUBLE_MILL_STONES} stones, and the solver would have {self.stones[0]}"
            )

    def check(self, rules: Rules) -> None:
        """Refuse it if no game under these rules can meet it."""
        if self.stones and not all(FEWEST_STONES <= each <= rules.stones for each in self.stones):
            raise InputError(
                f"a side has from {FEWEST_STONES} to {rules.stones} stones under the {rules} rules, "
                f"not {self._matchup()}"
            )
        if self.stones and sum(self.stones) == len(rules.board.points) and self.theme != "placing":
            raise InputError(f"{self._matchup()} stones fill the board: choose fewer, or the theme placing")
        if self.theme == "flying" and not rules.flying:
            raise InputError(f"nobody flies under the {rules} rules")
        if self.theme == "double-mill" and rules.stones < DOUBLE_MILL_STONES:
            raise InputError(
                f"a double mill needs {DOUBLE_MILL_STONES} stones, and {rules} has {rules.stones}"
            )

    def _matchup(self) -> str:
        return " against ".join(map(str, self.stones or ()))

    def allows(self, position: Position, known: Evaluation) -> bool:
        if self.theme == "only-defence" and known.value != "draw":
            return False
        if self.theme == "placing" and not position.mover_in_hand:
            return False
        return self.stones in (None, stones_of(position))

    def is_past(self, position: Position) -> bool:
        """Whether no later position of a game can be of this kind."""
        if self.theme == "placing" and not position.mover_in_hand:
            return True
        now, wanted = sorted(stones_of(position)), sorted(self.stones or (0, 0))
        return now[0] < wanted[0] or now[1] < wanted[1]


def stones_of(position: Position) -> Stones:
    return (
        position.mover.bit_count() + position.mover_in_hand,
        position.other.bit_count() + position.other_in_hand,
    )
