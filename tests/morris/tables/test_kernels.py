"""The one-ply kernels against the plain rules, on random tables and with as many stones as there can be."""

import random
from bisect import bisect_left
from functools import cache

import numpy as np
import pytest
from small_game import random_position

from horsemill.morris import CLASSIC, TOURNAMENT, Position, Rules
from horsemill.morris.jit.arrays import empty_bytes
from horsemill.morris.rules.stones import image_of
from horsemill.morris.tables.build.one_ply.successors import successors_of
from horsemill.morris.tables.build.one_ply.sweep import one_ply_back
from horsemill.morris.tables.build.rows import row_keys, table_bytes
from horsemill.morris.tables.build.store import Store
from horsemill.morris.tables.build.unreachable import reachable_bytes
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.census import Census
from horsemill.morris.tables.format.file import TableFile
from horsemill.morris.tables.format.index import index_of
from horsemill.morris.tables.format.packing import pick_codes
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

TWELVE = Rules.named("twelve")


def offset(position):
    key, column = index_of(position.board).locate(position.mover, position.other)
    subspace = Subspace.of(position)
    return bisect_left(row_keys(position.board, subspace.other), key) * subspace.stride + column


def is_symmetric(position):
    return any(image_of(position.other, each) == position.other for each in position.board.symmetries[1:])


@pytest.mark.parametrize(
    "subspace",
    [
        *(
            Subspace(*numbers, rules)
            for numbers in [
                (8, 2, 1, 1),
                (2, 9, 1, 0),
                (6, 3, 3, 3),
                (7, 1, 2, 2),
                (6, 0, 3, 3),
                (6, 3, 0, 0),
            ]
            for rules in (CLASSIC, TOURNAMENT)
        ),
        *(
            Subspace(*numbers, TWELVE)
            for numbers in [(11, 12, 1, 0), (11, 11, 1, 1), (11, 2, 1, 1), (6, 3, 0, 0)]
        ),
        Subspace(2, 7, 1, 1, Rules.named("twelve,take-from-mills=yes")),
    ],
    ids=lambda subspace: subspace.file_name,
)
def test_one_ply_back_from_random_tables(subspace):
    @cache
    def table(one):
        padded = np.random.default_rng(one.numbers).integers(1, 120, table_bytes(one) + 64, np.uint8) * 2 + 1
        return padded[:-64]

    def later_code(position):
        return (
            codes.LOST if Subspace.of(position).lost else int(table(Subspace.of(position))[offset(position)])
        )

    def read_rows(one, first, stop):
        return table(one)[first * one.stride : stop * one.stride]

    moved, result = subspace.after(subspace.placing), empty_bytes(table_bytes(subspace))
    with Workers(2) as workers:
        after = successors_of(subspace, table(moved), read_rows, workers, empty_bytes)
        one_ply_back(subspace, after, workers, result)
    chance, checked = random.Random(0), 0
    while checked < 40:
        position = canonical_for_table(random_position(subspace, chance))
        successors = [position.play(move) for move in position.legal_moves()]
        # In a random table the copies of a position in a symmetric row differ, and a capture may meet either.
        if not any(is_symmetric(after) and Subspace.of(after) != moved for after in successors):
            assert result[offset(position)] == codes.one_ply_earlier(min(map(later_code, successors))), (
                position
            )
            checked += 1


def canonical_for_table(position):
    subspace, index = Subspace.of(position), index_of(position.board)
    return subspace.position(*index.stones_at(*index.locate(position.mover, position.other), subspace.mover))


def test_a_row_and_column_give_the_position_back():
    chance = random.Random(0)
    for subspace in (
        Subspace(9, 9),
        Subspace(3, 7),
        Subspace(0, 1, 9, 8),
        Subspace(4, 6, rules=Rules("six")),
    ):
        position = random_position(subspace, chance)
        assert canonical_for_table(position) in position.images()


@pytest.mark.parametrize("rules", [CLASSIC, TOURNAMENT], ids=str)
def test_blanking_keeps_what_games_reach(rules):
    chance, seen = random.Random(0), set()
    for _ in range(60):
        position = Position.start(rules)
        for _ in range(15):
            moves = position.legal_moves()
            position = position.play(chance.choice([move for move in moves if move.captures] or moves))
        subspace, at = Subspace.of(position), offset(position)
        table = np.zeros(table_bytes(subspace), np.uint8)  # Untouched zeros take no memory.
        table[at] = codes.DRAWN
        assert reachable_bytes(subspace, table, at, at + 1)[0] == codes.DRAWN, position
        seen.add(subspace)
    assert len(seen) > 5


@pytest.mark.parametrize("share_drawn", [0, 0.3, 0.99, 1])
def test_three_readers_get_back_what_was_packed(share_drawn, tmp_path):
    subspace, chance = Subspace(3, 4), np.random.default_rng(0)
    table = chance.integers(0, 256, table_bytes(subspace), np.uint8)
    table[chance.random(len(table)) < share_drawn] = codes.DRAWN
    with Workers(2) as workers:
        store = Store(tmp_path, workers)
        store.write_finished(subspace, table, Census(*subspace.numbers, 0, 0, 0, None, None, None, None))
        assert np.array_equal(store.read_table(subspace, np.empty_like(table)), table)
    assert np.array_equal(
        store.read_rows(subspace, 17, 31), table[17 * subspace.stride : 31 * subspace.stride]
    )
    file = TableFile(tmp_path, subspace)
    assert len(table) % file.block_length, "the last block is meant to be short"
    offsets = np.unique([0, len(table) - 1, *chance.integers(0, len(table), 300)])
    numbers, within = np.divmod(offsets, file.block_length)
    singly = [
        file.code_in(file.block(number), at) for number, at in zip(numbers, within.tolist(), strict=True)
    ]
    blocks, found = file.read_blocks(np.unique(numbers).tolist()), np.empty(len(offsets), np.uint8)
    line_starts = np.empty(file.block_length // 64, np.int64)
    pick_codes(np.frombuffer(blocks, np.uint8), offsets, np.arange(len(offsets)), line_starts, found)
    assert singly == found.tolist() == table[offsets].tolist()
