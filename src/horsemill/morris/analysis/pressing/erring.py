"""How players err: they look a few plies ahead, judge what they see by eye, and play what looks about best.

The eye is the engine's evaluation. A mistake is likely where it looks good within that horizon.
"""

import math
from dataclasses import dataclass

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.valuation import Valuation
from horsemill.morris.analysis.values import MoveValue, likeliest, worth
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

#: The plies that the player sees.
HORIZON = 5
#: The share of careful and of hasty moves, each with the loss of worth that makes a move e times rarer.
MOODS = ((0.8, 0.03), (0.2, 0.15))
#: Without tables, what is a mistake is estimated by a deeper search.
_JUDGE_DEPTH, _JUDGE_SECONDS = 8, 0.1
_MOST_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Option:
    """A move, the `chance` that it is played, and how it `looks` to its player, from -1 to 1."""

    move: Move
    chance: float
    looks: float
    is_mistake: bool


def options(standing: Standing, analyst: Analyst) -> list[Option]:
    """Every move of an unfinished game, the likeliest first."""
    looks = {each.move: worth(each) for each in analyst.scored(standing, _MOST_SECONDS, HORIZON)}
    chances = dict.fromkeys(looks, 0.0)
    best = max(looks.values())
    for share, blur in MOODS:
        weights = {move: math.exp((value - best) / blur) for move, value in looks.items()}
        total = sum(weights.values())
        for move, weight in weights.items():
            chances[move] += share * weight / total
    sound = set(sound_moves(standing, analyst))
    found = [Option(move, chance, looks[move], move not in sound) for move, chance in chances.items()]
    return sorted(found, key=lambda each: -each.chance)


def sound_moves(standing: Standing, analyst: Analyst) -> list[Move]:
    """The moves that keep the value, or without tables those that seem to."""
    moves: list[MoveValue]
    if tables := analyst.tables_for(standing.position):
        moves = Valuation(standing, tables, effort=0, stop=analyst.stop).moves()
    else:
        moves = analyst.scored(standing, _JUDGE_SECONDS, _JUDGE_DEPTH)
    return [each.move for each in moves if likeliest(each) == likeliest(moves[0])]
