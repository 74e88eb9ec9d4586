"""Probing arrays of positions: sorted by table and block, so that each block is unpacked once."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from horsemill.errors import InvalidPositionError
from horsemill.morris.jit.arrays import Bytes, Longs
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.array_index import array_index_of
from horsemill.morris.tables.format.file import TableFile
from horsemill.morris.tables.format.geometry import geometry_of
from horsemill.morris.tables.format.layout import layout_of
from horsemill.morris.tables.format.packing import pick_codes
from horsemill.morris.tables.format.subspace import LINE_BYTES, RING_BOARDS, Subspace
from horsemill.morris.tables.probe import expansion
from horsemill.morris.tables.workers import Workers

FileOpener = Callable[[Subspace], TableFile]

_NAMES = ("mover", "other", "mover_in_hand", "other_in_hand")
_MOST_SUCCESSORS = 1 << 24  # A batch that leads to more is halved, to bound memory.
_BLOCKS_A_TASK = 64
_PLIES = np.array([-1 if code == codes.DRAWN else codes.plies_of(code) for code in range(256)], np.int16)
_VALUES = np.sign(np.arange(256) - codes.DRAWN).astype(np.int8)


def probe_arrays(
    open_file: FileOpener, arrays: Sequence[ArrayLike], rules: Rules, threads: int | None
) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    shape, (mover, other, mover_hand, other_hand) = _validated(arrays, rules)
    mover_short = np.bitwise_count(mover) + mover_hand < FEWEST_STONES
    full = mover | other == rules.board.full
    playing = ~mover_short & ~full & (np.bitwise_count(other) + other_hand >= FEWEST_STONES)
    hands = mover_hand | other_hand << 4
    positions = (mover | other << expansion.OTHER_SHIFT | hands << expansion.HANDS_SHIFT)[playing]
    if rules.board in RING_BOARDS:
        expansion.renumber(positions)
    for subspace, _ in _by_subspace(positions, rules):
        open_file(subspace.witness())
    with Workers(threads) as workers:
        found = _Batch(open_file, rules, workers).codes(positions)
    values, plies = np.where(mover_short, -1, 1).astype(np.int8), np.zeros(len(mover), np.int16)
    at_full = codes.DRAWN if rules.full_board == "draw" else codes.LOST
    values[full], plies[full] = _VALUES[at_full], _PLIES[at_full]
    values[playing], plies[playing] = _VALUES[found], _PLIES[found]
    return values.reshape(shape), plies.reshape(shape)


def _validated(arrays: Sequence[ArrayLike], rules: Rules) -> tuple[tuple[int, ...], list[Longs]]:
    try:
        given = [np.asarray(array) for array in arrays]
    except ValueError:
        raise InvalidPositionError("the rows of an array differ in length") from None
    for name, array in zip(_NAMES, given, strict=True):
        if array.size and array.dtype.kind not in "iu":
            raise InvalidPositionError(f"{name} must hold integers, not {array.dtype}")
    try:
        shaped = np.broadcast_arrays(*given)
    except ValueError:
        raise InvalidPositionError(
            f"the arrays differ in shape: {[array.shape for array in given]}"
        ) from None
    mover, other, mover_hand, other_hand = flat = [array.astype(np.int64).ravel() for array in shaped]
    bad = ((mover | other) & ~rules.board.full != 0) | (mover & other != 0)
    for stones, hand in ((mover, mover_hand), (other, other_hand)):
        bad |= (hand < 0) | (hand > rules.stones - np.bitwise_count(stones).astype(np.int64))
    if bad.any():
        at = int(bad.argmax())
        try:
            Position(int(mover[at]), int(other[at]), True, int(mover_hand[at]), int(other_hand[at]), rules)
        except InvalidPositionError as error:
            raise InvalidPositionError(f"position {at}, with the mover as White: {error}") from None
    return shaped[0].shape, flat


def _groups(keys: Longs, shift: int, count: int) -> tuple[Longs, Longs]:
    starts, order = np.zeros(count + 1, np.int64), np.empty_like(keys)
    expansion.group_by_key(keys, shift, starts, order)
    return starts, order


def _by_subspace(positions: Longs, rules: Rules) -> Iterator[tuple[Subspace, Longs]]:
    keys = np.empty_like(positions)
    expansion.subspace_keys(positions, keys)
    starts, order = _groups(keys, 0, 1 << 16)
    for key in np.flatnonzero(np.diff(starts)).tolist():
        yield (
            Subspace(key & 15, key >> 4 & 15, key >> 8 & 15, key >> 12, rules),
            order[starts[key] : starts[key + 1]],
        )


def _offsets(subspace: Subspace, positions: Longs) -> Longs:
    if subspace.board not in RING_BOARDS:
        mover, other = (
            positions & subspace.board.full,
            positions >> expansion.OTHER_SHIFT & subspace.board.full,
        )
        return array_index_of(subspace.board).offsets(subspace, mover, other)
    offsets = np.empty_like(positions)
    expansion.find_offsets(layout_of(subspace), positions, offsets)
    return offsets


class _Batch:
    def __init__(self, open_file: FileOpener, rules: Rules, workers: Workers) -> None:
        self._open_file, self._rules, self._workers = open_file, rules, workers

    def codes(self, positions: Longs) -> Bytes:
        groups = list(_by_subspace(positions, self._rules))
        searched = np.zeros(len(positions), np.bool_)
        for subspace, members in groups:
            searched[members] = not (subspace.stored or subspace.lost)
        found = np.full(len(positions), codes.LOST, np.uint8)
        if searched.any():
            # The stored positions go along with the others' successors, which lie in the same tables.
            found[searched], found[~searched] = self._look_ahead(positions[searched], positions[~searched])
            return found
        for subspace, members in groups:
            if not subspace.lost:
                found[members] = self._read(self._open_file(subspace), positions[members])
        blanked = np.flatnonzero(found == codes.ABSENT)
        if len(blanked):
            found[blanked], _ = self._look_ahead(positions[blanked], positions[:0])
        return found

    def _look_ahead(self, positions: Longs, passengers: Longs) -> tuple[Bytes, Bytes]:
        rules = self._rules
        switches = expansion.Switches(
            geometry_of(rules.board),
            1 + rules.double_capture,
            rules.flying,
            rules.take_from_mills,
            rules.slide_early,
        )
        ends = np.empty_like(positions)
        count = expansion.list_successors(switches, positions, ends, ends[:0])
        if count > _MOST_SUCCESSORS:
            half = len(positions) // 2
            first, carried = self._look_ahead(positions[:half], passengers)
            return np.concatenate([first, self._look_ahead(positions[half:], passengers[:0])[0]]), carried
        successors = np.empty(count + len(passengers), np.int64)
        expansion.list_successors(switches, positions, ends, successors)
        successors[count:] = passengers
        later, found = self.codes(successors), np.empty(len(positions), np.uint8)
        expansion.best_of_successors(ends, later, found)
        return found, later[count:]

    def _read(self, file: TableFile, positions: Longs) -> Bytes:
        offsets, found = _offsets(file.subspace, positions), np.empty(len(positions), np.uint8)
        starts, order = _groups(offsets, file.block_length.bit_length() - 1, file.blocks)
        wanted = np.flatnonzero(np.diff(starts))

        def read(first: int) -> None:
            numbers = wanted[first : first + _BLOCKS_A_TASK]
            blocks = np.frombuffer(file.read_blocks(numbers.tolist()), np.uint8)
            members = order[starts[numbers[0]] : starts[numbers[-1] + 1]]
            pick_codes(blocks, offsets, members, np.empty(file.block_length // LINE_BYTES, np.int64), found)

        self._workers.run(read, range(0, len(wanted), _BLOCKS_A_TASK))
        return found
