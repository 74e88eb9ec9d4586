"""A step by the plain method, and its census."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.jit.arrays import Bytes
from horsemill.morris.tables.build.dense.moves import Positions, has_double_mill, turns_of
from horsemill.morris.tables.build.plan import Step
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.array_index import Sets, array_index_of
from horsemill.morris.tables.format.census import Census, Tally, census_of
from horsemill.morris.tables.format.subspace import Subspace


class Dense:
    def __init__(self, read_table: Callable[[Subspace], Bytes]) -> None:
        self._read_table = read_table

    def solve(self, step: Step, report: Callable[[float], None]) -> dict[Subspace, Bytes]:
        exits, quiet = zip(*map(self._moves, step.outputs), strict=True)
        earlier = _earlier(step.outputs[0].quiet_plies, quiet=True)
        values = [np.full_like(best, codes.DRAWN) for best in exits]
        # A distance is first found too long and then shrinks, so the values settle at the true ones.
        changed = True
        while changed:
            changed = False
            for side, (sources, targets) in enumerate(quiet):
                best = exits[side].copy()
                np.maximum.at(best, sources, earlier[values[side - 1]][targets])
                changed |= not np.array_equal(best, values[side])
                values[side] = best
        report(1)
        return dict(zip(step.outputs, map(_padded, step.outputs, values), strict=True))

    def most_plies(self, subspace: Subspace) -> int:
        """A longer distance would have been cut to a draw."""
        return codes.MOST_PLIES // 2 - 1 if subspace.quiet_plies else codes.MOST_PLIES - 1

    def _moves(self, subspace: Subspace) -> tuple[Bytes, tuple[Sets, Sets]]:
        """The best code among the moves that lead to finished tables, and both ends of each of the others."""
        positions = _all_positions(subspace)
        best = np.full(len(positions.mover), codes.DRAWN if subspace.drawn else codes.LOST, np.uint8)
        circling = positions.mover[:0], positions.mover[:0]
        for sources, after, quiet in turns_of(positions):
            if quiet:
                # A quiet move earns a bar only from a side with no stone to take, whose reply is a placement.
                free = after.other_bar == 0
                opposite = after.where(free)
                circling = sources[free], array_index_of(subspace.board).numbers(*opposite[:3])
                sources, after = sources[~free], after.where(~free)
            np.maximum.at(best, sources, _earlier(subspace.quiet_plies, quiet)[self._codes(after)])
        return best, circling

    def _codes(self, positions: Positions) -> Bytes:
        """Of positions whose tables are finished. Those with a bar are searched until it has lapsed."""
        subspace, found = positions.subspace, np.full(len(positions.mover), codes.LOST, np.uint8)
        if subspace.lost:
            return found
        barred = positions.mover_bar | positions.other_bar != 0
        if not barred.all():
            offsets = array_index_of(subspace.board).offsets(*positions.where(~barred)[:3])
            found[~barred] = self._read_table(subspace)[offsets]
        if barred.any():
            members = np.flatnonzero(barred)
            for sources, after, quiet in turns_of(positions.where(members)):
                np.maximum.at(
                    found, members[sources], _earlier(subspace.quiet_plies, quiet)[self._codes(after)]
                )
        return found

    def census(self, subspace: Subspace, table: Bytes) -> Census:
        positions, values = (
            _all_positions(subspace),
            table.reshape(-1, subspace.stride)[:, : subspace.columns].ravel(),
        )
        counted = _one_of_each_class(positions)

        def tally(chosen: NDArray[np.bool_]) -> Tally:
            losses, draws, wins = np.bincount(
                np.sign(values[chosen] - np.int16(codes.DRAWN)) + 1, minlength=3
            ).tolist()
            return Tally(wins, draws, losses)

        slowest_win = None
        if values.max() > codes.DRAWN:
            first = int(np.argmax(values == values[values > codes.DRAWN].min()))
            slowest_win = int(values[first]), int(positions.mover[first]), int(positions.other[first])
        slowest_loss = int(values[values < codes.DRAWN].max(initial=codes.LOST))
        return census_of(
            subspace,
            tally(counted),
            slowest_win,
            slowest_loss,
            lambda: tally(counted & has_double_mill(positions)),
        )


@cache
def _earlier(limit: int | None, quiet: bool) -> Bytes:
    """For each code, that of a move which leads to it."""
    later = range(codes.LOST, codes.WON_IN_ONE + 1)
    if limit is None:
        return np.array([codes.ABSENT, *map(codes.one_ply_earlier, later)], np.uint8)
    limit = min(limit, codes.MOST_PLIES // 2)
    return np.array([codes.ABSENT, *(codes.counted_earlier(code, quiet, limit) for code in later)], np.uint8)


def _all_positions(subspace: Subspace) -> Positions:
    mover, other = array_index_of(subspace.board).positions(subspace)
    return Positions(subspace, mover, other, *np.zeros((2, len(mover)), np.int64))


def _padded(subspace: Subspace, values: Bytes) -> Bytes:
    return np.pad(
        values.reshape(-1, subspace.columns), [(0, 0), (0, subspace.stride - subspace.columns)]
    ).ravel()


def _one_of_each_class(positions: Positions) -> NDArray[np.bool_]:
    """A row whose stones are symmetric holds a class more than once."""
    board, columns = positions.subspace.board, positions.subspace.columns
    index, mover, other = (
        array_index_of(board),
        positions.mover.reshape(-1, columns),
        positions.other[::columns],
    )
    least = np.ones(mover.shape, np.bool_)
    for symmetry in range(1, len(board.symmetries)):
        fixed = index.image(other, symmetry) == index.image(other, 0)
        least[fixed] &= index.image(mover[fixed], symmetry) >= index.image(mover[fixed], 0)
    return least.ravel()
