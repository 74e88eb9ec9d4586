"""All the memory of a search, as one record: a kernel gets it as a bare pointer, with no reference counts."""

import numpy as np

from horsemill.morris.engine.network import NETWORK, PHASES
from horsemill.morris.rules.boards import NINE

POINTS = NINE.points

MAX_PLY = 128
#: Earlier positions of the game that a search can see repeated.
MAX_HISTORY = 256
#: No more than 21 steps close a mill or two, and each then takes one of at most 36 pairs of stones.
MAX_MOVES = 776
TABLE_BITS = 19
_CACHE_LINE = 64

STATE = np.dtype(
    [
        ("networks", NETWORK, (len(PHASES),)),
        ("table", np.int64, (1 << TABLE_BITS, 4)),  # Two entries a bucket, each a key and its data.
        ("moves", np.int64, (MAX_PLY, MAX_MOVES)),
        ("path", np.int64, (MAX_HISTORY + MAX_PLY,)),
        ("merit", np.int64, (2, len(POINTS) + 1, len(POINTS))),
        ("nodes", np.int64),
        ("node_limit", np.int64),  # Another thread stops the search by setting this to 0.
        ("quiet_limit", np.int64),
        ("age", np.int64),
    ]
)


def new_state() -> np.void:
    memory = np.zeros(STATE.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    state: np.void = memory[start : start + STATE.itemsize].view(STATE)[0]
    return state
