"""The memory for a solve's large arrays. It is used again, since fresh pages cost a tenth of the time."""

from collections.abc import Iterator
from contextlib import contextmanager

from horsemill.morris.jit.arrays import Bytes, empty_bytes


class Arena:
    """A stack at each end: one for results, and one for what they are made from.

    Sizes are whole cache lines, and the content of a new array is undefined.
    """

    def __init__(self, size: int) -> None:
        self._bytes = empty_bytes(size)
        self._used, self._inputs = [0, 0], 0

    def for_input(self, size: int) -> Bytes:
        return self._take(self._inputs, size)

    def for_output(self, size: int) -> Bytes:
        return self._take(1 - self._inputs, size)

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Inputs that are taken within are freed afterwards."""
        before = self._used[self._inputs]
        yield
        self._used[self._inputs] = before

    def next_step(self, *, keep_outputs: bool) -> None:
        """Free everything, or all but the last outputs, which become inputs."""
        self._used[self._inputs] = 0
        self._inputs = 1 - self._inputs
        if not keep_outputs:
            self._used[self._inputs] = 0

    def _take(self, end: int, size: int) -> Bytes:
        start = self._used[end]
        self._used[end] += size
        if sum(self._used) > len(self._bytes):
            raise MemoryError("a step needs more memory than was planned for it")
        return self._bytes[len(self._bytes) - start - size if end else start :][:size]
