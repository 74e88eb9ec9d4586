"""Progress, threads and limits for one solve."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

import numpy as np

from horsemill.errors import LimitError
from horsemill.machine import Progress, available_memory, format_bytes, thread_count

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

MAX_UNKNOWNS = 5_000
MAX_FALLBACK_UNKNOWNS = 2_500
"""The limits for fractions. They are a fallback only where they take well under a minute."""

_BLAS_THREADS_FROM = 1_000_000
_THREADS_FROM = 20_000
"""Smaller tables are solved before a pool of threads would have started."""

_ALWAYS_AVAILABLE = 200e6
"""Asking the system about less than this would take longer than the solve."""


def check_memory(needed: float, what: str) -> None:
    if needed > _ALWAYS_AVAILABLE and needed > (available := available_memory()):
        raise LimitError(
            f"{what} needs about {format_bytes(needed)} of memory, and {format_bytes(available)} is available"
        )


class Work:
    """A part of a solve, which owns the stretch from `start` to `end` of the progress bar."""

    def __init__(
        self, progress: Progress | None = None, label: str = "", start: float = 0.0, end: float = 1.0
    ) -> None:
        self._progress, self._label, self._start, self._end = progress, label, start, end

    def part(self, start: float, end: float, label: str | None = None) -> "Work":
        part = Work(self._progress, label or self._label, self._at(start), self._at(end))
        part.tick(0.0)
        return part

    def tick(self, done: float) -> None:
        if self._progress:
            self._progress(self._label, self._at(done))

    def tick_open_ended(self, steps: int, typical: float) -> None:
        """For a loop whose length is not known: half done after a typical number of steps."""
        self.tick(steps / (steps + typical))

    def _at(self, share: float) -> float:
        return self._start + min(max(share, 0.0), 1.0) * (self._end - self._start)


def never_backwards(progress: Progress) -> Progress:
    """A fallback starts its part afresh, but the bar should not run backwards."""
    furthest = 0.0

    def report(label: str, done: float) -> None:
        nonlocal furthest
        furthest = max(furthest, done)
        progress(label, furthest)

    return report


class Threads:
    """Large matrix products use the threads of the BLAS library; smaller tasks share a pool."""

    def __init__(self) -> None:
        self._map: Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]] | None = None

    def map(self, task: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
        if self._map and len(items) > 1:
            return self._map(task, items)
        return [task(item) for item in items]

    @contextmanager
    def using(self, count: int, large: bool) -> Iterator[None]:
        """BLAS threads spin while they wait, which on a busy machine costs more than small products."""
        from concurrent.futures import ThreadPoolExecutor

        from threadpoolctl import ThreadpoolController

        blas = ThreadpoolController().select(user_api="blas")

        def share(task: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
            with blas.limit(limits=1):
                return list(pool.map(task, items))

        with ThreadPoolExecutor(count) as pool, blas.limit(limits=count if large else 1):
            self._map = share if count > 1 else None
            try:
                yield
            finally:
                self._map = None


@contextmanager
def solving(progress: Progress | None, threads: int | None, size: int) -> Iterator[tuple[Work, Threads]]:
    """The progress and the threads of one solve, whose tables have about `size` entries."""
    work, pool = Work(progress and never_backwards(progress), "solving"), Threads()
    work.tick(0.0)
    count = thread_count(threads)
    # The BLAS library follows OMP_NUM_THREADS by itself.
    managed = size >= _THREADS_FROM and (threads is not None or count > 1)
    # A method that overflows or divides by zero is caught by its certificate.
    with (
        pool.using(count, size >= _BLAS_THREADS_FROM) if managed else nullcontext(),
        np.errstate(all="ignore"),
    ):
        yield work, pool
    work.tick(1.0)
