"""Telling when kernels have to be compiled, which is a long silence otherwise."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from numba.core import event


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell_once = cache(tell)

    def on_start(self, _: object) -> None:
        self._tell_once()

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def on_compile(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` when the first kernel turns out not to be in the cache on disk."""
    with event.install_listener("numba:compile", _Listener(tell)):
        yield
