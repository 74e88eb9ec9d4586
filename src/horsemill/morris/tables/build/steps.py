"""Taking planned steps in this process, each ending in finished files."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from horsemill.morris.jit.arrays import Bytes
from horsemill.morris.tables.build.arena import Arena
from horsemill.morris.tables.build.dense.solver import Dense
from horsemill.morris.tables.build.plan import Step
from horsemill.morris.tables.build.rows import row_count
from horsemill.morris.tables.build.store import Store
from horsemill.morris.tables.build.tuned import Tuned
from horsemill.morris.tables.format.codes import too_long
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers


class StepTaker:
    def __init__(self, folder: Path, arena: Arena, workers: Workers) -> None:
        self._store = store = Store(folder, workers)
        self._tuned = Tuned(store, workers, arena)

        @lru_cache(maxsize=16)
        def read_table(subspace: Subspace) -> Bytes:
            return store.read_rows(subspace, 0, row_count(subspace))

        self._dense = Dense(read_table)

    def take(self, step: Step, report: Callable[[float], None]) -> None:
        """`report` is told the share of the step that is done."""
        method = self._dense if step.method == "dense" else self._tuned
        tables = method.solve(step, report)
        censuses = {subspace: method.census(subspace, tables[subspace]) for subspace in step.writes}
        for subspace, census in censuses.items():
            if (census.longest_plies or 0) > method.most_plies(subspace):
                raise too_long(method.most_plies(subspace), subspace.quiet_plies)
        # The stored table of a pair comes first, since the other can be derived from it.
        for subspace in sorted(tables, key=lambda subspace: not subspace.stored):
            if subspace in step.keeps:
                self._store.write_scratch(subspace, tables[subspace], step.keeps[subspace])
            if subspace in censuses:
                self._store.write_finished(subspace, tables[subspace], censuses[subspace])
