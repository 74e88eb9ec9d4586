"""A record that goes on past a draw was not played under that rule."""

import math
from dataclasses import replace

from horsemill.morris.formats.notation import move_number
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.position import Position


def drop_ignored_draw_rules(game: Game) -> None:
    """Turn off each rule that the players did not stop for, with a warning."""
    draws = game.draws
    seen: dict[Position, int] = {}
    soonest = min(draws.quiet_plies or math.inf, draws.ending_quiet_plies or math.inf)
    for node in [game.root, *game.root.line()][:-1]:
        if not node.quiet_plies:
            continue
        if node.quiet_plies == 1 or node.ply == 1:
            seen = {node.parent.position: 1} if node.parent else {}
        seen[node.position] = times = seen.get(node.position, 0) + 1
        # Finding the earlier positions takes a walk back through the game, so only a repetition gets them.
        if times == draws.repetitions:
            standing = game.standing(node)
        elif node.quiet_plies >= soonest:
            standing = Standing(node.position, draws, node.quiet_plies)
        else:
            continue
        while reason := standing.draw():
            game.draws = draws = _without_the_rule(standing)
            standing = replace(standing, draws=draws)
            game.warnings.append(
                f"move {move_number(game, node.ply)}: play goes on past a draw ({reason}), "
                "so it seems to have been played without that rule"
            )


def _without_the_rule(drawn: Standing) -> DrawRules:
    if drawn.repeated():
        return replace(drawn.draws, repetitions=None)
    if drawn.draws.limit(drawn.position) == drawn.draws.quiet_plies:
        return replace(drawn.draws, quiet_plies=None)
    return replace(drawn.draws, ending_quiet_plies=None)
