"""Retrograde analysis of a pair of subspaces, level by level.

The rows belong to the waiting side, so all predecessors of a position lie in one row of the opposite table.
Each level therefore collects its positions, sorts them by that row, and then lets one thread notify each row.
No two threads write the same byte, and the result does not depend on their number or order.
"""

from collections.abc import Callable

import numpy as np

from horsemill.morris.jit.lanes import LANES
from horsemill.morris.tables.build.retrograde.confirming import confirm
from horsemill.morris.tables.build.retrograde.frontier import (
    CLAIM_LINES,
    collect,
    new_work,
)
from horsemill.morris.tables.build.retrograde.mailboxes import (
    Mailboxes,
    new_mailboxes,
)
from horsemill.morris.tables.build.retrograde.notifying import notify, state_changes
from horsemill.morris.tables.build.retrograde.releasing import release
from horsemill.morris.tables.build.retrograde.states import (
    Side,
)
from horsemill.morris.tables.format.codes import (
    too_long,
)
from horsemill.morris.tables.format.rings import (
    SYMMETRY_COUNT,
)
from horsemill.morris.tables.workers import Workers

_BATCH_POSITIONS = 1 << 24


class Retrograde:
    """Settles two sides that lead to each other, or one that leads to itself."""

    def __init__(self, sides: list[Side], quiet_plies: int | None, workers: Workers) -> None:
        self._sides, self._limit, self._workers = sides, quiet_plies, workers
        # Small enough to bound memory; each further batch of a level passes over the opposite table again.
        self._room = _BATCH_POSITIONS // workers.count + 1
        # The last claim overshoots, by more than its size where rows are symmetric. Unused pages are free.
        most_letters = self._room + SYMMETRY_COUNT * CLAIM_LINES * LANES
        self._boxes = new_mailboxes([side.layout for side in sides], workers.count, most_letters)
        self._work = [new_work(max(side.layout.stride for side in sides)) for _ in range(workers.count)]

    def run(self, report: Callable[[float], None]) -> None:
        """`report` is told the share of the positions that are settled."""
        total, settled = sum(len(side.states) for side in self._sides), 0
        room = min(side.least_count for side in self._sides)
        pairs = list(zip(self._sides, reversed(self._sides), reversed(self._boxes), strict=True))
        while True:
            # A level at which positions wait has its turn even if all of them have been won since.
            waiting = [int(side.waiting.min()) for side in self._sides]
            due = [
                level
                for side, waits in zip(self._sides, waiting, strict=True)
                if (level := min(int(side.soonest.min()), waits)) < side.least_count
            ]
            if not due:
                return
            level = min(due)
            earlier = level + 3 if self._limit and level % 2 == 0 else level + 1
            if earlier + 1 >= room:
                raise too_long(level // 2 if self._limit else level, self._limit)
            for (side, opposite, _), waits in zip(pairs, waiting, strict=True):
                if waits == level | 1:
                    self._confirm_all(side, opposite, level)
            if self._limit and level // 2 >= self._limit:
                return
            for side, opposite, boxes in pairs:
                if side.soonest.min() == level:
                    settled += self._spread(side, opposite, boxes, level, earlier)
            report(settled / total)

    def _on_threads(self, job: Callable[[int], int | None]) -> int:
        return sum(result or 0 for result in self._workers.map(job, range(self._workers.count)))

    def _confirm_all(self, side: Side, opposite: Side, level: int) -> None:
        counter = np.zeros(1, np.int64)
        if len(side.deferred):
            self._on_threads(lambda _: release(side, level | 1, counter))
        else:
            self._on_threads(lambda thread: confirm(side, opposite, level, self._work[thread], counter))

    def _spread(self, side: Side, opposite: Side, boxes: Mailboxes, level: int, earlier: int) -> int:
        """`earlier` is the level of the predecessors that this one settles."""
        lines_done, boxes_done = np.zeros(1, np.int64), np.zeros(1, np.int64)
        changes = state_changes(earlier, opposite.least_count)

        def collect_on(thread: int) -> int:
            return collect(side, level, self._work[thread], lines_done, self._room, boxes, thread)

        def notify_on(thread: int) -> None:
            notify(opposite, changes, earlier, boxes, self._work[thread], boxes_done)

        settled = 0
        while lines_done[0] * LANES < len(side.states):
            settled += self._on_threads(collect_on)
            boxes_done[0] = 0
            self._on_threads(notify_on)
        return settled
