"""A step on a board of rings: which kernels it takes, and where their arrays lie."""

from collections.abc import Callable

from horsemill.morris.jit.arrays import Bytes, empty_bytes
from horsemill.morris.tables.build.arena import Arena
from horsemill.morris.tables.build.counting import take_census
from horsemill.morris.tables.build.one_ply.successors import best_captures, successors_of
from horsemill.morris.tables.build.one_ply.sweep import one_ply_back
from horsemill.morris.tables.build.plan import Step, defers, largest_first
from horsemill.morris.tables.build.retrograde.levels import Retrograde
from horsemill.morris.tables.build.retrograde.seeding import seed_side
from horsemill.morris.tables.build.retrograde.states import MOST_MOVES, Side, finish_side
from horsemill.morris.tables.build.rows import table_bytes
from horsemill.morris.tables.build.store import Store
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.census import Census
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers


class Tuned:
    def __init__(self, store: Store, workers: Workers, arena: Arena) -> None:
        self._store, self._workers, self._arena = store, workers, arena
        self._last: Bytes | None = None

    def solve(self, step: Step, report: Callable[[float], None]) -> dict[Subspace, Bytes]:
        self._arena.next_step(keep_outputs=step.follows_on)
        if step.method == "retrograde":
            return self._solve_pair(step, report)
        (subspace,) = step.outputs
        table = self._arena.for_output(table_bytes(subspace))
        self._sweep(subspace, self._last if step.follows_on else None, table)
        self._last = table
        return {subspace: table}

    def census(self, subspace: Subspace, table: Bytes) -> Census:
        return take_census(subspace, table, self._workers)

    def most_plies(self, subspace: Subspace) -> int:
        """The longest distance that later steps can build on. A state shares its byte with counts."""
        if not subspace.sliding:
            return codes.MOST_PLIES - 1
        flying = subspace.flies or subspace.opposite.flies
        return codes.MOST_PLIES - (MOST_MOVES if flying else len(subspace.board.edges))

    def _sweep(self, subspace: Subspace, quiet: Bytes | None, table: Bytes) -> None:
        store, arena, moved = self._store, self._arena, subspace.after(subspace.placing)
        with arena.borrowed():
            if quiet is None:
                quiet = store.read_table(moved, arena.for_input(table_bytes(moved)))
            after = successors_of(subspace, quiet, store.read_rows, self._workers, arena.for_input)
            one_ply_back(subspace, after, self._workers, table)

    def _solve_pair(self, step: Step, report: Callable[[float], None]) -> dict[Subspace, Bytes]:
        sides = {subspace: self._seed(subspace) for subspace in largest_first(step.outputs)}
        retrograde = Retrograde(list(sides.values()), step.outputs[0].quiet_plies, self._workers)
        retrograde.run(lambda settled: report(0.25 + 0.7 * settled))
        for subspace, side in sides.items():
            finish_side(side, self._workers)
            if subspace.drawn:
                side.states[:: subspace.stride] = codes.DRAWN
        return {subspace: side.states for subspace, side in sides.items()}

    def _seed(self, subspace: Subspace) -> Side:
        arena, workers = self._arena, self._workers
        states = arena.for_output(table_bytes(subspace))
        captures = placements = empty_bytes(0)
        deferred = arena.for_output(table_bytes(subspace) * defers(subspace))
        with arena.borrowed():
            if subspace.placing:
                placements = deferred if len(deferred) else arena.for_input(table_bytes(subspace))
                self._sweep(subspace, None, placements)
            if subspace.captures(placed=False):
                captures = best_captures(
                    subspace.opposite, 1, self._store.read_rows, workers, arena.for_input
                )
            return seed_side(subspace, captures, placements, workers, states, deferred)
