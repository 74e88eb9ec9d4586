"""Accuracy: how many of the errors that chance would make a player avoids.

Most moves cannot go wrong, so the share of sound moves says little. Only a *decision* counts, which is a
position with both sound moves and errors, and it counts for as much as it is hard to get right by luck.
"""

from collections.abc import Sequence

from horsemill.morris.analysis.review.judgement import is_error
from horsemill.morris.analysis.values import Evaluation


def chance_of_sound_move(best: Evaluation, moves: Sequence[Evaluation], *, erred: bool) -> float | None:
    """The share of the moves that are no errors, or None if all are sound. `erred`: one surely is not."""
    errors = max(sum(is_error(best, each) for each in moves), erred)
    return 1 - min(errors, len(moves) - 1) / len(moves) if errors and len(moves) > 1 else None


def accuracy(sound: int, expected: float, decisions: int) -> float | None:
    """1 if every decision was `sound`, and 0 if no more were than are `expected` of random play."""
    return max(0.0, (sound - expected) / (decisions - expected)) if decisions else None
