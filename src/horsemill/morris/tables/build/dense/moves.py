"""Every turn of many positions at once."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.rules.board import Board
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables.format.array_index import Sets
from horsemill.morris.tables.format.subspace import Subspace


class Positions(NamedTuple):
    """A bar is the two points of a step that closed a mill, and whose way back would close one; else 0."""

    subspace: Subspace
    mover: Sets
    other: Sets
    mover_bar: Sets
    other_bar: Sets

    def where(self, chosen: Sets | NDArray[np.bool_]) -> "Positions":
        if chosen.dtype == np.bool_ and chosen.all():
            return self
        subspace, *arrays = self
        return Positions(subspace, *(array[chosen] for array in arrays))


class Turns(NamedTuple):
    sources: Sets  # for each turn, the number of the position that makes it
    after: Positions
    quiet: bool


class _Steps(NamedTuple):
    sources: Sets
    touched: Sets
    mills: Sets  # how many it closes
    swings: NDArray[np.bool_]  # whether it also leaves a mill


def _mills_at(board: Board, stones: Sets, point: int) -> Sets:
    return sum((stones & mill == mill for mill in board.mills_through[point]), np.zeros_like(stones))


@cache
def _ways(board: Board, placed: bool, flies: bool) -> list[tuple[int | None, int]]:
    if placed:
        return [(None, target) for target in board.points]
    return [
        (origin, target)
        for origin in board.points
        for target in board.points
        if board.neighbours[origin] >> target & 1 or (flies and origin != target)
    ]


def _steps(positions: Positions, placed: bool) -> _Steps:
    """The steps that the board allows, barred or not."""
    board, mover, taken = positions.subspace.board, positions.mover, positions.mover | positions.other
    found = []
    for origin, target in _ways(board, placed, positions.subspace.flies):
        leaves = 0 if origin is None else 1 << origin
        sources = np.flatnonzero((mover & leaves == leaves) & (taken >> target & 1 == 0))
        before, touched = mover[sources], leaves | 1 << target
        mills = _mills_at(board, before ^ touched, target)
        swings = mills > 0
        swings[swings] = origin is not None and _mills_at(board, before[swings], origin) > 0
        found.append((sources, np.full_like(sources, touched), mills, swings))
    return _Steps(*map(np.concatenate, zip(*found, strict=True)))


def has_double_mill(positions: Positions) -> NDArray[np.bool_]:
    steps, found = _steps(positions, placed=False), np.zeros(len(positions.mover), np.bool_)
    found[steps.sources[steps.swings]] = True
    return found


def _takeable(rules: Rules, stones: Sets) -> Sets:
    free = stones
    for mill in () if rules.take_from_mills else rules.board.mills:
        free = np.where(stones & mill == mill, free & ~mill, free)
    return np.where(free, free, stones)


def _take_one(sources: Sets, after: Positions) -> tuple[Sets, Positions]:
    subspace = after.subspace
    takeable = _takeable(subspace.rules, after.mover)
    members, points = np.nonzero(takeable[:, None] >> np.array(subspace.board.points) & 1)
    chosen = after.where(members)
    return sources[members], chosen._replace(subspace=subspace.without(1), mover=chosen.mover ^ 1 << points)


def turns_of(positions: Positions) -> Iterator[Turns]:
    """Grouped by the subspace that they lead to."""
    subspace, rules = positions.subspace, positions.subspace.rules
    for placed in [False] * subspace.sliding + [True] * subspace.placing:
        sources, touched, mills, swings = _steps(positions, placed)
        before = positions.where(sources)
        bars = np.where(swings & (not rules.swing_back), touched, 0)
        moved = Positions(
            subspace.after(placed), before.other, before.mover ^ touched, before.other_bar, bars
        )
        allowed = ~swings | (before.mover_bar != touched)
        due = mills.clip(max=min(1 + rules.double_capture, subspace.other))
        for taken in np.flatnonzero(np.bincount(due[allowed])).tolist():
            chosen = allowed & (due == taken)
            group = sources[chosen], moved.where(chosen)
            for _ in range(taken):
                group = _take_one(*group)
            yield Turns(*group, quiet=not placed and not taken)
