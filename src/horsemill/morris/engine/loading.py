"""Getting the kernels ready, so that no search spends its time on compiling."""

from collections.abc import Callable

import numpy as np

from horsemill import compiling
from horsemill.morris.engine.alphabeta import search
from horsemill.morris.engine.evaluation.estimate import evaluate
from horsemill.morris.engine.prover import is_forced
from horsemill.morris.engine.state import new_state
from horsemill.morris.engine.table import recall


def ready_state(on_compile: Callable[[], None] | None) -> np.void:
    state = new_state()
    # Key 0 has no stones, so these calls return at once.
    with compiling.on_compile(on_compile):
        evaluate(state, 0)
        recall(state, 0, 0)
        search(state, 0, 0, 0, 0, 0, 0, 0)
        is_forced(state, 0, 0, 0, 0, 0)
    return state
