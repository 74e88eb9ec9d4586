"""The door to the PettingZoo environment, which opens without PettingZoo installed."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.rule_set import CLASSIC, Rules

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


def environment(
    rules: Rules | str = CLASSIC,
    *,
    draws: DrawRules | None = None,
    tables: Tablebase | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo `AECEnv` in which `player_0` is White and `player_1` is Black.

    With `tables`, each agent's `info["value"]` is its result under perfect play from here on. As in
    PettingZoo's own board games, an action that the mask forbids ends the game with a reward of -1.
    """
    if find_spec("pettingzoo") is None:
        raise ImportError("morris.environment needs PettingZoo: pip install 'horsemill[rl]'")
    from pettingzoo.utils import wrappers

    from horsemill.morris.learning.turn_based import MorrisEnvironment

    bare = MorrisEnvironment(Rules.named(rules), draws or DrawRules(), tables, render_mode)
    return wrappers.OrderEnforcingWrapper(
        wrappers.AssertOutOfBoundsWrapper(wrappers.TerminateIllegalWrapper(bare, illegal_reward=-1))
    )
