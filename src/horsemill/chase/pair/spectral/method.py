"""The fast method for two reversible leapers that move at random.

Left alone, the two walks are independent, and their eigenvectors solve the game. Captures change only
the states in which the pieces meet, so the unknowns are a source on each of those, chosen to give it its
proper value, and a constant for each closed class, whose sources must balance.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats, largest
from horsemill.chase.numerics.certify import Guess
from horsemill.chase.numerics.krylov import gmres
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.spectral.blocks import find_blocks
from horsemill.chase.pair.spectral.classes import Classes
from horsemill.chase.pair.spectral.modes import Modes, response
from horsemill.chase.pair.spectral.spectrum import find_spectrum
from horsemill.chase.pair.walk import Walk

_PLAIN_UP_TO = 150
"""On boards this small, blocks and the sketch cost more than they save."""

_SMALL_BLOCK = 1200
_GOOD_ENOUGH = 3e-11
_MOST_PASSES = 6
_MOST_STEPS = 150


class Spectral:
    def __init__(self, white: Walk, black: Walk, classes: Classes, work: Work) -> None:
        self._pairs = pairs = white.pairs
        self._classes = classes
        self._volumes = (white.lone_degree * black.lone_degree).astype(float)
        self._meeting_volume = self._class_sums(np.ones((2, pairs.width)))
        plain = pairs.size <= _PLAIN_UP_TO
        self._modes = _find_modes(white, black, plain, work.part(0.0, 0.8))
        self._sketch = None
        if not plain:
            from horsemill.chase.pair.spectral.sketch import Sketch

            self._sketch = Sketch(white, black, self._modes, work.part(0.8, 1.0))

    def __call__(self, source: Floats, tolerance: float, work: Work) -> Guess:
        """Solve for the length (a source of 1 on every live state) or for White's chance."""
        pairs, classes = self._pairs, self._classes
        per_ply = 0.0 if source[1][pairs.met].any() else 1.0
        wanted = np.outer([0.0, 1.0 - 2 * per_ply], np.ones(pairs.width))
        target = np.append(wanted, -2 * per_ply * classes.volume / self._meeting_volume)
        unknowns, residual = np.zeros_like(target), target
        reduction = 5e-7 if self._sketch else 1e-15
        for attempt in range(_MOST_PASSES):
            unknowns += gmres(self._cheap_equations, residual, reduction, _MOST_STEPS)
            half_ways = self._excite(unknowns, work.part(1 - 0.6**attempt, 1 - 0.6 ** (attempt + 1)))
            residual = target - self._equations(unknowns, self._at_meetings(half_ways))
            if largest(residual) <= _GOOD_ENOUGH * largest(target):
                break
        table = classes.table(np.append(unknowns[wanted.size :], 0.0))
        for modes in self._modes:
            modes.add_to(table, half_ways.pop(0))
            work.tick(1 - 0.07 * len(half_ways))
        table *= classes.table(np.arange(classes.count + 1) < classes.count)
        second_met = wanted[1] + per_ply - residual[pairs.width : wanted.size]
        return Guess(table, second_met)

    def _cheap_equations(self, unknowns: Floats) -> Floats:
        if self._sketch is None:
            return self._equations(unknowns, self._at_meetings(self._excite(unknowns, Work())))
        return self._equations(unknowns, self._sketch.at_meetings(self._weighted_sources(unknowns)))

    def _equations(self, unknowns: Floats, values: Floats) -> Floats:
        """The values at the meetings, given the walks' response there; then the balance of each class."""
        sources, constants = self._split(unknowns)
        values[1] += sources[1]
        values += constants[self._classes.of_meeting[:, self._pairs.anchors]]
        return np.concatenate([values.ravel(), self._class_sums(sources) / self._meeting_volume])

    def _split(self, unknowns: Floats) -> tuple[Floats, Floats]:
        count = 2 * self._pairs.width
        return unknowns[:count].reshape(2, -1), unknowns[count:]

    def _class_sums(self, sources: Floats) -> Floats:
        weighted = sources[:, self._pairs.column_of] * self._volumes
        return np.bincount(self._classes.of_meeting.ravel(), weighted.ravel()).astype(float, copy=False)

    def _weighted_sources(self, unknowns: Floats) -> Floats:
        weighted: Floats = self._split(unknowns)[0] * self._volumes[self._pairs.anchors]
        return weighted

    def _excite(self, unknowns: Floats, work: Work) -> list[Floats]:
        sources = self._weighted_sources(unknowns)
        half_ways = []
        for modes in self._modes:
            half_ways.append(modes.excite(sources))
            work.tick(len(half_ways) / (len(self._modes) + 1))
        return half_ways

    def _at_meetings(self, half_ways: list[Floats]) -> Floats:
        shares = [modes.at_meetings(half) for modes, half in zip(self._modes, half_ways, strict=True)]
        return sum(shares[1:], shares[0])


def _find_modes(white: Walk, black: Walk, plain: bool, work: Work) -> list[Modes]:
    pairs = white.pairs
    blocks = find_blocks(pairs.turns[: 1 if plain else None])
    same = np.array_equal(white.targets, black.targets) and np.array_equal(white.real, black.real)
    walks = [white] if same else [white, black]
    tasks = [(walk, block) for block in reversed(blocks) for walk in walks]
    costs = np.cumsum([len(block.squares) ** 3 for _, block in tasks])
    # Threads inside one small decomposition mostly wait for each other, so each thread takes its own.
    at_once = len(tasks) if len(blocks[-1].squares) <= _SMALL_BLOCK else 1
    spectra = []
    for first in range(0, len(tasks), at_once):
        spectra += white.threads.map(lambda task: find_spectrum(*task), tasks[first : first + at_once])
        work.tick(costs[len(spectra) - 1] / costs[-1])
    return [
        Modes(pairs, block, first, second, response(first, second))
        for block, first, second in zip(
            reversed(blocks), spectra[:: len(walks)], spectra[len(walks) - 1 :: len(walks)], strict=True
        )
    ]
