"""Positions labelled from the tables, to train and test a model on."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from horsemill.errors import InputError, LimitError, MissingTableError
from horsemill.machine import Progress, available_memory, format_bytes
from horsemill.morris.learning import sampling
from horsemill.morris.learning.keys import Longs, fields_of
from horsemill.morris.learning.labels import Labels, label
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables import Tablebase

TEST_SHARE = 0.1
_BYTES_A_POSITION = 500
_POSITIONS_A_PROBE = 1 << 17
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
    """
    rules, tables = Rules.named(rules), tables or Tablebase.open()
    _check(count, source, test_share)
    sizes = _sizes(tables, rules, stones)
    if count > sum(sizes.values()):
        raise LimitError(f"{count:,} positions: these tables hold only {sum(sizes.values()):,} that differ")
    progress("drawing positions", 0)
    random = np.random.default_rng(seed)
    if source == "even":
        rounds = sampling.evenly(sorted(sizes), rules.board, random, count)
    else:
        rounds = sampling.from_play(sorted(sizes), rules, random)
    keys, images = sampling.distinct(rounds, count, rules.board)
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


def _sizes(tables: Tablebase, rules: Rules, stones: int | None) -> dict[sampling.Material, int]:
    """For each material to draw from, how many positions with it are no images of each other."""
    if stones is not None and not FEWEST_STONES <= stones <= rules.stones:
        raise InputError(
            f"a side has {FEWEST_STONES} to {rules.stones} stones under {rules} rules, not {stones}"
        )
    built = {
        (one.mover, one.other, one.mover_in_hand, one.other_in_hand): one.wins + one.draws + one.losses
        for one in tables.census(rules)
    }
    sides = range(FEWEST_STONES, (stones or 0) + 1)
    wanted = [(own, other, 0, 0) for own in sides for other in sides] or list(built)
    if not wanted or not built.keys() >= set(wanted):
        what = f"all the endings of up to {stones} stones" if stones else "any table"
        command = "horsemill morris solve" + f" --rules {rules}" * (rules != CLASSIC)
        command += f" --stones {stones}" if stones else ""
        raise MissingTableError(
            f"does not hold {what} for {rules} rules: run `{command}`", str(tables.folder)
        )
    return {material: built[material] for material in wanted}


def _labels(keys: Longs, tables: Tablebase, rules: Rules, threads: int | None, progress: Progress) -> Labels:
    # Positions with the same material go together, so that a table is seldom unpacked twice.
    order = np.argsort(sampling.material_of(keys), kind="stable").astype(np.int32)
    parts = []
    for first in range(0, len(keys), _POSITIONS_A_PROBE):
        progress("reading the tables", _DRAWING_SHARE + (1 - _DRAWING_SHARE) * first / len(keys))
        rows = order[first : first + _POSITIONS_A_PROBE]
        part = label(keys[rows], tables, rules, threads)
        parts.append(part._replace(keep_row=rows[part.keep_row]))
    value, plies, *kept = map(np.concatenate, zip(*parts, strict=True))
    back, by_row = np.argsort(order), np.argsort(kept[0], kind="stable")
    return Labels(value[back], plies[back], *(array[by_row] for array in kept))


def _scrambled(keys: Longs) -> NDArray[np.float64]:
    """A number from 0 to 1 that depends on the key alone, so that every seed makes the same split."""
    bits = keys.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # as in SplitMix64
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return (bits >> np.uint64(11)) / 2.0**53
