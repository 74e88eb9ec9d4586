"""The expected length and the chances of one chain, by the first method that can prove them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from horsemill.chase.numerics import krylov
from horsemill.chase.numerics.arrays import ROUNDOFF, Floats, Mask, largest
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.certify import SAFETY, Estimate, Guess, Method, refinements
from horsemill.chase.pair.chain import Chain
from horsemill.chase.pair.limits import can_eliminate
from horsemill.errors import SolverError

if TYPE_CHECKING:
    from horsemill.chase.pair.elimination import Elimination

ENOUGH = 1e-10
PROMISED = 1e-9
USELESS = 1e-3
"""A bound no better than this does not count as an answer."""

QUICK_ELIMINATION = 1300
_SMALL_TABLE = 50_000


class Proven(NamedTuple):
    """Values that are each within `absolute + relative * |value|` of the truth."""

    values: Floats
    absolute: float
    relative: float

    @property
    def error(self) -> float:
        return (self.absolute + self.relative * largest(self.values)) * SAFETY


class KnownLength(NamedTuple):
    """The expected plies until a chain leaves some live states."""

    live: Mask
    plies: Proven

    def sides_swapped(self) -> KnownLength:
        return KnownLength(self.live[::-1], self.plies._replace(values=self.plies.values[::-1]))


def uncertified() -> SolverError:
    return SolverError(
        "no method could certify an answer: this game is too badly conditioned for its size "
        "(pieces that drift apart can take astronomically long to meet); try a smaller board"
    )


class Equations:
    """Proves that the chain surely leaves its live states, and how soon; raises SolverError if it cannot."""

    def __init__(
        self,
        chain: Chain,
        work: Work,
        enough: float = ENOUGH,
        direct: Method | None = None,
        known: KnownLength | None = None,
    ) -> None:
        self.chain, self._enough, self._direct = chain, enough, direct
        self._failed: set[Method] = set()
        self._elimination: Elimination | None = None
        if known is not None and (known.live == chain.live).all():
            self.plies = known.plies
        else:
            self.plies = self._solve(chain.live, _prove_plies, _relative_error, 1.0, work)
        self._longest = max(1.0, largest(self.plies.values) + self.plies.error) * SAFETY

    def chance(self, goal: Mask, work: Work) -> Proven:
        """The chance that the first state that is not live lies in the goal."""
        return self._solve(goal, self._prove, lambda proven: proven.error, self._longest, work)

    def gains(self, source: Floats, work: Work) -> Proven:
        """The expected sum of the source over the states of a game."""
        return self._solve(source, self._prove, _relative_error, 1.0, work)

    def _prove(self, estimate: Estimate) -> Proven:
        return Proven(
            estimate.values, (estimate.per_ply * self._longest + estimate.once) * SAFETY, estimate.relative
        )

    def _solve(
        self,
        source: Floats | Mask,
        prove: Callable[[Estimate], Proven],
        badness: Callable[[Proven], float],
        growth: float,
        work: Work,
    ) -> Proven:
        best, least = None, USELESS
        tolerance = self._enough / growth / 400
        for method in self._methods(source.dtype == bool):
            estimates = refinements(self.chain, source, method, tolerance, work)
            for estimate in islice(estimates, 1 if method is self._direct else None):
                proven = prove(estimate)
                if (error := badness(proven)) < least:
                    best, least = proven, error
                if error <= self._enough or (method is self._direct and self._cannot_better(estimate, error)):
                    return proven
            if best is not None and least <= PROMISED:
                return best
            self._failed.add(method)
        if best is None:
            raise uncertified()
        return best

    def _cannot_better(self, estimate: Estimate, error: float) -> bool:
        """Whether the direct method has done all that rounding allows, where iterating would be slow."""
        at_rounding = estimate.per_ply <= 2**13 * ROUNDOFF * max(1.0, largest(estimate.values))
        large = self.chain.live[0].size > _SMALL_TABLE
        return error <= PROMISED or (large and at_rounding and error < USELESS)

    def _methods(self, plain_source: bool) -> Iterator[Method]:
        """From the fastest to the surest. The last is always tried; others not once they have failed."""

        def ladder() -> Iterator[Method]:
            if self._direct and plain_source:
                yield self._direct
            yield self._bicgstab
            if self._unknowns > QUICK_ELIMINATION:
                yield self._gmres
            if can_eliminate(self._unknowns):
                yield self._eliminate

        fresh = False
        for method in ladder():
            if method not in self._failed:
                fresh = True
                yield method
        if not fresh:
            yield method

    @cached_property
    def _unknowns(self) -> int:
        return len(self.chain.unknowns(0))

    def _bicgstab(self, source: Floats, tolerance: float, work: Work) -> Guess:
        board = self.chain.pairs.board
        patience = 60 + 4 * (board.files + board.ranks) + 8 * len(board.holes)
        return Guess(krylov.bicgstab(self.chain.round, self._gain(source), tolerance, patience, work))

    def _gmres(self, source: Floats, tolerance: float, work: Work) -> Guess:
        work = work.part(0.0, 1.0, "trying a slower solver")
        return Guess(krylov.swept_gmres(self.chain.round, self._gain(source), tolerance, work))

    def _eliminate(self, source: Floats, tolerance: float, work: Work) -> Guess:
        from horsemill.chase.pair.elimination import Elimination

        if self._elimination is None:
            self._elimination = Elimination(self.chain, work.part(0.0, 1.0, "eliminating states"))
        return Guess(self._elimination.solve(self._gain(source)))

    def _gain(self, source: Floats) -> Floats:
        return self.chain.round_source(source.astype(float, copy=False))


def _prove_plies(estimate: Estimate) -> Proven:
    """Here the length is the unknown itself: error <= per_ply * (value + error) + the rest."""
    if not estimate.per_ply < 0.5:
        return Proven(estimate.values, math.inf, math.inf)
    growth = SAFETY / (1 - estimate.per_ply)
    return Proven(estimate.values, estimate.once * growth, (estimate.per_ply + estimate.relative) * growth)


def _relative_error(proven: Proven) -> float:
    return proven.relative + proven.absolute / max(1.0, largest(proven.values))
