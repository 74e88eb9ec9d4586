"""The exact value of a position that is not stored, by alpha-beta search down to those that are.

It works on bare sets of stones, which is twice as quick as making each `Position`.
"""

from collections.abc import Callable
from functools import cached_property

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.steps import steps_of
from horsemill.morris.rules.stones import MOST_POINTS
from horsemill.morris.rules.turns import kinds_of_step, with_captures
from horsemill.morris.tables.format.codes import ABSENT, LOST, WON_IN_ONE, one_ply_earlier, one_ply_later
from horsemill.morris.tables.format.subspace import Subspace

MOST_REMEMBERED = 50_000

StoredCode = Callable[[int, int], int]
"""The code in one subspace for the mover's and the other side's stones, or ABSENT."""


class Stage:
    """One subspace as a search meets it. The stages after it are found when first needed."""

    def __init__(self, subspace: Subspace, reader: Callable[[Subspace], StoredCode]) -> None:
        self.subspace, self.rules, self._reader = subspace, subspace.rules, reader
        self._hands = subspace.mover_in_hand << 8 | subspace.other_in_hand
        self.steps, self.stored_code = steps_of(subspace.board), reader(subspace)
        self._after: dict[int, Stage] = {}

    def key(self, mover: int, other: int) -> int:
        """A position as one number, which the garbage collector need not visit."""
        return (self._hands << MOST_POINTS | mover) << MOST_POINTS | other

    def after(self, move: Move) -> "Stage":
        kind = 2 * len(move.captures) + (move.origin is None)
        if kind not in self._after:
            self._after[kind] = Stage(self.subspace.after(move.origin is None, kind // 2), self._reader)
        return self._after[kind]

    @cached_property
    def unlimited(self) -> "Stage":
        return Stage(self.subspace.unlimited, self._reader)


class LookAhead:
    """For one rule set. It remembers its results, since stones placed in another order give one position.

    Threads may share it: whichever writes last, the bounds are true.
    """

    def __init__(self) -> None:
        self._bounds: dict[int, tuple[int, int]] = {}
        self._last_best: dict[int, Move] = {}

    def code(
        self, stage: Stage, mover: int, other: int, alpha: int = LOST - 1, beta: int = WON_IN_ONE + 1
    ) -> int:
        """The code if it lies between alpha and beta, else a bound on it that lies beyond them."""
        if code := stage.stored_code(mover, other):
            return code
        if len(self._bounds) > MOST_REMEMBERED:
            self._bounds.clear()
        return self._search(stage, mover, other, alpha, beta)

    def _search(self, stage: Stage, mover: int, other: int, alpha: int, beta: int) -> int:
        key = stage.key(mover, other)
        least, most = self._bounds.get(key, (LOST, WON_IN_ONE))
        if least == most or least >= beta:
            return least
        if most <= alpha:
            return most
        best = self._best_move_code(stage, mover, other, alpha, min(beta, most))
        self._bounds[key] = (
            max(least, best) if best > alpha else least,
            min(most, best) if best < beta else most,
        )
        return best

    def _best_move_code(self, stage: Stage, mover: int, other: int, alpha: int, beta: int) -> int:
        in_hand, best = stage.subspace.in_hand, LOST
        for move in likely_first(stage, mover, other, self._last_best.get(in_hand)):
            after, left, moved = stage.after(move), other ^ move.taken, mover ^ move.touched
            later = after.stored_code(left, moved)
            if later == ABSENT:
                later = self._search(after, left, moved, one_ply_later(beta), one_ply_later(max(alpha, best)))
            code = one_ply_earlier(later)
            if code > best:
                best, self._last_best[in_hand] = code, move
                if best >= beta:
                    break
        return best


def likely_first(stage: Stage, mover: int, other: int, likely: Move | None) -> list[Move]:
    """Every legal move: captures, blocks, the rest. The one that was best last time leads its kind."""
    captures: list[Move] = []
    blocks: list[Move] = []
    quiet: list[Move] = []
    steps = stage.steps
    gaps, threatened = steps.board.completing(mover), steps.board.completing(other)
    for step in steps.of(mover, other, kinds_of_step(mover, stage.subspace.mover_in_hand, stage.rules)):
        if gaps >> step.target & 1 and (mills := steps.mills_closed(mover, step)):
            captures += with_captures(steps, step, mills, other, stage.rules)
        else:
            (blocks if threatened >> step.target & 1 else quiet).append(step)
    for moves in (captures, blocks, quiet):
        for number, move in enumerate(moves):
            if move is likely:  # The generator gives the same object for the same move.
                moves[0], moves[number] = move, moves[0]
    return captures + blocks + quiet
