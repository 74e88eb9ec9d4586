"""A head start for iterating, where one piece is much quicker than the other.

A rook forgets its square in a few moves, so the errors that iteration is slow to remove depend on the
other piece's square alone. The game averaged over the rider's squares is small, and solved directly.
Among holes, a piece that hunts a target is slow to get through gaps, wherever the target is: the inverse of
its lone walk serves them all.
"""

from __future__ import annotations

import numpy as np

from horsemill.chase.numerics.arrays import Floats
from horsemill.chase.numerics.krylov import Operator
from horsemill.chase.pair.chain import Chain
from horsemill.chase.pair.walk import Walk

_WIDTHS = range(100, 4097)


def coarse_correction(chain: Chain) -> Operator | None:
    """Roughly the inverse of `x - chain.round(x)`, on those slow errors; None where it would not pay."""
    pairs, (first, second) = chain.pairs, chain.movers
    if not (isinstance(first, Walk) and isinstance(second, Walk) and pairs.width in _WIDTHS):
        return None
    first_rides = first.most_moves >= second.most_moves
    rider, other = (first, second) if first_rides else (second, first)
    if rider.most_moves < max(pairs.board.files, pairs.board.ranks):
        return _lone_inverse(chain) if pairs.board.holes and pairs.size in _WIDTHS else None
    live, classes = chain.live[0], pairs.column_of
    # A rider is found on a square in proportion to its moves there.
    visits = (
        rider.lone_degree[:, None] if first_rides else rider.lone_degree[pairs.anchors] * pairs.class_sizes
    )
    weights = live * visits.astype(float)

    def totals(table: Floats) -> Floats:
        if first_rides:
            sums: Floats = np.einsum("ij,ij->j", weights, table)
            return sums
        return np.bincount(classes, np.einsum("ij,ij->i", weights, table)).astype(float)

    mass = totals(live.astype(float)).clip(1.0)
    survival = totals(chain.round(live.astype(float))) / mass
    steps = np.zeros((pairs.width, pairs.width))
    np.add.at(steps, (classes[other.origins], classes[other.ends]), 1.0)
    steps *= (survival * (1 - 1e-9) / steps.sum(axis=1))[:, None]
    gains = np.linalg.solve(np.eye(pairs.width) - steps, steps) / mass

    def correct(residual: Floats) -> Floats:
        slow = gains @ totals(residual)
        corrected: Floats = live * (slow if first_rides else slow[classes, None])
        corrected += residual
        return corrected

    return correct


def _lone_inverse(chain: Chain) -> Operator | None:
    walks = [mover for mover in chain.movers if isinstance(mover, Walk) and mover.can_move.any()]
    if len(walks) != 1:
        return None
    walk, pairs, live = walks[0], chain.pairs, chain.live[0]
    # The target is met about once in as many moves as there are squares.
    system = np.eye(pairs.size) * (1 + 1 / pairs.size)
    system[walk.origins, walk.ends] -= 1 / walk.lone_degree[walk.origins]
    inverse = np.linalg.inv(system)

    def correct(residual: Floats) -> Floats:
        gained = live * residual
        slow = inverse @ gained if walk is chain.movers[0] else pairs.flip(inverse @ pairs.flip(gained))
        return np.where(live, slow, residual)

    return correct
