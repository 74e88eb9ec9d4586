"""The kernels of a batch of games. `book` is the engine's rulebook, and `games` are `GAME` records."""

import math
from typing import Any

import numpy as np

from horsemill.morris.engine.moves.generator import (
    HAND,
    ORIGIN_SHIFT,
    TARGET_SHIFT,
    bars_after,
    fewest_stones,
    is_drawn_full,
    is_over,
    list_moves,
    places,
    played,
    takes,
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
        ("choices", np.int64),  # how many actions are legal
    ]
)
#: What every game starts from, and its draw rules. A rule that is off has a limit that no game reaches.
SETUP = np.dtype(
    [("start", GAME), ("repetitions", np.int64), ("quiet_plies", np.int64), ("ending_quiet_plies", np.int64)]
)

# A choice is a legal action, above the stones that are then still to take, above the points that it changes.
_TO_TAKE_SHIFT = 24
_ACTION_SHIFT = 32


@inline
def action_of(book: Any, move: int) -> int:
    """The first action of a listed move, as `encoding.actions_of` has it."""
    origin = move >> ORIGIN_SHIFT & POINT_MASK
    return int(
        (0 if origin == HAND else origin + 1) * popcount(book.full) + (move >> TARGET_SHIFT & POINT_MASK)
    )


@inline
def _list_choices(book: Any, game: Any, choices: Any, first: int, moves: Any) -> None:
    other, changed = game.key >> OTHER_SHIFT & STONES, game.changed
    count, last, takeable = 0, -1, 0
    for index in range(list_moves(book, game.key, game.bars, moves)):
        move = at(moves, index)
        if changed:
            takeable |= move & other & ~changed if move & changed == changed else 0
        elif move >> TARGET_SHIFT != last:  # The moves of one step are listed together.
            last = move >> TARGET_SHIFT
            to_take = popcount(move & other) << _TO_TAKE_SHIFT
            put(
                choices,
                first + count,
                action_of(book, move) << _ACTION_SHIFT | to_take | move & STONES & ~other,
            )
            count += 1
    while takeable:
        point = trailing_zeros(takeable)
        takeable &= takeable - 1
        put(choices, first + count, point << _ACTION_SHIFT | game.to_take - 1 << _TO_TAKE_SHIFT | 1 << point)
        count += 1
    game.choices = count


@inline
def _end_turn(book: Any, game: Any, earlier: Any, index: int) -> None:
    key, move = game.key, game.changed
    if takes(key, move) or places(key, move):
        game.quiet_plies = 0
    else:
        earlier[index, game.quiet_plies, 0], earlier[index, game.quiet_plies, 1] = key, game.bars
        game.quiet_plies += 1
    game.key, game.bars = played(key, move), bars_after(book, key, game.bars, move)
    game.changed = 0
    game.white_to_move ^= 1


@inline
def _is_drawn(setup: Any, game: Any, earlier: Any, index: int) -> bool:
    count = game.quiet_plies
    if count >= setup.quiet_plies:
        return True
    if count >= setup.ending_quiet_plies and fewest_stones(game.key) <= FEWEST_STONES:
        return True
    occurrences = 1
    for ply in range(count - 4, -1, -2):
        if earlier[index, ply, 0] == game.key and earlier[index, ply, 1] == game.bars:
            occurrences += 1
    return bool(occurrences >= setup.repetitions)


@kernel
def find_choices(games: Any, choices: Any, actions: Any, chosen: Any) -> int:
    """Look up each game's action. Returns the first game in which it is illegal, or -1."""
    for index in range(len(games)):
        found = 0
        for nth in range(games[index].choices):
            choice = at(choices, index * choices.shape[1] + nth)
            found |= choice if choice >> _ACTION_SHIFT == actions[index] else 0
        if not found:
            return index
        chosen[index] = found
    return -1


@kernel
def advance(
    book: Any,
    setup: Any,
    games: Any,
    earlier: Any,
    chosen: Any,
    rewards: Any,
    done: Any,
    choices: Any,
    moves: Any,
) -> None:
    """Apply the chosen actions, of which 0 is none, restart the games that end, and list the next choices."""
    for index in range(len(games)):
        game = games[index]
        game.changed |= chosen[index] & STONES
        game.to_take = chosen[index] >> _TO_TAKE_SHIFT & 3
        if game.changed and not game.to_take:
            _end_turn(book, game, earlier, index)
            is_finished = is_over(book, game.key)
            if is_finished or _is_drawn(setup, game, earlier, index):
                rewards[index] = is_finished and not is_drawn_full(book, game.key)
                done[index] = True
                games[index] = setup.start
        _list_choices(book, game, choices, index * choices.shape[1], moves)


@kernel
def fill_masks(games: Any, choices: Any, masks: Any) -> None:
    for index in range(len(games)):
        for nth in range(games[index].choices):
            action = at(choices, index * choices.shape[1] + nth) >> _ACTION_SHIFT
            put(masks, index * masks.shape[1] + action, 1)


@kernel
def sample_evenly(games: Any, choices: Any, chances: Any, actions: Any) -> None:
    for index in range(len(games)):
        actions[index] = choices[index, int(chances[index] * games[index].choices)] >> _ACTION_SHIFT


@kernel
def sample_softmax(games: Any, choices: Any, chances: Any, logits: Any, actions: Any) -> None:
    """The action is -1 where the logits of the legal actions give no probabilities."""
    for index in range(len(games)):
        most, total = -math.inf, 0.0
        for nth in range(games[index].choices):
            most = max(most, logits[index, choices[index, nth] >> _ACTION_SHIFT])
        for nth in range(games[index].choices):
            total += math.exp(logits[index, choices[index, nth] >> _ACTION_SHIFT] - most)
        actions[index], left = -1, chances[index] * total
        for nth in range(games[index].choices):
            action = choices[index, nth] >> _ACTION_SHIFT
            weight = math.exp(logits[index, action] - most)
            if left >= 0 and weight > 0:
                actions[index] = action
            left -= weight
