"""What a solve would need, worked out before it starts."""

from horsemill.chase.explicit.space import Space
from horsemill.chase.model.game import Game
from horsemill.chase.numerics.work import check_memory
from horsemill.errors import LimitError

MAX_STATES = 100_000_000
MAX_EXACT_STATES = 200_000
_MAX_NODES = 2**31

# Peak bytes, from measurements, rounded up.
_BYTES_A_NODE = 170
_BYTES_A_CHOOSING_NODE = 260
_BYTES_AN_EDGE = 6


def check_limits(space: Space, exact: bool) -> None:
    game, size = space.game, f"this game has {_about(space.states)} states up to symmetry"
    if space.states > MAX_STATES:
        raise LimitError(f"{size}; the limit is {MAX_STATES:,}: take a smaller board or fewer pieces")
    if exact and has_chance(game) and space.states > MAX_EXACT_STATES:
        raise LimitError(f"{size}; the limit for fractions is {MAX_EXACT_STATES:,}")
    nodes, edges = graph_size(space)
    if nodes > _MAX_NODES:
        raise LimitError(f"{size}, and with its rolls and moves more than {_MAX_NODES:,}, the limit")
    chooses = any(team.policy == "best" for team in game.teams)
    needed = nodes * (_BYTES_A_CHOOSING_NODE if chooses else _BYTES_A_NODE) + edges * _BYTES_AN_EDGE
    check_memory(needed, f"{size}, and")


def graph_size(space: Space) -> tuple[float, float]:
    """About how many nodes and edges the graph has."""
    game, turns, nodes, edges = space.game, float(space.positions), 0.0, 0.0
    for side in sorted(game.sides, key=lambda side: game.policy(side) != "best"):
        team, moves = game.team(side), space.moves_a_turn(side)[0]
        inner = len(team.die) + (2 * len(team.weights) if team.slips else 0)
        nodes, edges = nodes + turns * (1 + inner), edges + turns * (inner + moves)
        turns *= moves if game.together else 1
    return nodes, edges


def has_chance(game: Game) -> bool:
    return any(team.policy == "random" or team.die or team.slips for team in game.teams)


def _about(count: int) -> str:
    return f"about {count:,}" if count < 10**15 else f"about {count:.1e}"
