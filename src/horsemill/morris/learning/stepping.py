"""The kernels of a batch of games. `book` is the engine's rulebook, and `games` are `GAME` records.

No kernel lists whole moves. An action is an origin and one of its targets, and taking a stone counts as a
step from the hand to that stone.
"""

import math
from typing import Any

import numpy as np

from horsemill.morris.engine.moves.generator import (
    HAND,
    bars_after,
    captures_due,
    fewest_stones,
    is_drawn_full,
    is_over,
    origins_of,
    places,
    played,
    takeable,
    takes,
    targets_of,
    unpack,
)
from horsemill.morris.engine.moves.keys import OTHER_SHIFT, POINT_MASK, STONES
from horsemill.morris.jit.primitives import at, inline, kernel, popcount, put, trailing_zeros
from horsemill.morris.rules.stones import FEWEST_STONES

GAME = np.dtype(
    [
        ("key", np.int64),  # before this turn
        ("bars", np.int64),
        ("changed", np.int64),  # the points that this turn has changed so far
        ("to_take", np.int64),
        ("quiet_plies", np.int64),
        ("white_to_move", np.int64),
        ("choices", np.int64),  # how many actions its row of `legal` lists
    ]
)
#: What every game starts from, and its draw rules. A rule that is off has a limit that no game reaches.
SETUP = np.dtype(
    [("start", GAME), ("repetitions", np.int64), ("quiet_plies", np.int64), ("ending_quiet_plies", np.int64)]
)
#: A row of `legal` is written so many actions at a time, and needs that much room to spare.
AT_ONCE = 4


@inline
def action_of(book: Any, origin: int, target: int) -> int:
    """As `encoding.actions_of` has it."""
    return int((0 if origin == HAND else origin + 1) * popcount(book.full) + target)


@inline
def _step_of(book: Any, action: int) -> tuple[int, int]:
    row, target = divmod(action, popcount(book.full))
    return HAND if row == 0 else row - 1, target


@inline
def _origins(book: Any, game: Any) -> int:
    return 1 << HAND if game.to_take else origins_of(book, game.key)


@inline
def _targets(book: Any, game: Any, origin: int) -> int:
    if game.to_take:
        return takeable(book, game.key >> OTHER_SHIFT & STONES & ~game.changed)
    return targets_of(book, game.key, game.bars, origin)


@inline
def _list_actions(book: Any, game: Any, legal: Any, first: int) -> None:
    place, origins = first, _origins(book, game)
    while origins:
        origin = trailing_zeros(origins) & POINT_MASK
        origins &= origins - 1
        targets, row = _targets(book, game, origin), action_of(book, origin, 0)
        end = place + popcount(targets)
        # Writing a few too many is cheaper than a loop whose length the processor cannot foresee.
        while True:
            for nth in range(AT_ONCE):
                put(legal, place + nth, row + trailing_zeros(targets | 1 << HAND))
                targets &= targets - 1
            place += AT_ONCE
            if not targets:
                break
        place = end
    game.choices = place - first


@inline
def _end_turn(book: Any, game: Any, earlier: Any, index: int) -> None:
    key, move = game.key, game.changed
    earlier[index, 0, game.quiet_plies] = key
    if not book.swing_back:
        earlier[index, 1, game.quiet_plies] = game.bars
    game.quiet_plies = 0 if takes(key, move) | places(key, move) else game.quiet_plies + 1
    game.key, game.bars = played(key, move), bars_after(book, key, game.bars, move)
    game.changed = 0
    game.white_to_move ^= 1


@inline
def _is_drawn(book: Any, setup: Any, game: Any, earlier: Any, index: int) -> bool:
    count, key = game.quiet_plies, game.key
    if count >= setup.quiet_plies:
        return True
    if count >= setup.ending_quiet_plies and fewest_stones(key) <= FEWEST_STONES:
        return True
    occurrences, first = 1, index * 2 * earlier.shape[2]
    for ply in range(count & 1, count, 2):
        if at(earlier, first + ply) == key and (book.swing_back or earlier[index, 1, ply] == game.bars):
            occurrences += 1
    return bool(occurrences >= setup.repetitions)


@kernel
def first_illegal(book: Any, games: Any, actions: Any) -> int:
    """The first game whose action is illegal, or -1."""
    for index in range(len(games)):
        if not 0 <= actions[index] < popcount(book.full) * (popcount(book.full) + 1):
            return index
        game, (origin, target) = games[index], _step_of(book, actions[index])
        if not _origins(book, game) >> origin & _targets(book, game, origin) >> target & 1:
            return index
    return -1


@kernel
def list_actions(book: Any, games: Any, legal: Any) -> None:
    for index in range(len(games)):
        _list_actions(book, games[index], legal, index * legal.shape[1])


@kernel
def advance(book: Any, setup: Any, games: Any, earlier: Any, actions: Any, rewards: Any, done: Any) -> None:
    """Make legal actions, and restart the games that end."""
    for index in range(len(games)):
        game, (origin, target) = games[index], _step_of(book, actions[index])
        game.changed |= (1 << origin | 1 << target) & STONES
        if game.to_take:
            game.to_take -= 1
        else:
            mover, other, _, _ = unpack(game.key)
            game.to_take = min(captures_due(book, mover ^ game.changed, target), popcount(other))
        if not game.to_take:
            _end_turn(book, game, earlier, index)
            is_finished = is_over(book, game.key)
            if is_finished or _is_drawn(book, setup, game, earlier, index):
                rewards[index] = is_finished and not is_drawn_full(book, game.key)
                done[index] = True
                games[index] = setup.start


@kernel
def fill_masks(games: Any, legal: Any, masks: Any) -> None:
    for index in range(len(games)):
        for nth in range(games[index].choices):
            put(masks, index * masks.shape[1] + at(legal, index * legal.shape[1] + nth), 1)


@kernel
def sample_evenly(games: Any, legal: Any, chances: Any, actions: Any) -> None:
    for index in range(len(games)):
        actions[index] = legal[index, int(chances[index] * games[index].choices)]


@kernel
def sample_softmax(games: Any, legal: Any, chances: Any, logits: Any, actions: Any) -> None:
    """The action is -1 where the logits of the legal actions give no probabilities."""
    for index in range(len(games)):
        listed, row = legal[index, : games[index].choices], logits[index]
        most, total = -math.inf, 0.0
        for action in listed:
            most = max(most, row[action])
        for action in listed:
            total += math.exp(row[action] - most)
        actions[index], left = -1, chances[index] * total
        for action in listed:
            weight = math.exp(row[action] - most)
            if left >= 0 and weight > 0:
                actions[index] = action
            left -= weight
