"""Taking the exits off the count of the positions that they lose at this level."""

from horsemill.morris.jit import lanes
from horsemill.morris.jit.arrays import Longs
from horsemill.morris.jit.bits import claim
from horsemill.morris.jit.lanes import LANES
from horsemill.morris.jit.primitives import at, inline, kernel, put, trailing_zeros
from horsemill.morris.tables.build.retrograde.frontier import CLAIM_LINES
from horsemill.morris.tables.build.retrograde.states import NEVER, Side, loss_above


@inline
def _release_line(side: Side, level: int, line: int) -> None:
    states = lanes.load(side.states, line * LANES)
    fewer = lanes.where_equal(states, 255, lanes.splat(level), lanes.add(states, lanes.splat(1)))
    fewer = lanes.where_greater(states, lanes.splat(side.least_count - 1), fewer, states)
    states = lanes.where_equal(lanes.load(side.deferred, line * LANES), level, fewer, states)
    lanes.store(side.states, line * LANES, states)
    put(side.soonest, line, min(at(side.soonest, line), level if lanes.equal_bits(states, level) else NEVER))
    put(side.waiting, line, loss_above(side.deferred, line, level))


@kernel
def release(side: Side, level: int, counter: Longs) -> None:
    lines = len(side.states) // LANES
    while True:
        first = claim(counter, CLAIM_LINES)
        if first >= lines:
            break
        for start in range(first, min(first + CLAIM_LINES, lines), LANES):
            bits = lanes.equal_bits(lanes.load(side.waiting, start), level)
            while bits:
                _release_line(side, level, start + trailing_zeros(bits))
                bits &= bits - 1
