"""Many games played at once, on arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from horsemill.errors import IllegalMoveError, InputError, LimitError
from horsemill.machine import available_memory, format_bytes
from horsemill.morris.engine.moves.keys import MOVER_HAND_SHIFT, OTHER_SHIFT, STONES, bars_of, key_of
from horsemill.morris.engine.moves.rulebook import rulebook_of
from horsemill.morris.learning import stepping
from horsemill.morris.learning.encoding import action_count, observations
from horsemill.morris.learning.keys import Longs, fields_of, position_of
from horsemill.morris.rules.draws import QUIET_PLIES, DrawRules
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES

_NEVER = 1 << 62
_BYTES_A_GAME = 4_000


class Step(NamedTuple):
    rewards: NDArray[np.float32]
    """For the side that acted: 1 if that won the game, else 0. No action loses at once."""
    done: NDArray[np.bool_]
    """The games that ended, each of which has begun again."""


class GameBatch:
    """`size` games from one start, with the actions and observations of `morris.environment`.

    `start` is a rule set or a position. Every array that is returned is new, and may be kept.
    """

    def __init__(
        self,
        size: int,
        start: Rules | str | Position = CLASSIC,
        *,
        draws: DrawRules | None = None,
        seed: int | None = None,
    ) -> None:
        start = start if isinstance(start, Position) else Position.start(start)
        if start.is_over():
            raise InputError(f"no game can start from a finished position: {start.ending()}")
        if not (isinstance(size, int | np.integer) and size >= 1):
            raise InputError(f"a batch has a whole number of games, at least 1, not {size!r}")
        if size * _BYTES_A_GAME > available_memory():
            raise LimitError(
                f"{size:,} games need {format_bytes(size * _BYTES_A_GAME)}, more memory than is free"
            )
        self.rules, self.draws = start.rules, draws or DrawRules()
        self._random = np.random.default_rng(seed)
        self._book = rulebook_of(self.rules)
        limits = self.draws.repetitions, self.draws.quiet_plies, self.draws.ending_quiet_plies
        first = key_of(start), bars_of(start), 0, 0, 0, start.white_to_move, 0
        self._setup = np.array([(first, *(limit or _NEVER for limit in limits))], stepping.SETUP)[0]
        self._games = np.array([first] * size, stepping.GAME)
        #: The keys and the bars of the positions since the last placement or capture.
        self._earlier = np.empty((size, 2, QUIET_PLIES), np.int64)
        points = len(start.board.points)
        most_actions = points + max(FEWEST_STONES * points, 2 * len(start.board.edges))
        self._legal = np.empty((size, most_actions + stepping.AT_ONCE), np.int16)
        stepping.list_actions(self._book, self._games, self._legal)

    def __len__(self) -> int:
        return len(self._games)

    @property
    def white_to_move(self) -> NDArray[np.bool_]:
        return self._games["white_to_move"].astype(np.bool_)

    @property
    def to_take(self) -> Longs:
        """How many stones the side to move has yet to take in this turn. Between turns it is 0."""
        return self._games["to_take"].copy()

    def stones(self) -> tuple[Longs, Longs, Longs, Longs]:
        """`mover`, `other` and their hands, as `Tablebase.probe_many` takes them, as they are now."""
        keys, changed = self._games["key"], self._games["changed"]
        taken = changed & keys >> OTHER_SHIFT
        has_placed = (changed != 0) & (changed & keys == 0)
        moved = keys ^ (changed ^ taken) & STONES ^ taken << OTHER_SHIFT
        return fields_of(moved - (has_placed.astype(np.int64) << MOVER_HAND_SHIFT))

    def observations(self) -> NDArray[np.float32]:
        """A row for each game, from the side to move."""
        to_take = self._games["to_take"]
        count = np.where(to_take, 0, self._games["quiet_plies"])
        return observations(*self.stones(), self.rules, to_take=to_take, quiet_plies=count)

    def action_masks(self) -> NDArray[np.bool_]:
        """A row for each game, which is true for its legal actions."""
        masks = np.zeros((len(self), action_count(self.rules.board)), np.uint8)
        stepping.fill_masks(self._games, self._legal, masks)
        return masks.view(np.bool_)

    def position(self, game: int) -> Position:
        """One game's position after its last whole turn."""
        key, bars, white_to_move = self._games[["key", "bars", "white_to_move"]][game].item()
        return position_of(key, bars, self.rules, bool(white_to_move))

    def sample(self, logits: ArrayLike | None = None) -> Longs:
        """A random legal action for each game: evenly, or by the softmax of the legal ones' logits."""
        chances, actions = self._random.random(len(self)), np.empty(len(self), np.int64)
        if logits is None:
            stepping.sample_evenly(self._games, self._legal, chances, actions)
            return actions
        rows, shape = np.ascontiguousarray(logits, np.float32), (len(self), action_count(self.rules.board))
        if rows.shape != shape:
            raise InputError(f"the logits must have the shape {shape}, not {rows.shape}")
        stepping.sample_softmax(self._games, self._legal, chances, rows, actions)
        if actions.min() < 0:
            raise InputError(
                "its legal actions' logits hold nan or inf, or only -inf", f"game {actions.argmin()}"
            )
        return actions

    def step(self, actions: ArrayLike) -> Step:
        """Make one action in every game. If any is illegal, no game changes."""
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise InputError(f"expected {len(self)} integers, not {given.dtype} of the shape {given.shape}")
        numbers = np.ascontiguousarray(given, np.int64)
        if (game := stepping.first_illegal(self._book, self._games, numbers)) >= 0:
            raise IllegalMoveError(f"action {given[game]} is illegal: see action_masks()", f"game {game}")
        room = self._earlier.shape[2]
        if room < self._setup["quiet_plies"] and self._games["quiet_plies"].max() == room:
            self._earlier = np.concatenate([self._earlier, np.empty_like(self._earlier)], axis=2)
        result = Step(np.zeros(len(self), np.float32), np.zeros(len(self), np.bool_))
        stepping.advance(self._book, self._setup, self._games, self._earlier, numbers, *result)
        stepping.list_actions(self._book, self._games, self._legal)
        return result
