"""Who is ahead, in a sentence that claims no more than is proven. The terminal and the page both show it."""

import math

from horsemill.chase.model.game import Game, Side, Start
from horsemill.chase.odds import DRAW_MARGIN, Odds
from horsemill.chase.solution import Solution


def word_near_ties(game: Game) -> str:
    """What is not proven of a solution with `near_ties`."""
    unproven = "the length holds" if game.is_pair else "the length and the chance of no end hold"
    return f"some best moves are too close to tell apart; {unproven} for the ones chosen here"


def sum_up(solution: Solution, white: Start, black: Start) -> str:
    odds, winners = solution.odds(white, black), solution.possible_winners(white, black)
    return word_verdict(odds, winners, solitaire=len(solution.game.sides) == 1)


def word_verdict(odds: Odds, winners: tuple[Side, ...], *, solitaire: bool = False) -> str:
    """`winners` are the sides with any chance at all: a bound cannot tell a tiny chance from none."""
    if not winners:
        return "Nobody can win: the game never ends."
    if len(winners) == 1:
        return _only(winners[0], odds, solitaire)
    doubt = 2 * odds.error_bound
    if float(odds.white + odds.black) + doubt < DRAW_MARGIN:
        return "The game hardly ever ends, if at all: the chance is below 1e-6."
    lead = abs(float(odds.white - odds.black))
    if odds.verdict == "draw" and lead + doubt < DRAW_MARGIN:
        return "A draw: the two chances differ by less than 1e-6."
    if odds.verdict == "draw" or lead <= doubt:
        return "The two chances are too close to tell apart."
    if min(float(odds.white), float(odds.black)) + doubt < DRAW_MARGIN:
        how = "lose" if solitaire and odds.verdict == "black" else "win"
        who = "White" if solitaire else odds.verdict.title()
        return f"{who} is all but sure to {how}{', if the game ends' * (odds.expected_plies == math.inf)}."
    if solitaire:
        return (
            f"White is likelier to {'win than to lose' if odds.verdict == 'white' else 'lose than to win'}."
        )
    return f"{odds.verdict.title()} is likelier to win."


def _only(side: Side, odds: Odds, solitaire: bool) -> str:
    is_sure = odds.expected_plies < math.inf
    if solitaire and side == "black":
        return "White is sure to lose." if is_sure else "White cannot win, but may play on for ever."
    if is_sure:
        return f"{side.title()} is sure to win."
    if solitaire:
        return "White cannot lose, but may play on for ever."
    return f"Only {side.title()} can win, but the game may never end."
