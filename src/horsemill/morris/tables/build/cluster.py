"""Taking planned steps on the workers of a Dask cluster that all see the tables' folder.

A job is a step, with those that follow on from it in memory. It reads finished files and writes new ones,
so it can be run again after any failure. A worker takes one job at a time, on all its threads.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from horsemill import __version__
from horsemill.errors import HorsemillError, InputError, SolverError, StorageError
from horsemill.machine import available_memory
from horsemill.morris.tables.build.arena import Arena
from horsemill.morris.tables.build.plan import Step, arena_needed
from horsemill.morris.tables.build.steps import StepTaker
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

Job = list[Step]

_WAIT_SECONDS = 30  # for the scheduler, and for a worker when there is none
_POLL_SECONDS = 2  # to notice workers that come and go
_KEPT = "the finished tables are kept, and the same command goes on from them"
_one_job_at_a_time = threading.Lock()


def jobs_of(steps: list[Step]) -> list[Job]:
    jobs: list[Job] = []
    for step in steps:
        if not step.follows_on:
            jobs.append([])
        jobs[-1].append(step)
    return jobs


def prerequisites(jobs: list[Job]) -> list[set[int]]:
    """For each job, the earlier ones whose files it needs. An overlay needs the table beneath it."""
    maker: dict[Subspace, int] = {}
    found = []
    for number, job in enumerate(jobs):
        tables = {table for step in job for table in (*step.reads, *step.outputs)}
        found.append({maker[each] for table in tables for each in (table, table.unlimited) if each in maker})
        maker |= {output: number for step in job for output in step.outputs}
    return found


@lru_cache(maxsize=1)
def _kept_arena(size: int) -> Arena:
    """A worker's jobs share one, as the steps of a plain solve do."""
    return Arena(size)


def _free_arena() -> None:
    _kept_arena.cache_clear()


def _run_job(lock: Path, version: str, arena_size: int, job: Job) -> None:
    from distributed import get_worker

    _check_worker(lock, version, get_worker())  # It may have joined after the start.
    with _one_job_at_a_time, Workers(get_worker().state.nthreads) as workers:
        taker = StepTaker(lock.parent, _kept_arena(arena_size), workers)
        for step in job:
            taker.take(step, lambda _: None)


def _check_worker(lock: Path, version: str, dask_worker: Any) -> int:
    """Returns its free memory. It must run the solve's version, and see the solve's lock."""
    worker = f"the worker at {dask_worker.address}"
    if version != __version__:
        raise SolverError(f"{worker} has horsemill {__version__}: install {version} there, as here")
    if not lock.exists():
        raise StorageError(f"{worker} does not see {lock.parent}: mount it there under that name")
    return available_memory()


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def threads(self) -> dict[str, int]:
        """Of each worker, by its address."""
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError:
            raise SolverError(
                f"the scheduler at {self._address} has no worker: start one, and solve again"
            ) from None
        return dict(self._client.nthreads())

    def least_memory(self, lock: Path) -> int:
        """The least that is free on a worker. Each must see the solve's `lock`."""
        self.threads()
        self._free_arenas()  # A solve that was killed leaves them.
        answers = self._client.run(_check_worker, lock, __version__, on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, HorsemillError):
                raise answer
            if isinstance(answer, Exception):
                raise SolverError(f"the worker at {worker} cannot run horsemill {__version__}: {answer}")
        return int(min(answers.values()))

    def take(self, lock: Path, steps: list[Step], on_done: Callable[[Step], None]) -> None:
        try:
            self._hand_out(lock, steps, on_done)
        except (KeyboardInterrupt, HorsemillError):
            # Not on Dask's errors, since it would wait for a scheduler that may be gone.
            self._free_arenas()
            raise
        self._free_arenas()

    def _free_arenas(self) -> None:
        self._client.run(_free_arena, on_error="ignore")

    def _hand_out(self, lock: Path, steps: list[Step], on_done: Callable[[Step], None]) -> None:
        """Earlier jobs go first, so that scratch files are soon freed."""
        from distributed import wait

        jobs, arena_size = jobs_of(steps), arena_needed(steps)
        waiting = dict(enumerate(prerequisites(jobs)))
        running: dict[Any, tuple[int, str]] = {}
        done: set[int] = set()
        while waiting or running:
            idle = self.threads().keys() - {worker for _, worker in running.values()}
            ready = [number for number, needs in waiting.items() if needs <= done]
            for worker, number in zip(sorted(idle), ready, strict=False):
                del waiting[number]
                task = _run_job, lock, __version__, arena_size, jobs[number]
                future = self._client.submit(*task, workers=[worker], allow_other_workers=True, pure=False)
                running[future] = number, worker
            with suppress(TimeoutError):
                wait(list(running), timeout=_POLL_SECONDS, return_when="FIRST_COMPLETED")
            for future in [future for future in running if future.done()]:
                future.result()
                number, _ = running.pop(future)
                # Released, or Dask would run the job again when its worker dies, after its inputs have gone.
                future.release()
                done.add(number)
                for step in jobs[number]:
                    on_done(step)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        raise InputError("a scheduler needs Dask: `pip install horsemill[cluster]` brings it") from None
    try:
        client = distributed.Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {address}: `dask scheduler` starts one") from None
    # `wait` looks for the current client, and a default one would replace the caller's own.
    with client, client.as_current():
        try:
            yield Cluster(client, address)
        except HorsemillError:
            raise
        except distributed.KilledWorker:
            raise SolverError(f"a job ended every worker that took it: {_KEPT}") from None
        except Exception as error:
            # What Dask raises without its scheduler depends on the call that finds out.
            lost = distributed.CancelledError, distributed.comm.CommClosedError
            if client.status == "running" and not isinstance(error, lost):
                raise
            raise SolverError(f"the scheduler went away: {_KEPT}") from None
