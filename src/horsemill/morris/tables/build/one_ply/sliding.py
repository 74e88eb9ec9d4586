"""Undoing slides for 64 rows at once. Two free points are neighbours in some of the lanes only."""

from typing import Any, NamedTuple

import numpy as np

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes, Ints, empty_bytes
from horsemill.morris.jit.bits import extract
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.format.geometry import (
    Geometry,
)
from horsemill.morris.tables.format.layout import (
    Classes,
    rank,
)
from horsemill.morris.tables.format.rings import (
    FULL,
    POINT_COUNT,
)

NO_OFFER = 255


class Neighbours(NamedTuple):
    """Each array has a row for each group of lanes. Points are numbered among a lane's free ones."""

    somewhere: Ints  # for each point, its neighbours in any lane
    apart: Bytes  # for each pair of points, a vector: 0 where they are neighbours, else NO_OFFER


@kernel
def _join(geometry: Geometry, sets: Ints, neighbours: Neighbours) -> None:
    for member in range(len(sets)):
        somewhere, apart = neighbours.somewhere[member // LANES], neighbours.apart[member // LANES]
        for edge in range(geometry.edge_count):
            if at(geometry.edges, edge) & at(sets, member) == 0:
                ends = extract(at(geometry.edges, edge), FULL ^ at(sets, member))
                one, another = trailing_zeros(ends), trailing_zeros(ends & ends - 1)
                for target, origin in ((one, another), (another, one)):
                    put(somewhere, target, at(somewhere, target) | 1 << origin)
                    put(apart, (target * POINT_COUNT + origin) * LANES + member % LANES, 0)


def neighbours_in(geometry: Geometry, sets: Ints) -> Neighbours:
    """For the rows with these sets of stones."""
    groups, size = -(-len(sets) // LANES), POINT_COUNT**2 * LANES
    neighbours = Neighbours(
        np.zeros((groups, POINT_COUNT), np.int32), empty_bytes(groups * size, NO_OFFER).reshape(groups, size)
    )
    _join(geometry, sets, neighbours)
    return neighbours


@inline
def offer_to_origins(
    movers: Classes, neighbours: Neighbours, group: int, moved: int, target: int, offered: Any, best: Bytes
) -> None:
    """Offer a column to those from which a slide to the target leads to it."""
    origins, apart = at(neighbours.somewhere, group * POINT_COUNT + target) & ~moved, neighbours.apart[group]
    while origins:
        origin, origins = trailing_zeros(origins), origins & origins - 1
        allowed = lanes.maximum(offered, lanes.load(apart, (target * POINT_COUNT + origin) * LANES))
        before = rank(movers, moved ^ 1 << target ^ 1 << origin) * LANES
        lanes.store(best, before, lanes.minimum(lanes.load(best, before), allowed))
