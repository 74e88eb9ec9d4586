"""Which networks estimate the positions of a rule set."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from horsemill.morris.engine.evaluation.network import read_networks
from horsemill.morris.engine.evaluation.starter import starter_networks
from horsemill.morris.rules.rule_set import Rules

#: A file for each rule set that has been fitted, named after it.
WEIGHTS = Path(__file__).with_name("weights")


@lru_cache(16)
def networks_for(rules: Rules) -> NDArray[np.void]:
    """Those fitted to the most similar rules that have met all such positions, or else the starters."""
    fitted = {Rules.named(path.stem): path for path in sorted(WEIGHTS.glob("*.npz"))}
    usable = [
        each
        for each in fitted
        if (each.board, each.slide_early) == (rules.board, rules.slide_early)
        and each.stones >= rules.stones
        and each.flying >= rules.flying
    ]
    if not usable:
        return starter_networks(rules.board)
    return read_networks(fitted[min(usable, key=lambda each: _differences(each, rules))])


def _differences(one: Rules, another: Rules) -> list[bool]:
    """Those that change the play most come first."""
    switches = ("flying", "stones", "take_from_mills", "double_capture", "swing_back", "full_board")
    return [getattr(one, switch) != getattr(another, switch) for switch in switches]
