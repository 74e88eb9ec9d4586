"""The things most worth practising: those that account for the most mistakes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from horsemill.morris.analysis.reasons.refutation import Kind
from horsemill.morris.analysis.report.totals import Advice, Slip, phase_of

_PIECES = 3

#: For each kind of reason, what it is called and the habit that avoids it.
TOPICS: dict[Kind, tuple[str, str]] = {
    "open-mill": (
        "Mills that can close now",
        "Before each move, find every point where either side can close a mill at once.",
    ),
    "two-open-mills": (
        "Two open mills at once",
        "Look for an empty point where two lines meet that each hold one stone of a side and nothing else.",
    ),
    "unstoppable-mill": (
        "Open mills that cannot be blocked",
        "For each mill that is one move from being open, ask which stone could reach its gap in time.",
    ),
    "double-mill": (
        "Double mills",
        "Watch for a mill with two stones in a line beside it: one stone swings between them every turn.",
    ),
    "zugzwang": (
        "Running out of safe moves",
        "A stone that guards a point cannot move. Keep another that is free to step to and fro.",
    ),
    "lost-stone": (
        "Short combinations",
        "Follow each run of mills and threats to its end before you move, and count the stones there.",
    ),
    "blocked": ("Blockades", "When few stones can move, count the moves that each side has left."),
    "cramped": (
        "Room to move",
        "Count each side's moves, above all in the last placements: room is often worth more than a mill.",
    ),
    "threats": (
        "The initiative",
        "A side that keeps threatening mills picks the other's moves. Block with a threat of your own.",
    ),
    "wrong-stone": (
        "Which stone to take",
        "Try each capture in turn: take the stone that guards your next mill, or that makes the opponent's.",
    ),
    "early-mill": (
        "Keeping a mill in hand",
        "A mill that cannot be blocked can wait. Improve your position first, and close it when it hurts.",
    ),
    "flying": (
        "Preparing for the flying ending",
        "Have two mills ready before you take the opponent down to three stones, since those can block one.",
    ),
    "crossing": (
        "The crossings",
        "The points where four paths meet give most room. Be the first to take them.",
    ),
    "draw-rule": ("Winning in time", "When ahead, do not repeat a position, and make for the next capture."),
    "deep": (
        "Deep mistakes",
        "No short line shows these. Play through the better move until its idea is clear.",
    ),
}
_ENDING = "Play this ending against the computer until it is routine."
_REPEATS = "These positions went wrong more than once. Learn the right move in each."


def advice_for(slips: Sequence[Slip], repeated: Sequence[Sequence[Slip]]) -> tuple[Advice, ...]:
    """Each piece is chosen for the mistakes that the earlier pieces leave out."""
    candidates = list(_candidates(slips, repeated))
    chosen: list[Advice] = []
    covered: set[int] = set()

    def news(advice: Advice) -> tuple[bool, int]:
        count = sum(id(slip) not in covered for slip in advice.slips)
        # Deep mistakes have no one cure, so they come last.
        return count > 0 and advice.reason != "deep", count

    while candidates and len(chosen) < _PIECES:
        chosen.append(max(candidates, key=news))
        candidates.remove(chosen[-1])
        covered |= set(map(id, chosen[-1].slips))
    return tuple(chosen)


def _candidates(slips: Sequence[Slip], repeated: Sequence[Sequence[Slip]]) -> Iterator[Advice]:
    kinds: dict[Kind, list[Slip]] = defaultdict(list)
    endings: dict[tuple[int, int], list[Slip]] = defaultdict(list)
    # The shortest line makes the clearest example.
    for slip in sorted(slips, key=lambda slip: slip.refutation.depth):
        kinds[slip.reason.kind].append(slip)
        position = slip.move.position
        if phase_of(position) == "flying":
            endings[position.mover.bit_count(), position.other.bit_count()].append(slip)
    for kind, group in kinds.items():
        yield Advice(*TOPICS[kind], tuple(group), reason=kind)
    for (own, other), group in endings.items():
        yield Advice(
            f"The ending of {own} stones against {other}", _ENDING, tuple(group), stones=(own, other)
        )
    if again := tuple(slip for group in repeated if len({each.game for each in group}) > 1 for slip in group):
        yield Advice("Positions that come back", _REPEATS, again)
