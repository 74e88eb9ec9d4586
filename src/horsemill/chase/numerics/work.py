"""Progress and threads for one solve."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from horsemill.machine import Progress

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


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
