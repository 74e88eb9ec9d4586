"""The hash table. An entry is a whole key and one word: move, depth, age, kind of bound, side and score.

A collision can lose an entry but never confuse two. The bars do not fit beside the key, so all but one of
their bits choose the bucket: equal keys in one bucket then have equal bars.
"""

from typing import Any

import numpy as np

from horsemill.morris.engine.evaluation.vectors import prefetch_bucket
from horsemill.morris.engine.moves.keys import FIRST_FREE_BIT, STEP_BITS, STONES
from horsemill.morris.engine.state import TABLE_BITS
from horsemill.morris.jit.primitives import inline, kernel

_LAST_BAR_BIT = FIRST_FREE_BIT << 1
#: From this bit on, a caller may mark a key to keep its entries apart from those of the selective search.
FIRST_MARK = FIRST_FREE_BIT << 2

AT_LEAST, AT_MOST = 1 << 40, 1 << 41
SCORE_SHIFT = 43
_DEPTH_SHIFT = 24
_AGE_SHIFT = 32
_SIDE_SHIFT = 42
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DROPPED_BITS = np.uint64(64 - TABLE_BITS)
assert 2 * STEP_BITS - 1 <= TABLE_BITS


@inline
def _place_of(state: Any, key: int, bars: int) -> tuple[int, int]:
    """The bucket, and the name of the position within it."""
    name = key | state.rules.flying * FIRST_FREE_BIT | (bars & 1) * _LAST_BAR_BIT
    bucket = np.int64(np.uint64(name ^ name >> 29) * _MIXER >> _DROPPED_BITS)
    return int(bucket ^ bars >> 1), name


@inline
def prefetch(state: Any, key: int, bars: int) -> None:
    prefetch_bucket(state, _place_of(state, key, bars)[0])


@kernel
def recall(state: Any, key: int, bars: int) -> int:
    """The word stored for a position, or 0."""
    bucket, name = _place_of(state, key, bars)
    if state.table[bucket, 0] == name:
        return int(state.table[bucket, 1])
    return int(state.table[bucket, 3]) if state.table[bucket, 2] == name else 0


@inline
def depth_of(word: int) -> int:
    return word >> _DEPTH_SHIFT & 255


@inline
def shares_history(state: Any, word: int, ply: int) -> bool:
    """Whether this search stored the word, for the same side: a key alone does not say who is to move."""
    return bool(word >> _AGE_SHIFT & 255 == state.age and word >> _SIDE_SHIFT & 1 == ply & 1)


@inline
def word_of(move: int, depth: int, bound: int, score: int) -> int:
    return move & STONES | depth << _DEPTH_SHIFT | bound | score << SCORE_SHIFT


@inline
def remember(state: Any, key: int, bars: int, ply: int, word: int) -> None:
    """The first entry of a bucket keeps the deepest work of this search, and the second the latest."""
    bucket, name = _place_of(state, key, bars)
    kept = state.table[bucket, 1]
    is_stale = kept >> _AGE_SHIFT & 255 != state.age
    slot = 0 if state.table[bucket, 0] == name or is_stale or depth_of(kept) <= depth_of(word) else 2
    state.table[bucket, slot] = name
    state.table[bucket, slot + 1] = word | state.age << _AGE_SHIFT | (ply & 1) << _SIDE_SHIFT
