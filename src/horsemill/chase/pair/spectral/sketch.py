"""A cheap copy of the response at the meetings, good to about six digits.

The response 1 / (1 - x), x a product of eigenvalues, is split as in Ewald summation. A polynomial
matches it wherever |x| <= 0.51, and is a weighted sum of the chances that walks from one square meet
again within a few rounds. What is left over needs only the slow eigenvectors, a tenth or so of each walk's.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats
from horsemill.chase.numerics.work import Work
from horsemill.chase.pair.spectral.modes import Modes, response
from horsemill.chase.pair.spectral.spectrum import Spectrum
from horsemill.chase.pair.walk import Walk

_SLOW = 0.51
_ROUNDS = 10
_STRIP_ENTRIES = 1 << 16


class Sketch:
    def __init__(self, white: Walk, black: Walk, modes: list[Modes], work: Work) -> None:
        self._pairs, self._walks = white.pairs, (white, black)
        self._series = _series()
        self._slow = [self._slow_part(part) for part in modes]
        width = self._pairs.width
        self._near = np.empty((2, width, 2, width), dtype=np.float32)
        strip = max(64, _STRIP_ENTRIES // self._pairs.size)
        for first in range(0, width, strip):
            self._add_near(slice(first, first + strip))
            work.tick((first + strip) / width)

    def at_meetings(self, sources: Floats) -> Floats:
        """As the sum of `Modes.at_meetings` over the blocks."""
        single = sources.astype(np.float32)
        near = single.ravel() @ self._near.reshape(single.size, single.size)
        values: Floats = near.reshape(sources.shape).astype(float)
        for part in self._slow:
            values += part.at_meetings(part.excite(single))
        return values

    def _slow_part(self, modes: Modes) -> Modes:
        white, black = (_slow_vectors(spectrum) for spectrum in (modes.white, modes.black))
        gains = response(white, black) - np.polyval(self._series[::-1], np.outer(black.values, white.values))
        white, black = (Spectrum(part.values.astype(np.float32), part.vectors) for part in (white, black))
        return Modes(self._pairs, modes.block, white, black, gains.astype(np.float32))

    def _add_near(self, strip: slice) -> None:
        """Fill in [side of the source, its anchor, side of the meeting, its anchor] for some meetings."""
        pairs = self._pairs
        anchors = pairs.anchors[strip]
        shares = [(1 / walk.degree).astype(np.float32) for walk in self._walks]
        white = black = (pairs.squares[:, None] == anchors).astype(np.float32)
        sums = np.zeros((2, 2, *white.shape), dtype=np.float32)
        scratch = np.empty_like(white)
        for coefficient in self._series.astype(np.float32):
            later = [walk.matrix.times(now) for walk, now in zip(self._walks, (white, black), strict=True)]
            for moved, share in zip(later, shares, strict=True):
                moved *= share
            for source, white_chances in enumerate((white, later[0])):
                weighted = white_chances * coefficient
                for meeting, black_chances in enumerate((black, later[1])):
                    sums[source, meeting] += np.multiply(weighted, black_chances, out=scratch)
            white, black = later
        # The walks were followed towards each meeting. Reversibility turns them round.
        volumes = self._walks[0].lone_degree[anchors] * self._walks[1].lone_degree[anchors]
        by_anchor = sum(sums.take(turn[pairs.anchors], axis=2) for turn in pairs.turns)
        repeats = len(pairs.turns) / pairs.class_sizes
        self._near[..., strip] = (by_anchor / np.outer(repeats, volumes).astype(np.float32)).transpose(
            0, 2, 1, 3
        )


def _slow_vectors(spectrum: Spectrum) -> Spectrum:
    slow = np.abs(spectrum.values) > _SLOW
    return Spectrum(spectrum.values[slow], np.ascontiguousarray(spectrum.vectors[:, slow], dtype=np.float32))


def _series() -> Floats:
    """The coefficients of (1 - T(x / slow) / T(1 / slow)) / (1 - x), for a Chebyshev polynomial T."""
    lower, upper = np.eye(2, _ROUNDS + 1)
    upper = upper / _SLOW
    for _ in range(_ROUNDS - 1):
        lower, upper = upper, 2 / _SLOW * np.append(0.0, upper[:-1]) - lower
    coefficients: Floats = 1 - np.cumsum(upper / upper.sum())[:-1]
    return coefficients
