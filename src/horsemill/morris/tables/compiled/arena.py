"""The memory for a solve's large arrays. It is used again, since fresh pages cost a tenth of the time."""

from horsemill.morris.tables.compiled.geometry import Bytes
from horsemill.morris.tables.compiled.layout import empty_bytes


class Arena:
    """A stack at each end: what a pass reads lies at one, and what it writes at the other.

    Sizes are whole cache lines, and the content of a new array is undefined.
    """

    def __init__(self, size: int) -> None:
        self._bytes = empty_bytes(size)
        self._used, self._end = [0, 0], 0

    def clear(self) -> None:
        self._used = [0, 0]

    def drop_inputs(self) -> None:
        """Free the end that the last output was made from."""
        self._used[1 - self._end] = 0

    def for_input(self, size: int) -> Bytes:
        """An array beside the last one given out."""
        start = self._used[self._end]
        self._used[self._end] += size
        if sum(self._used) > len(self._bytes):
            raise MemoryError("a step needs more memory than was planned for it")
        return self._bytes[len(self._bytes) - start - size if self._end else start :][:size]

    def for_output(self, size: int) -> Bytes:
        """An array at the other end."""
        self._end = 1 - self._end
        return self.for_input(size)
