"""Taking planned steps on the workers of a Dask cluster that all see the tables' folder.

A job is a step, with those that follow on from it in memory. It reads finished files and writes new ones,
so it can be run again after any failure. A worker takes one job at a time, on all its threads.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from horsemill import __version__
from horsemill.errors import HorsemillError, InputError, SolverError
from horsemill.morris.tables.build.cluster_worker import check_worker, run_job
from horsemill.morris.tables.build.plan import Step, arena_needed
from horsemill.morris.tables.format.subspace import Subspace

Job = list[Step]

_WAIT_SECONDS = 30  # for the scheduler, and for a worker when there is none
_POLL_SECONDS = 2  # to notice workers that come and go
_KEPT = "the finished tables are kept, and the same command goes on from them"
_MOST_LOSSES = 4  # of workers under one job, as Dask has it
_DEADLY_JOB = f"a job ended every worker that took it: {_KEPT}"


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


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def threads(self) -> dict[str, int]:
        """Of each worker, by its address."""
        try:
            self._client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError:
            raise SolverError(
                f"the scheduler at {self._address} has no worker, so start one: {_KEPT}"
            ) from None
        return dict(self._client.nthreads())

    def least_memory(self, lock: Path) -> int:
        """The least that is free on a worker. Each must see the solve's `lock`."""
        self.threads()
        answers = self._client.run(check_worker, lock, __version__, on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, HorsemillError):
                raise answer
            if isinstance(answer, Exception):
                raise SolverError(f"the worker at {worker} cannot run horsemill {__version__}: {answer}")
        return int(min(answers.values()))

    def take(self, lock: Path, steps: list[Step], on_done: Callable[[Step], None]) -> None:
        """Earlier jobs go first, so that scratch files are soon freed."""
        from distributed import wait

        jobs, arena_size = jobs_of(steps), arena_needed(steps)
        needs = prerequisites(jobs)
        running: dict[str, tuple[int, Any]] = {}
        done: set[int] = set()
        losses: Counter[int] = Counter()
        while len(done) < len(jobs):
            workers = self.threads().keys()
            # Dask would leave a job for ever if no other worker was there when its own died.
            for worker in running.keys() - workers:
                number, future = running.pop(worker)
                future.release()
                losses[number] += 1
                if losses[number] == _MOST_LOSSES:
                    raise SolverError(_DEADLY_JOB)
            taken = done | {number for number, _ in running.values()}
            ready = [number for number, needed in enumerate(needs) if number not in taken and needed <= done]
            for worker, number in zip(sorted(workers - running.keys()), ready, strict=False):
                task = run_job, lock, __version__, arena_size, jobs[number]
                running[worker] = number, self._client.submit(*task, workers=[worker], pure=False)
            with suppress(TimeoutError):
                wait([future for _, future in running.values()], _POLL_SECONDS, "FIRST_COMPLETED")
            for worker, (number, future) in list(running.items()):
                if _has_finished(future):
                    del running[worker]
                    # Released, or Dask would run the job again if its worker came back, without its inputs.
                    future.release()
                    done.add(number)
                    for step in jobs[number]:
                        on_done(step)


def _has_finished(future: Any) -> bool:
    """Raises what the job raised. It fetches no result, which would wait for a worker that has just died."""
    status: str = future.status
    if status in ("error", "cancelled"):
        future.result()
    return status == "finished"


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
            raise SolverError(_DEADLY_JOB) from None
        except Exception as error:
            # What Dask raises without its scheduler depends on the call that finds out.
            lost = distributed.CancelledError, distributed.comm.CommClosedError
            if client.status == "running" and not isinstance(error, lost):
                raise
            raise SolverError(f"the scheduler went away: {_KEPT}") from None
