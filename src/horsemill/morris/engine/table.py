"""The hash table. An entry is a whole key and one word: move, depth, age, kind of bound and score."""

from typing import Any

import numpy as np

from horsemill.morris.engine.state import TABLE_BITS
from horsemill.morris.jit.primitives import inline, kernel
from horsemill.morris.rules.boards import NINE

FULL = NINE.full

AT_LEAST, AT_MOST = 1 << 40, 1 << 41
SCORE_SHIFT = 42
DEPTH_SHIFT = 24
_AGE_SHIFT = 32
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DROPPED_BITS = np.uint64(64 - TABLE_BITS)


@inline
def bucket_of(key: int) -> int:
    return int(np.int64(np.uint64(key ^ key >> 29) * _MIXER >> _DROPPED_BITS))


@kernel
def recall(state: Any, key: int) -> int:
    """The word stored for a key, or 0."""
    bucket = bucket_of(key)
    if state.table[bucket, 0] == key:
        return int(state.table[bucket, 1])
    return int(state.table[bucket, 3]) if state.table[bucket, 2] == key else 0


@inline
def remember(state: Any, key: int, move: int, depth: int, bound: int, score: int) -> None:
    """The first entry of a bucket keeps the deepest work of this search, and the second the latest."""
    bucket = bucket_of(key)
    kept = state.table[bucket, 1]
    is_stale = kept >> _AGE_SHIFT & 255 != state.age
    slot = 0 if state.table[bucket, 0] == key or is_stale or kept >> DEPTH_SHIFT & 255 <= depth else 2
    state.table[bucket, slot] = key
    state.table[bucket, slot + 1] = (
        move & FULL | depth << DEPTH_SHIFT | state.age << _AGE_SHIFT | bound | score << SCORE_SHIFT
    )
