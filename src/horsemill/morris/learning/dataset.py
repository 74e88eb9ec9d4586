"""Positions labelled from the tables, to train and test a model on."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from horsemill.errors import InputError, LimitError, MissingTableError
from horsemill.machine import Progress, available_memory, format_bytes
from horsemill.morris.learning import sampling
from horsemill.morris.learning.keys import Longs, fields_of
from horsemill.morris.learning.labels import Labels, label
from horsemill.morris.rules.rule_set import CLASSIC, MOST_STONES, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables import Tablebase
from horsemill.morris.tables.format.catalog import why_unsolvable
from horsemill.morris.tables.format.folder import solve_command
from horsemill.morris.tables.format.subspace import Subspace

TEST_SHARE = 0.1
_BYTES_A_POSITION = 500
_POSITIONS_A_PROBE = 1 << 18
_DRAWING_SHARE = 0.1


def dataset(
    count: int,
    tables: Tablebase | None = None,
    *,
    rules: Rules | str = CLASSIC,
    stones: int | None = None,
    source: Literal["even", "play"] = "even",
    test_share: float = TEST_SHARE,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = lambda stage, share: None,
) -> dict[str, NDArray[Any]]:
    """The arrays of `horsemill morris dataset`, by name: `count` positions, of which no two are symmetric.

    They come from the endings with at most `stones` a side, or else from every table that has been built.
    `even` draws from the positions with no stone in hand, and `play` from games of random moves.
    """
    rules, tables = Rules.named(rules), tables or Tablebase.open()
    _check(count, source, test_share)
    sizes = _sizes(tables, rules, stones, source)
    if count > sum(sizes.values()):
        raise LimitError(f"{count:,} positions: these tables hold only {sum(sizes.values()):,} that differ")
    random = np.random.default_rng(seed)
    if source == "even":
        rounds = sampling.evenly(sorted(sizes), rules.board, random, count)
    else:
        rounds = sampling.from_play(sorted(sizes), rules, random)
    keys, images = sampling.distinct(
        rounds, count, rules.board, lambda share: progress("drawing positions", _DRAWING_SHARE * share)
    )
    mover, other, mover_in_hand, other_in_hand = fields_of(keys)
    return {
        "mover": mover.astype(np.int32),
        "other": other.astype(np.int32),
        "mover_in_hand": mover_in_hand.astype(np.int8),
        "other_in_hand": other_in_hand.astype(np.int8),
        **_labels(keys, tables, rules, threads, progress)._asdict(),
        "test": _scrambled(images) < test_share,
        "rules": np.array(rules.name),
    }


def _check(count: int, source: str, test_share: float) -> None:
    if count < 1:
        raise InputError(f"a data set has at least 1 position, not {count}")
    if source not in ("even", "play"):
        raise InputError(f"the source is 'even' or 'play', not {source!r}")
    if not 0 <= test_share <= 1:
        raise InputError(f"the share for testing is from 0 to 1, not {test_share}")
    if (needed := count * _BYTES_A_POSITION) > available_memory():
        raise LimitError(f"{count:,} positions need about {format_bytes(needed)}, more memory than is free")


def _sizes(tables: Tablebase, rules: Rules, stones: int | None, source: str) -> dict[sampling.Material, int]:
    """For each material to draw from, how many positions with it are no images of each other."""
    if stones is not None and not FEWEST_STONES <= stones <= rules.stones:
        raise InputError(
            f"a side has {FEWEST_STONES} to {rules.stones} stones under {rules} rules, not {stones}"
        )
    if why := why_unsolvable(rules):
        raise InputError(why)
    built = {
        (one.mover, one.other, one.mover_in_hand, one.other_in_hand): one.wins + one.draws + one.losses
        for one in tables.census(rules)
        # Scattered at random, stones that are still being placed seldom stand as they could in a game.
        if source == "play" or not (one.mover_in_hand or one.other_in_hand)
    }
    sides = range(FEWEST_STONES, (stones or 0) + 1)
    wanted = [
        (own, other, 0, 0) for own in sides for other in sides if own + other <= len(rules.board.points)
    ]
    if not built or not built.keys() >= set(wanted):
        what = f"the endings of up to {stones} stones" if stones else "the tables"
        command = solve_command(
            tables.folder, Subspace(stones, stones, 0, 0, rules) if stones else None, rules
        )
        raise MissingTableError(f"{what} for {rules} rules are not built: run `{command}`")
    return {material: built[material] for material in wanted or built}


def _labels(keys: Longs, tables: Tablebase, rules: Rules, threads: int | None, progress: Progress) -> Labels:
    value, plies = np.empty(len(keys), np.int8), np.empty(len(keys), np.int16)
    parts, done = [], 0
    for rows in _neighbours(keys):
        progress("reading the tables", _DRAWING_SHARE + (1 - _DRAWING_SHARE) * done / len(keys))
        part = label(keys[rows], tables, rules, threads)
        value[rows], plies[rows] = part.value, part.plies
        parts.append((rows[part.keep_row], part.keep_action, part.keep_taken))
        done += len(rows)
    kept = [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]
    by_row = np.argsort(kept[0], kind="stable")
    return Labels(value, plies, *(array[by_row] for array in kept))


def _neighbours(keys: Longs) -> Iterator[NDArray[np.int32]]:
    """The rows in groups whose moves lead to the same tables, since most of the work is unpacking those."""
    mover, other, mover_in_hand, other_in_hand = fields_of(sampling.material_of(keys))
    totals = mover + mover_in_hand, other + other_in_hand
    pairs = np.maximum(*totals) * (MOST_STONES + 1) + np.minimum(*totals)
    for pair in np.flatnonzero(np.bincount(pairs)):
        rows = np.flatnonzero(pairs == pair).astype(np.int32)
        yield from np.array_split(rows, 1 + len(rows) // _POSITIONS_A_PROBE)


def _scrambled(keys: Longs) -> NDArray[np.float64]:
    """A number from 0 to 1 that depends on the key alone, so that every seed makes the same split."""
    bits = keys.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # as in SplitMix64
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return (bits >> np.uint64(11)) / 2.0**53
