"""The table under a limit of quiet plies, as an overlay on the one without: mostly it holds the usual.

`Shelf` reads one entry in plain Python.
"""

from typing import Any

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Bytes
from horsemill.morris.jit.lanes import LANES, splat, where_equal, where_greater
from horsemill.morris.jit.primitives import inline, kernel
from horsemill.morris.tables.format.codes import ABSENT, AS_USUAL, DRAWN, DRAWN_BY_COUNT, WON_IN_ONE


@inline
def _usual(unlimited: Any, usual_loss: int) -> Any:
    decided = where_greater(unlimited, splat(DRAWN), splat(WON_IN_ONE), splat(usual_loss))
    return where_equal(unlimited, ABSENT, unlimited, where_equal(unlimited, DRAWN, unlimited, decided))


@kernel
def make_overlay(counted: Bytes, table: Bytes, usual_loss: int, with_distances: bool) -> None:
    """Turn the unlimited `table` into the overlay that gives `counted`."""
    for line in range(0, len(table), LANES):
        codes, usual = lanes.load(counted, line), _usual(lanes.load(table, line), usual_loss)
        unusual = codes if with_distances else splat(AS_USUAL)
        entries = where_equal(codes, DRAWN, splat(DRAWN_BY_COUNT), unusual)
        entries = where_equal(lanes.subtract(codes, usual), 0, splat(AS_USUAL), entries)
        lanes.store(table, line, where_equal(usual, ABSENT, splat(AS_USUAL), entries))


@kernel
def apply_overlay(overlay: Bytes, table: Bytes, usual_loss: int) -> None:
    """Turn the unlimited `table` into the one under the limit."""
    for line in range(0, len(table), LANES):
        entries, usual = lanes.load(overlay, line), _usual(lanes.load(table, line), usual_loss)
        unusual = where_equal(entries, DRAWN_BY_COUNT, splat(DRAWN), entries)
        lanes.store(table, line, where_equal(entries, AS_USUAL, usual, unusual))
