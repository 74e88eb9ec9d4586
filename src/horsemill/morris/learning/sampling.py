"""Drawing positions, of which no two are images of each other."""

from collections.abc import Callable, Iterator, Sequence
from math import comb

import numpy as np

from horsemill.errors import LimitError
from horsemill.morris.engine.moves.rulebook import tabulated
from horsemill.morris.learning.batch import GameBatch
from horsemill.morris.learning.keys import Longs, fields_of, keys_of
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.rule_set import Rules

Material = tuple[int, int, int, int]
"""The numbers of the mover's and the other side's stones on the board, and then in hand."""

_ROUND = 1 << 18
_GAMES = 1024
_KEPT_SHARE = 0.25  # Of a game's positions, since those that follow each other are much alike.
_ROUND_PLIES = 512  # Far longer than a game, so that even a small set has every phase.
_MOST_IDLE_ROUNDS = 100


def evenly(
    materials: Sequence[Material], board: Board, random: np.random.Generator, size: int
) -> Iterator[Longs]:
    """Rounds of keys without end, each position with one of the materials as likely as any other."""
    points, table = len(board.points), np.array(materials, np.int64)
    weights = np.array(
        [comb(points, own) * comb(points - own, other) for own, other, _, _ in materials], float
    )
    letters = np.array(
        [[1] * own + [2] * other + [0] * (points - own - other) for own, other, _, _ in materials]
    )
    bits = 1 << np.arange(points)
    while True:
        drawn = random.choice(len(materials), min(size, _ROUND), p=weights / weights.sum())
        boards = random.permuted(letters[drawn], axis=1)
        yield keys_of((boards & 1) @ bits, (boards >> 1) @ bits, table[drawn, 2], table[drawn, 3])
        size = min(2 * size, _ROUND)


def from_play(materials: Sequence[Material], rules: Rules, random: np.random.Generator) -> Iterator[Longs]:
    """Rounds of keys without end: the positions with one of the materials in games of random moves."""
    batch = GameBatch(_GAMES, rules, seed=int(random.integers(1 << 63)))
    wanted = keys_of(*np.array(materials, np.int64).T)
    while True:
        found = []
        for _ in range(_ROUND_PLIES):
            batch.step(batch.sample())
            found.append(
                keys_of(*batch.stones())[(batch.to_take == 0) & (random.random(_GAMES) < _KEPT_SHARE)]
            )
        keys = np.concatenate(found)
        yield random.permutation(keys[np.isin(material_of(keys), wanted)])


def material_of(keys: Longs) -> Longs:
    """A key that has the numbers of stones in place of their sets."""
    mover, other, *hands = fields_of(keys)
    return keys_of(np.bitwise_count(mover).astype(np.int64), np.bitwise_count(other).astype(np.int64), *hands)


def least_images(keys: Longs, board: Board) -> Longs:
    """For each position a key that it shares with its images, and with nothing else."""
    mover, other, *hands = fields_of(keys)
    sides = [[stones >> shift & 255 for shift in (0, 8, 16)] for stones in (mover, other)]
    least = keys.copy()
    for symmetry in board.symmetries[1:]:
        low, middle, high = np.array(tabulated([1 << point for point in symmetry]), np.int64)
        own, theirs = (low[a] | middle[b] | high[c] for a, b, c in sides)
        np.minimum(least, keys_of(own, theirs, *hands), out=least)
    return least


def distinct(
    rounds: Iterator[Longs], count: int, board: Board, progress: Callable[[float], None]
) -> tuple[Longs, Longs]:
    """The first `count` keys that are no image of an earlier one, and their least images."""
    keys, images, seen = [], [], np.array([-1])
    idle, mark = 0, 0
    while (missing := count + 1 - len(seen)) > 0:
        progress(1 - missing / count)
        drawn = next(rounds)
        least, firsts = np.unique(least_images(drawn, board), return_index=True)
        places = np.searchsorted(seen, least)
        is_new = seen[np.minimum(places, len(seen) - 1)] != least
        seen = np.insert(seen, places[is_new], least[is_new])
        order = np.argsort(firsts[is_new])[:missing]
        keys.append(drawn[firsts[is_new][order]])
        images.append(least[is_new][order])
        # A round is idle unless the set has grown by a fair part of what it still lacks.
        idle, mark = (0, len(seen)) if len(seen) - mark > missing // 100 else (idle + 1, mark)
        if idle > _MOST_IDLE_ROUNDS:
            raise LimitError(f"only {len(seen) - 1:,} different positions turned up: ask for fewer")
    return np.concatenate(keys), np.concatenate(images)
