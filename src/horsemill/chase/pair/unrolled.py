"""A side's moves written out as a sparse matrix, for following a game ply by ply."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csr_array, vstack

from horsemill.chase.chain import Chain
from horsemill.chase.model.game import SIDES, Game, Side
from horsemill.chase.numerics.arrays import Floats, Indices
from horsemill.chase.numerics.work import Threads
from horsemill.chase.pair.choices import Policy
from horsemill.chase.pair.limits import check_unrolling
from horsemill.chase.pair.pairs import Pairs
from horsemill.chase.pair.walk import Walk

_MOVES_AT_ONCE = 1 << 21


def unroll(
    game: Game, pairs: Pairs, policies: Mapping[Side, Policy], starts: Indices, weights: Indices
) -> Chain:
    """The states are the entries of a flattened table."""
    check_unrolling(game, pairs)
    moves, wins = [], []
    for place, side in enumerate(SIDES):
        matrix, captures = _ply(pairs, policies.get(side) or Walk(game, side, pairs, Threads()))
        moves.append(matrix)
        wins.append(np.outer(captures, np.eye(2)[place]))
    start = np.bincount(starts.ravel(), weights.ravel(), pairs.size * pairs.width) / weights.sum()
    return Chain(tuple(moves), tuple(wins), start)


def _ply(pairs: Pairs, mover: Walk | Policy) -> tuple[csr_array, Floats]:
    """The steps that leave the game on, and each entry's chance of a capture."""
    count = pairs.size * pairs.width
    met = np.zeros(pairs.shape, dtype=bool)
    met[pairs.met] = True
    blocks, captures = [], []
    for entries in np.array_split(np.arange(count), 1 + count * mover.most_moves // _MOVES_AT_ONCE):
        following, legal = mover.successors(entries)
        share, taking = 1 / np.maximum(legal.sum(axis=0), 1), legal & met.take(following)
        captures.append(taking.sum(axis=0) * share)
        quiet = (legal & ~taking).T
        sizes = quiet.sum(axis=1)
        ends = np.concatenate([[0], sizes.cumsum()]).astype(np.int32)
        steps = np.repeat(share, sizes), following.T[quiet].astype(np.int32), ends
        blocks.append(csr_array(steps, shape=(len(entries), count)))
    return vstack(blocks, format="csr"), np.concatenate(captures)
