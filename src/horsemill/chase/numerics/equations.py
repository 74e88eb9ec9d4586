"""The expected length and the chances of one chain, by the first method that can prove them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from horsemill.chase.numerics import krylov
from horsemill.chase.numerics.arrays import ROUNDOFF, Array, Floats, Mask, largest
from horsemill.chase.numerics.certify import SAFETY, Estimate, Guess, Method, System, refinements
from horsemill.chase.numerics.elimination import can_eliminate
from horsemill.chase.numerics.work import Work
from horsemill.errors import SolverError

ENOUGH = 1e-10
PROMISED = 1e-9
USELESS = 1e-3
"""A bound no better than this does not count as an answer."""

QUICK_ELIMINATION = 1300
_SMALL_TABLE = 50_000
_SHORT_PATIENCE = 30


class Proven(NamedTuple):
    """Values that are each within `absolute + relative * |value|` of the truth."""

    values: Floats
    absolute: float
    relative: float

    @property
    def error(self) -> float:
        return (self.absolute + self.relative * largest(self.values)) * SAFETY

    @property
    def margin(self) -> float:
        """A value that looks larger than another by more than this is larger."""
        return 2 * self.error + 4 * ROUNDOFF * largest(self.values)


class Aids(NamedTuple):
    """What a solver knows about its own chain, beyond the methods that serve any."""

    direct: Method | None = None
    """Tried first, for a source of whole numbers."""
    rough_inverse: krylov.Operator | None = None
    """Of `x - round(x)`, to speed up iteration."""
    spare: Method | None = None
    """Tried if plain iteration fails."""


_NO_AIDS = Aids()


class UncertifiedError(SolverError):
    pass


def uncertified() -> UncertifiedError:
    return UncertifiedError(
        "no method could certify an answer: this game is too badly conditioned for its size "
        "(pieces that drift apart can take astronomically long to meet); try a smaller board"
    )


class Equations:
    """Proves that the chain surely leaves its live states, and how soon; raises SolverError if it cannot.

    `plies` are the live states in which a ply starts. `known` gives their expected count, if that is proven.
    """

    def __init__(
        self,
        system: System,
        plies: Mask,
        work: Work,
        enough: float = ENOUGH,
        aids: Aids = _NO_AIDS,
        known: Proven | None = None,
    ) -> None:
        self.system, self._enough = system, enough
        self._direct, self._rough_inverse, self._spare = aids
        self._failed: set[Method] = set()
        self._elimination: Callable[[Floats], Floats] | None = None
        self._unknowns = system.unknown_count
        self.plies = known or self._solve(plies, _prove_plies, _relative_error, 1.0, work)
        self._longest = max(1.0, largest(self.plies.values) + self.plies.error) * SAFETY

    def chance(self, goal: Array, work: Work) -> Proven:
        """The chance that the first state that is not live lies in the goal; a goal of -1 counts against."""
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
        if not source.any():
            return Proven(np.zeros(source.shape), 0.0, 0.0)
        best, least = None, USELESS
        tolerance = self._enough / growth / 400
        for method in self._methods(source.dtype.kind != "f"):
            estimates = refinements(self.system, source, method, tolerance, work)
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
        large = self.system.first(self.system.live).size > _SMALL_TABLE
        return error <= PROMISED or (large and at_rounding and error < USELESS)

    def _methods(self, plain_source: bool) -> Iterator[Method]:
        """From the fastest to the surest. The last is always tried; others not once they have failed."""

        def ladder() -> Iterator[Method]:
            if self._direct and plain_source:
                yield self._direct
            if self._rough_inverse:
                yield self._preconditioned
            yield self._bicgstab
            if self._spare:
                yield self._spare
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

    def _bicgstab(self, source: Floats, tolerance: float, work: Work) -> Guess:
        patience = self.system.patience
        return Guess(krylov.bicgstab(self.system.round, self._gain(source), tolerance, patience, work))

    def _preconditioned(self, source: Floats, tolerance: float, work: Work) -> Guess:
        inverse = self._rough_inverse
        assert inverse is not None

        def step(values: Floats) -> Floats:
            corrected = inverse(values)
            image = self.system.round(corrected)
            image -= corrected
            image += values
            return image

        return Guess(inverse(krylov.bicgstab(step, self._gain(source), tolerance, _SHORT_PATIENCE, work)))

    def _gmres(self, source: Floats, tolerance: float, work: Work) -> Guess:
        work = work.part(0.0, 1.0, "trying a slower solver")
        return Guess(krylov.swept_gmres(self.system.round, self._gain(source), tolerance, work))

    def _eliminate(self, source: Floats, tolerance: float, work: Work) -> Guess:
        if self._elimination is None:
            self._elimination = self.system.eliminator(work.part(0.0, 1.0, "eliminating states"))
        return Guess(self._elimination(self._gain(source)))

    def _gain(self, source: Floats) -> Floats:
        return self.system.round_source(source.astype(float, copy=False))


def _prove_plies(estimate: Estimate) -> Proven:
    """Here the length is the unknown itself: error <= per_ply * (value + error) + the rest."""
    if not estimate.per_ply < 0.5:
        return Proven(estimate.values, math.inf, math.inf)
    growth = SAFETY / (1 - estimate.per_ply)
    return Proven(estimate.values, estimate.once * growth, (estimate.per_ply + estimate.relative) * growth)


def _relative_error(proven: Proven) -> float:
    return proven.relative + proven.absolute / max(1.0, largest(proven.values))


def lengths_by_goal(
    system: System, plies: Mask, goals: Sequence[Mask], work: Work
) -> list[tuple[Floats, Floats]]:
    """For each goal and first state: its chance, and the expected plies counting only games that reach it."""
    total = _solver(system, plies, work.part(0.0, 0.2))
    tables = []
    for done, goal in enumerate(goals):
        part = work.part(0.2 + 0.8 * done / len(goals), 0.2 + 0.8 * (done + 1) / len(goals))
        chance = total(goal.astype(float), part.part(0.0, 0.5))
        # Each ply adds one to the length of the games that go on to reach the goal.
        tables.append((system.first(chance), system.first(total(chance * plies, part.part(0.5, 1.0)))))
    return tables


def _solver(system: System, plies: Mask, work: Work) -> Callable[[Floats, Work], Floats]:
    """Elimination keeps even tiny chances accurate, so it comes first where it is quick."""
    if system.unknown_count > QUICK_ELIMINATION:
        try:
            equations = Equations(system, plies, work)
            return lambda source, part: equations.gains(source, part).values
        except SolverError:
            if not can_eliminate(system.unknown_count):
                raise
    eliminate = system.eliminator(work)
    return lambda source, _: system.completed(eliminate(system.round_source(source)), source)
