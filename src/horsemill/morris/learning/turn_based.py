"""One game behind PettingZoo's interface for agents that act in turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris.analysis.valuation import value_of
from horsemill.morris.formats import board_text, status
from horsemill.morris.learning.encoding import action_count, actions_of, observations
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.move import MOST_CAPTURES, Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import mask_of, points_of
from horsemill.morris.rules.wording import counted, listed

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_AGENTS = {"white": "player_0", "black": "player_1"}
_NUMBERS = {"win": 1, "draw": 0, "loss": -1}
_RENDER_MODES = ["ansi", "human", "rgb_array"]


class MorrisEnvironment(AECEnv):  # type: ignore[misc]
    """`standing` is the game after the last whole turn, and `moves` are the turns that led there."""

    agent_selection: str
    terminations: dict[str, bool]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "morris_v0",
        "render_modes": _RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules, draws: DrawRules, tables: Tablebase | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(f"render_mode is {listed(_RENDER_MODES)}, not {render_mode!r}")
        self.rules, self.draws, self.tables, self.render_mode = rules, draws, tables, render_mode
        self.possible_agents = list(_AGENTS.values())
        actions, full = action_count(rules.board), rules.board.full
        most = observations(
            full,
            full,
            rules.stones,
            rules.stones,
            rules,
            to_take=MOST_CAPTURES,
            quiet_plies=draws.quiet_plies or np.finfo(np.float32).max,
        )
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.zeros_like(most), most),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so `seed` does nothing. `options["position"]` is where to begin."""
        start = (options or {}).get("position") or Position.start(self.rules)
        start = Position.parse(start, self.rules) if isinstance(start, str) else start
        if start.rules != self.rules:
            raise InputError(
                f"the position is under {start.rules} rules, and the environment under {self.rules}"
            )
        self.agents = self.possible_agents.copy()
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.moves: list[Move] = []
        self._begin_turn(Standing(start, self.draws))
        self._publish()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._choices:
            raise IllegalMoveError(f"action {action} is illegal here: see the observation's action_mask")
        self._cumulative_rewards[agent] = 0
        self._acted.append(int(action))
        self._candidates = self._choices[int(action)]
        if len(self._acted) > len(self._candidates[0].captures):
            self.moves.append(self._candidates[0])
            self._begin_turn(self.standing.play(self._candidates[0]))
        self._publish()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The board as it is now, even in the middle of a turn, from this agent's side."""
        view, mask = self._view(), np.zeros(action_count(self.rules.board), np.int8)
        sides = [(view.mover, view.mover_in_hand), (view.other, view.other_in_hand)]
        is_mover = agent == _AGENTS[view.turn]
        (own, hand), (other, other_hand) = sides if is_mover else sides[::-1]
        mask[list(self._choices)] = is_mover
        count = 0 if self._acted else self.standing.quiet_plies
        row = observations(
            own, other, hand, other_hand, self.rules, to_take=self._to_take(), quiet_plies=count
        )
        return {"observation": row, "action_mask": mask}

    def render(self) -> str | NDArray[np.uint8] | None:
        view = self._view()
        if self._acted:
            caption = f"{view.turn.title()} has {counted(self._to_take(), 'stone')} to take"
        else:
            caption = f"Drawn: {why}" if (why := self.standing.draw()) else status(view)
        if self.render_mode == "rgb_array":
            from horsemill.morris.learning.frames import draw_frame

            return draw_frame(view, caption)
        text = f"{board_text(view)}\n{caption}"
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _begin_turn(self, standing: Standing) -> None:
        self.standing = standing
        self._acted: list[int] = []
        #: The legal moves that begin with the actions of this turn.
        self._candidates = [] if standing.draw() else standing.position.legal_moves()

    def _publish(self) -> None:
        self._choices: dict[int, list[Move]] = {}
        takeable = self.rules.takeable(self._view().other)
        for move in self._candidates:
            for action in points_of(move.taken & takeable) if self._acted else actions_of(move)[:1]:
                self._choices.setdefault(action, []).append(move)
        position = self.standing.position
        winner = None if self._choices else position.winner()
        self.agent_selection = _AGENTS[position.turn]
        self.terminations = dict.fromkeys(self.agents, not self._choices)
        self.rewards = {
            agent: (1 if side == winner else -1) if winner else 0 for side, agent in _AGENTS.items()
        }
        self._accumulate_rewards()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self.tables is not None:
            value = self._value()
            for agent, info in self.infos.items():
                info["value"] = value and (value if agent == self.agent_selection else -value)
        if self.render_mode == "human":
            self.render()

    def _value(self) -> int | None:
        """For the agent to act: 1, 0 or -1, or None if it is not proven."""

        def number(standing: Standing) -> int | None:
            return _NUMBERS.get(value_of(standing, self.tables).value or "")

        if not self._acted:
            return number(self.standing)
        replies = {number(self.standing.play(move)) for move in self._candidates}
        if -1 not in replies and None in replies:
            return None
        return -min(reply for reply in replies if reply is not None)

    def _to_take(self) -> int:
        return len(self._candidates[0].captures) + 1 - len(self._acted) if self._acted else 0

    def _view(self) -> Position:
        position = self.standing.position
        if not self._acted:
            return position
        step = self._candidates[0].step
        own, other = position.mover ^ step.touched, position.other ^ mask_of(self._acted[1:])
        hands = position.mover_in_hand - (step.origin is None), position.other_in_hand
        if position.white_to_move:
            return Position(own, other, True, *hands, self.rules)
        return Position(other, own, False, *hands[::-1], self.rules)
