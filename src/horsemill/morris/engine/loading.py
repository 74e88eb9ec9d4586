"""Getting the kernels ready, so that no search spends its time on compiling."""

from collections.abc import Callable
from typing import Any

from numba.core.event import Listener, install_listener

from horsemill.morris.engine.alphabeta import search
from horsemill.morris.engine.evaluation import evaluate
from horsemill.morris.engine.network import fitted_networks
from horsemill.morris.engine.prover import is_forced
from horsemill.morris.engine.state import new_state
from horsemill.morris.engine.table import recall


class _FirstCompile(Listener):  # type: ignore[misc]
    def __init__(self, notify: Callable[[], None] | None) -> None:
        self._notify = notify

    def on_start(self, _event: Any) -> None:
        notify, self._notify = self._notify, None
        if notify:
            notify()

    def on_end(self, _event: Any) -> None:
        pass


def ready_state(on_compile: Callable[[], None] | None) -> Any:
    state = new_state()
    state["networks"] = fitted_networks()
    # Key 0 has no stones, so these calls return at once.
    with install_listener("numba:compile", _FirstCompile(on_compile)):
        evaluate(state, 0)
        recall(state, 0)
        search(state, 0, 0, 0, 0, 0, 0)
        is_forced(state, 0, 0, 0)
    return state
