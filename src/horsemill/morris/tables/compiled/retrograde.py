"""Retrograde analysis of a pair of moving subspaces, level by level.

The rows belong to the waiting side, so all predecessors of a position lie in one row of the opposite table.
Each level therefore collects its positions, sorts them by that row, and then lets one thread notify each row.
No two threads write the same byte, and the result does not depend on their number or order.
"""

from collections.abc import Callable

import numpy as np

from horsemill.errors import SolverError
from horsemill.morris.tables.compiled.confirming import confirm
from horsemill.morris.tables.compiled.frontier import (
    CLAIM_LINES,
    collect,
    new_work,
)
from horsemill.morris.tables.compiled.geometry import (
    SYMMETRY_COUNT,
)
from horsemill.morris.tables.compiled.lanes import LANES
from horsemill.morris.tables.compiled.notifying import notify, state_changes
from horsemill.morris.tables.compiled.states import Side
from horsemill.morris.tables.workers import Workers

_BATCH_POSITIONS = 1 << 23


class Retrograde:
    """Settles two sides that lead to each other, or one that leads to itself."""

    def __init__(self, sides: list[Side], workers: Workers) -> None:
        self._sides, self._workers = sides, workers
        # Small enough to bound memory; each further batch of a level passes over the opposite table again.
        self._room = min(_BATCH_POSITIONS, max(len(side.states) for side in sides) // 8) // workers.count + 1
        # The last claim overshoots, by more than its size where rows are symmetric. Unused pages are free.
        capacity = self._room + SYMMETRY_COUNT * CLAIM_LINES * LANES
        self._work = [new_work(capacity) for _ in range(workers.count)]
        self._sets = np.empty((workers.count, capacity), np.int32)

    def run(self, report: Callable[[float], None]) -> None:
        """`report` is told the share of the positions that are settled."""
        total, settled = sum(len(side.states) for side in self._sides), 0
        while due := [
            (int(side.soonest.min()), side) for side in self._sides if side.soonest.min() < side.least_count
        ]:
            level = min(level for level, _ in due)
            if level + 2 >= min(side.least_count for side in self._sides):
                raise SolverError(f"a win of more than {level} plies does not fit the tables")
            pairs = [(side, self._opposite(side)) for soonest, side in due if soonest == level]
            if level % 2:
                for side, opposite in pairs:
                    self._confirm_all(side, opposite, level)
            for side, opposite in pairs:
                settled += self._spread(side, opposite, level)
            report(settled / total)

    def _opposite(self, side: Side) -> Side:
        return self._sides[-1] if side is self._sides[0] else self._sides[0]

    def _on_threads(self, job: Callable[[int], int | None]) -> int:
        return sum(result or 0 for result in self._workers.map(job, range(self._workers.count)))

    def _confirm_all(self, side: Side, opposite: Side, level: int) -> None:
        counter = np.zeros(1, np.int64)
        self._on_threads(lambda thread: confirm(side, opposite, level, self._work[thread], counter))

    def _spread(self, side: Side, opposite: Side, level: int) -> int:
        lines_done, rows_done = np.zeros(1, np.int64), np.zeros(1, np.int64)
        ends = np.empty((self._workers.count, len(opposite.layout.others.rows) + 1), np.int32)
        changes = state_changes(level, opposite.least_count)

        def collect_on(thread: int) -> int:
            return collect(
                side, level, self._work[thread], lines_done, self._room, ends[thread], self._sets[thread]
            )

        def notify_on(thread: int) -> None:
            notify(opposite, changes, level, ends, self._sets, self._work[thread], rows_done)

        settled = 0
        while lines_done[0] * LANES < len(side.states):
            settled += self._on_threads(collect_on)
            rows_done[0] = 0
            self._on_threads(notify_on)
        return settled
