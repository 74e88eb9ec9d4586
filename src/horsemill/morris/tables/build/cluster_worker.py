"""What runs on a worker of a Dask cluster.

A worker tidies up by itself: a killed solve cannot ask it to, and a stopped one must not wait for an answer.
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from horsemill import __version__
from horsemill.errors import SolverError, StorageError
from horsemill.machine import available_memory
from horsemill.morris.tables.build.arena import Arena
from horsemill.morris.tables.build.plan import Step
from horsemill.morris.tables.build.steps import StepTaker
from horsemill.morris.tables.workers import Workers

_IDLE_SECONDS = 10.0


class _KeptArena:
    """A worker's jobs take turns in one arena, as the steps of a plain solve do. Left idle, it is freed."""

    def __init__(self) -> None:
        self.size = 0
        self._arena: Arena | None = None
        self._turn = threading.RLock()
        self._timer: threading.Timer | None = None

    @contextmanager
    def lent(self, size: int) -> Iterator[Arena]:
        with self._turn:
            if self._timer:
                self._timer.cancel()
            if self._arena is None or size != self.size:
                self._free()
                self._arena, self.size = Arena(size), size
            try:
                yield self._arena
            finally:
                self._timer = threading.Timer(_IDLE_SECONDS, self._free)
                self._timer.daemon = True
                self._timer.start()

    def _free(self) -> None:
        with self._turn:
            self._arena, self.size = None, 0
            gc.collect()  # The traceback of a stopped job holds the arena in a cycle.


_kept = _KeptArena()


def run_job(lock: Path, version: str, arena_size: int, job: list[Step]) -> None:
    from distributed import get_worker

    worker = get_worker()
    check_worker(lock, version, worker)  # It may have joined after the start.
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_unwanted(_share: float) -> None:
        # Dask cannot stop a running task. It only marks those whose client has gone.
        if task.state == "cancelled":
            raise SolverError("the solve has stopped")

    with _kept.lent(arena_size) as arena, Workers(worker.state.nthreads) as workers:
        taker = StepTaker(lock.parent, arena, workers)
        for step in job:
            stop_if_unwanted(0)
            taker.take(step, stop_if_unwanted)


def check_worker(lock: Path, version: str, dask_worker: Any) -> int:
    """Returns the memory that a job can have. It must run the solve's version, and see the solve's lock."""
    import psutil

    worker = f"the worker at {dask_worker.address}"
    if version != __version__:
        raise SolverError(f"{worker} has horsemill {__version__}: install {version} there, as here")
    if not lock.exists():
        raise StorageError(f"{worker} does not see {lock.parent}: mount it there under that name")
    # The next job takes over the arena, of which only the pages that were used count as taken.
    return available_memory() + min(_kept.size, int(psutil.Process().memory_info().rss))
