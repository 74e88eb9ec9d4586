"""A graph without choices, as the system that `numerics` solves and proves."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from horsemill.chase.explicit import sweeps
from horsemill.chase.explicit.graph import CHANCE, Graph
from horsemill.chase.explicit.nodes import ROLLS
from horsemill.chase.numerics.arrays import Array, Floats, Mask, largest
from horsemill.chase.numerics.certify import Guess, exact_grid, round_to
from horsemill.chase.numerics.elimination import Factors, narrow_solver
from horsemill.chase.numerics.equations import ENOUGH, QUICK_ELIMINATION, Aids, Equations
from horsemill.chase.numerics.work import Threads, Work

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_NODES_A_TASK = 1 << 16
_MOST_TO_FACTORISE = 100_000


class GraphSystem:
    def __init__(self, chain: Graph, live: Mask, threads: Threads | None = None) -> None:
        self.chain, self.live, self._threads = chain, live, threads or Threads()
        self.steps_a_ply = max(map(len, chain.plies))
        self.degrees = [(slice(None), chain.degree)]
        self.unknown_count = int(np.count_nonzero(self.first(live)))
        self.patience = 60 + int(8 * min(self.unknown_count, 128**2) ** 0.5)
        self._scale = live / chain.degree
        self._values = np.zeros(chain.size)

    def equations(self, work: Work, enough: float = ENOUGH) -> Equations:
        direct = self._work_back if self._has_no_cycle else None
        spare = self._factorise if QUICK_ELIMINATION < self.unknown_count <= _MOST_TO_FACTORISE else None
        return Equations(self, self.live & self.chain.states, work, enough, Aids(direct, spare=spare))

    def first(self, table: Array) -> Array:
        return table[self.chain.starts]

    def round(self, values: Floats) -> Floats:
        self._values[self.chain.starts] = values
        return self._sweep(self._values, None)

    def round_source(self, source: Floats) -> Floats:
        values = source.copy()
        values[self.chain.starts] = 0.0
        return self._sweep(values, source)

    def completed(self, first: Floats, source: Floats) -> Floats:
        values = source.astype(float)
        values[self.chain.starts] = first
        self._sweep(values, source)
        return values

    def subtract(self, guess: Guess, source: Array, scaled: Floats) -> Floats | None:
        term, degree = self.completed(guess.first, source), self.chain.degree
        grid = exact_grid([largest(term)], degree.max())
        if grid is None:
            return None
        round_to(grid, term, term)
        change = self._totals(term, slice(0, len(term)))
        change *= self.live
        change -= degree * term
        scaled += change
        return term

    def eliminator(self, work: Work) -> Callable[[Floats], Floats]:
        live, (steps, leaving) = self.first(self.live), self._round_matrix()
        factors = Factors(steps[live][:, live].toarray(), (leaving + steps @ ~live)[live], work)

        def solve(source: Floats) -> Floats:
            values = np.where(live, 0.0, source)
            values[live] = factors.solve((source + self.round(values))[live])
            return values

        return solve

    @cached_property
    def _factors(self) -> Callable[[Floats], Floats] | None:
        return narrow_solver(self._round_matrix()[0])

    def _factorise(self, source: Floats, tolerance: float, work: Work) -> Guess:
        gained = self.round_source(source.astype(float))
        return Guess(self._factors(gained) if self._factors else gained * np.nan)

    @cached_property
    def _has_no_cycle(self) -> bool:
        return bool(self.chain.reaching(~self.live, CHANCE).all())

    def _work_back(self, source: Floats, tolerance: float, work: Work) -> Guess:
        """Without cycles, each round makes the values final one round further from the end."""
        gained = self.round_source(source.astype(float))
        values, rounds = gained, 0
        while not np.array_equal(values, values := gained + self.round(values)):
            work.tick_open_ended(rounds := rounds + 1, 20)
        return Guess(values)

    def _sweep(self, values: Floats, source: Floats | None) -> Floats:
        """Fill in the later layers from the first, and return what they make of the first."""
        for layer in reversed(self.chain.layers):
            means = self._totals(values, layer)
            means *= self._scale[layer]
            if source is not None:
                means += source[layer]
            if layer is not self.chain.starts:
                values[layer] = means
        return means

    def _totals(self, values: Floats, layer: slice) -> Floats:
        out = np.empty(layer.stop - layer.start)

        def fill(first: int) -> None:
            sweeps.totals(self.chain.nodes, values, layer.start + first, out[first : first + _NODES_A_TASK])

        self._threads.map(fill, range(0, len(out), _NODES_A_TASK))
        return out

    def _round_matrix(self) -> tuple[csr_array, Floats]:
        """The chance of each first state after a round, and that of stopping on the way."""
        steps, ends = passage(self.chain, self.chain.layers, self.chain.starts, self.live)
        return steps, ends.sum(axis=1)


def passage(chain: Graph, layers: list[slice], onto: slice, live: Mask) -> tuple[csr_array, Floats]:
    """From the first of some layers through the rest: the chance of each node of the layer after them.

    Also [node, 3]: the chances of ending in White's win, in Black's, and in another node that is not live.
    """
    from scipy.sparse import csr_array

    nodes, steps, ends = chain.nodes, None, np.zeros((onto.stop - onto.start, 3))
    for layer in reversed(layers):
        count, size = nodes.fanout[layer] * live[layer], layer.stop - layer.start
        rows = np.repeat(np.arange(size, dtype=np.int32), count)
        places = np.arange(len(rows)) - (np.cumsum(count) - count)[rows]
        targets, kinds = nodes.targets[nodes.first[layer][rows] + places], nodes.kind[layer][rows]
        chances = 1 / chain.degree[layer][rows]
        weighted = kinds >= ROLLS
        chances[weighted] *= nodes.weights[kinds[weighted], places[weighted]]
        on = targets >= onto.start
        columns = (targets[on] - onto.start).astype(np.int32)
        step = csr_array((chances[on], (rows[on], columns)), shape=(size, len(ends)))
        steps, ends = step if steps is None else step @ steps, step @ ends
        np.add.at(ends, (rows[~on], targets[~on]), chances[~on])
        ends[:, 2] += ~live[layer]
        onto = layer
    return steps, ends
