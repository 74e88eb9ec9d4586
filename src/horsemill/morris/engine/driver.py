"""The engine as Python sees it."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from horsemill.errors import InputError, LimitError
from horsemill.morris.engine.budget import Budget
from horsemill.morris.engine.results import END, MAX_DEPTH, SURE_WIN, SearchResult
from horsemill.morris.rules.draws import NO_DRAWS, Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules

if TYPE_CHECKING:
    from horsemill.morris.engine.root import Root

_DEFAULT_SECONDS = 1.0
_SHARE_BEFORE_PROOFS = 0.75
_LEAST_PROOF_NODES = 200_000
_AHEAD = SURE_WIN // 4


class Engine:
    """An alpha-beta searcher for every rule set. It runs one search at a time, and keeps its hash table
    until the rules change.

    `on_compile` is called if the kernels have to be compiled, which happens once after installing.
    `clock` measures the `seconds` of a search.
    """

    def __init__(
        self, on_compile: Callable[[], None] | None = None, *, clock: Callable[[], float] = time.monotonic
    ) -> None:
        from horsemill.morris.engine.loading import ready_state

        self._state = ready_state(on_compile)
        self._rules: Rules | None = None
        self._clock = clock
        self._lock = threading.Lock()

    def clear(self) -> None:
        """Forget earlier searches, so that a search by depth or nodes gives what a new engine would."""
        with self._lock:
            for part in ("table", "merit", "age"):
                self._state[part] = 0

    def evaluate(self, position: Position) -> int:
        """The estimate for the side to move, with no search."""
        with self._lock:
            return self._estimate(position)

    def search(
        self,
        subject: Position | Standing | Game,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        all_moves: bool = False,
        moves: Iterable[Move] | None = None,
        stop: threading.Event | None = None,
    ) -> SearchResult:
        """Search until the first limit is reached or `stop` is set; with none of them, for a second.

        A `Standing` or `Game` brings its draw rules, count and history. `all_moves` scores every move and not
        only the best. `moves` are the only ones tried.
        """
        _check_limits(seconds, nodes, depth)
        if seconds is None and nodes is None and depth is None and stop is None:
            seconds = _DEFAULT_SECONDS
        standing = _standing_of(subject)
        if standing.position.is_over():
            return _finished(standing.position)
        with self._lock:
            budget = Budget(self._state, self._clock, seconds, nodes, stop)
            root = self._root(standing, moves, all_moves)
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
        subject: Position | Standing | Game,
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
        standing = _standing_of(subject)
        if standing.position.is_over():
            return _finished(standing.position)
        with self._lock:
            budget = Budget(self._state, self._clock, seconds, nodes, stop)
            root = self._root(standing, None, all_moves=True)
            budget.spend(lambda: root.prove(plies))
            return root.result()

    def _estimate(self, position: Position) -> int:
        """Also makes the state ready for the position's rules."""
        from horsemill.morris.engine.evaluation.estimate import evaluate
        from horsemill.morris.engine.moves.keys import key_of
        from horsemill.morris.engine.state import set_rules

        if position.rules != self._rules:
            self._rules = None  # in case of an interrupt
            set_rules(self._state, position.rules)
            self._rules = position.rules
        return evaluate(self._state, key_of(position))

    def _root(self, standing: Standing, moves: Iterable[Move] | None, all_moves: bool) -> Root:
        from horsemill.morris.engine.draws import set_draws
        from horsemill.morris.engine.root import Root
        from horsemill.morris.engine.state import begin_search

        position = standing.position
        moves = position.legal_moves() if moves is None else list(dict.fromkeys(map(position.check, moves)))
        if not moves:
            raise InputError("the list of moves to search is empty")
        # The side that is ahead must make progress, so it takes any return for a draw.
        set_draws(self._state, standing, shun_returns=self._estimate(position) > _AHEAD)
        begin_search(self._state)
        root = Root(self._state, standing, moves, all_moves)
        root.glance()
        return root


def _standing_of(subject: Position | Standing | Game) -> Standing:
    if isinstance(subject, Position):
        return Standing(subject, NO_DRAWS)
    return subject.standing() if isinstance(subject, Game) else subject


def _finished(position: Position) -> SearchResult:
    if position.winner() is None:
        return SearchResult("draw", None, 0, (), 0, 0)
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
