"""Limits on a search, and the watch that enforces them while a kernel runs."""

import contextlib
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

UNLIMITED = sys.maxsize
_POLL_SECONDS = 0.01
_BRIEF_NODES = 1_000_000  # Over too soon for anyone to wait on Ctrl-C.


class OutOfBudget(Exception):
    """The node limit was reached, or the search was stopped."""


@dataclass(slots=True)
class Budget:
    state: Any
    clock: Callable[[], float]
    seconds: float | None
    nodes: int | None
    stop: threading.Event | None
    _started: float = field(init=False)

    def __post_init__(self) -> None:
        self._started = self.clock()

    def spend(self, work: Callable[[], None], share: float = 1.0) -> None:
        """Run `work` until it is done, or until that share of the whole budget is gone."""
        self.state["node_limit"] = (
            UNLIMITED if self.nodes is None else min(int(self.nodes * share), UNLIMITED)
        )
        with contextlib.suppress(OutOfBudget):
            if self.seconds is None and self.stop is None and self.state["node_limit"] <= _BRIEF_NODES:
                work()
            elif self._pause(share) > 0:
                self._watch(work, share)

    def _watch(self, work: Callable[[], None], share: float) -> None:
        # A kernel can neither read a clock nor take a signal, so it works in a thread and this one waits.
        with ThreadPoolExecutor(1, "search") as pool:
            try:
                running = pool.submit(work)
                while not running.done() and (pause := self._pause(share)) > 0:
                    wait([running], pause)
            finally:
                self.state["node_limit"] = 0
        running.result()

    def _pause(self, share: float) -> float:
        """How long the work may run before the next look at it."""
        if self.stop is not None and self.stop.is_set():
            return 0.0
        if self.seconds is None:
            return _POLL_SECONDS
        return min(_POLL_SECONDS, self._started + self.seconds * share - self.clock())
