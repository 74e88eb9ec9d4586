"""The engine as Python sees it."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from horsemill.errors import InputError, LimitError
from horsemill.morris.engine.budget import Budget
from horsemill.morris.engine.history import History
from horsemill.morris.engine.keys import key_of
from horsemill.morris.engine.results import END, MAX_DEPTH, SURE_WIN, SearchResult
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position

if TYPE_CHECKING:
    from horsemill.morris.engine.root import Root
    from horsemill.morris.rules.game import Game

_DEFAULT_SECONDS = 1.0
_SHARE_BEFORE_PROOFS = 0.75
_LEAST_PROOF_NODES = 200_000
_AHEAD = SURE_WIN // 4


class Engine:
    """An alpha-beta searcher. It keeps its hash table between searches, and runs one search at a time.

    `on_compile` is called if the kernels have to be compiled, which happens once after installing.
    `clock` measures the `seconds` of a search.
    """

    def __init__(
        self, on_compile: Callable[[], None] | None = None, *, clock: Callable[[], float] = time.monotonic
    ) -> None:
        from horsemill.morris.engine.loading import ready_state

        self._state = ready_state(on_compile)
        self._clock = clock
        self._lock = threading.Lock()

    def clear(self) -> None:
        """Forget earlier searches, so that a search by depth or nodes gives what a new engine would."""
        with self._lock:
            for part in ("table", "merit", "age"):
                self._state[part] = 0

    def evaluate(self, position: Position) -> int:
        """The estimate for the side to move, with no search."""
        from horsemill.morris.engine.evaluation import evaluate

        return evaluate(self._state, key_of(position))

    def search(
        self,
        subject: Position | Game,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        all_moves: bool = False,
        moves: Iterable[Move] | None = None,
        stop: threading.Event | None = None,
    ) -> SearchResult:
        """Search until the first limit is reached or `stop` is set; with none of them, for a second.

        A `Game` brings its history and draw rules, which steer the choice of move. `all_moves` scores every
        move and not only the best. `moves` are the only ones tried.
        """
        _check_limits(seconds, nodes, depth)
        if seconds is None and nodes is None and depth is None and stop is None:
            seconds = _DEFAULT_SECONDS
        history = History.of(subject)
        if history.position.is_over():
            return _finished(history.position)
        with self._lock:
            budget = Budget(self._state, self._clock, seconds, nodes, stop)
            root = self._root(history, moves, all_moves)
            last_depth = depth or MAX_DEPTH
            budget.spend(lambda: root.deepen(last_depth), _SHARE_BEFORE_PROOFS)
            if seconds is None and nodes is None:
                # An exhaustive proof can cost far more than a selective search of the same depth.
                budget.nodes = 2 * int(self._state["nodes"]) + _LEAST_PROOF_NODES

            def finish() -> None:
                root.settle_distances()
                root.deepen(last_depth)
                root.settle_distances()

            budget.spend(finish)
            return root.result()

    def prove(
        self,
        position: Position,
        plies: int,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> SearchResult:
        """Find every move that wins or loses by force within `plies`, each with its exact distance.

        A move with no value has no forced end within the result's `depth`, which a limit may cut short.
        """
        _check_limits(seconds, nodes, plies)
        if position.is_over():
            return _finished(position)
        with self._lock:
            budget = Budget(self._state, self._clock, seconds, nodes, stop)
            root = self._root(History.of(position), None, all_moves=True)
            budget.spend(lambda: root.prove(plies))
            return root.result()

    def _root(self, history: History, moves: Iterable[Move] | None, all_moves: bool) -> Root:
        from horsemill.morris.engine.root import Candidate, Root

        position = history.position
        drawing = history.drawing_positions()
        # The side that is ahead must make progress, so it takes any return for a draw.
        self._begin(history, set(history.recent) if self.evaluate(position) > _AHEAD else drawing)
        candidates = []
        for move in position.legal_moves() if moves is None else dict.fromkeys(map(position.check, moves)):
            after = position.play(move)
            quiet = history.quiet_after(move)
            draws = after in drawing or (quiet >= history.quiet_limit and not after.is_over())
            candidates.append(Candidate(move, key_of(after), quiet, draws))
        if not candidates:
            raise InputError("the list of moves to search is empty")
        root = Root(self._state, position, candidates, all_moves)
        root.glance()
        return root

    def _begin(self, history: History, shunned: set[Position]) -> None:
        from horsemill.morris.engine.state import MAX_HISTORY

        state = self._state
        past = [
            key_of(position) if position in shunned else 0 for position in history.recent[-MAX_HISTORY:-1]
        ]
        state["path"][:MAX_HISTORY] = [0] * (MAX_HISTORY - len(past)) + past
        state["path"][MAX_HISTORY] = key_of(history.position)
        state["quiet_limit"] = history.quiet_limit
        state["age"] = (state["age"] + 1) % 256
        state["nodes"] = 0


def _finished(position: Position) -> SearchResult:
    if position.winner() == position.turn:
        return SearchResult("win", 0, END, (), 0, 0)
    return SearchResult("loss", 0, -END, (), 0, 0)


def _check_limits(seconds: float | None, nodes: int | None, depth: int | None) -> None:
    if seconds is not None and (math.isnan(seconds) or seconds < 0):
        raise InputError(f"a search cannot last {seconds} seconds")
    if nodes is not None and nodes < 0:
        raise InputError(f"a search cannot visit {nodes} nodes")
    if depth is not None and not 1 <= depth <= MAX_DEPTH:
        raise LimitError(f"the depth of a search must be from 1 to {MAX_DEPTH} plies, not {depth}")
