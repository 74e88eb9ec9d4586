"""A pool of threads for kernels and compression, both of which release the GIL."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from typing import Self, TypeVar

from horsemill.errors import InputError
from horsemill.machine import thread_count

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_TASK_BYTES = 1 << 21


class Workers:
    def __init__(self, threads: int | None) -> None:
        if threads is not None and not (isinstance(threads, int | Integral) and threads >= 1):
            raise InputError(f"threads must be a whole number of at least 1, not {threads!r}")
        self.count = int(thread_count(threads))
        self._pool = ThreadPoolExecutor(self.count, thread_name_prefix="horsemill")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        return self._pool.map(work, items)

    def run(self, work: Callable[[_Item], object], items: Iterable[_Item]) -> None:
        for _ in self.map(work, items):
            pass

    def over_rows(
        self, work: Callable[[int, int], object], rows: int, stride: int, multiple: int = 1
    ) -> None:
        """Call `work(first, stop)` for runs of rows, each a multiple of `multiple` long but the last."""
        size = max(1, _TASK_BYTES // (stride * multiple)) * multiple
        self.run(lambda first: work(first, min(first + size, rows)), range(0, rows, size))
