"""What a player is told about a mistake."""

from dataclasses import dataclass
from typing import Literal, get_args

from horsemill.morris.rules.move import Move

#: What one side does to the other in a line.
Pattern = Literal[
    "open-mill",
    "two-open-mills",
    "unstoppable-mill",
    "double-mill",
    "zugzwang",
    "lost-stone",
    "blocked",
    "cramped",
    "threats",
]
Kind = Pattern | Literal["wrong-stone", "early-mill", "flying", "crossing", "draw-rule", "deep"]
KINDS: tuple[Kind, ...] = tuple(kind for kinds in get_args(Kind) for kind in get_args(kinds))


@dataclass(frozen=True, slots=True)
class Reason:
    """`text` reads on from the move, as in "d6 allows two open mills at once, at d2 and f4".

    `points` are the names of the points to look at. If `missed`, the reason is what the player could have
    done, and is true of the better line.
    """

    kind: Kind
    text: str
    points: tuple[str, ...] = ()
    missed: bool = False

    @property
    def is_plain(self) -> bool:
        return self.kind != "deep"

    @property
    def name(self) -> str:
        """The kind, with `missed-` before it for a chance that was missed."""
        return f"missed-{self.kind}" if self.missed else self.kind

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Refutation:
    """`line` is best play after the mistake, and `better` is best play in its place.

    The one that the reason speaks of goes as far as the point where a player can see it.
    """

    line: tuple[Move, ...]
    better: tuple[Move, ...]
    reason: Reason

    @property
    def depth(self) -> int:
        """The plies that a player must look ahead to see the reason."""
        return len(self.better) if self.reason.missed else 1 + len(self.line)

    @property
    def lines(self) -> str:
        """Both lines in words."""
        line, better = (" ".join(map(str, moves)) for moves in (self.line, self.better))
        return f"Then: {line}. Better: {better}." if line else f"Better: {better}."


def refutation_json(refutation: Refutation | None) -> dict[str, object]:
    """The keys of a reviewed move. They are null unless it is a mistake."""
    return {
        "refutation": refutation and [str(move) for move in refutation.line],
        "better_line": refutation and [str(move) for move in refutation.better],
        "reason": refutation and refutation.reason.text,
        "reason_kind": refutation and refutation.reason.kind,
        "reason_missed": refutation and refutation.reason.missed,
        "reason_points": refutation and list(refutation.reason.points),
    }
