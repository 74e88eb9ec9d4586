"""A slow, plain twin of the general chase solver: all that `Rules` reaches, no symmetry, fractions."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

from horsemill.chase import Game
from horsemill.chase.model.game import SIDES
from horsemill.chase.model.rules import Rules
from horsemill.errors import InvalidGameError

GRID_PIECES = ["king", "wazir", "rook", "knight", "bishop", "fsW", "WfF", "R2", "RD", "rW", "fK"]


def generated_file(seed, policies=("random", "random"), most_states=120):
    """A small game with a random mix of all that a file can say. Few special squares leave some symmetry."""
    rng = random.Random(seed)
    while True:
        try:
            game = Game.parse(_text(rng, policies))
        except InvalidGameError:
            continue
        if 4 <= len(explore(game, most_states)) <= most_states:
            return game


def _text(rng, policies):
    shape = rng.choice(["grid", "grid", "torus", "track", "hex", "map"])
    edges = [f"{a} {rng.choice(['', '', '>'])} {rng.randrange(a)}" for a in [*range(1, 7), 3, 5, 6]]
    board, pieces = {
        "grid": (f'board = "{rng.choice(["3x3", "3x2", "2x4"])}"', GRID_PIECES),
        "torus": (f'board = "{rng.choice(["3x3", "4x2"])}"\ntorus = true', GRID_PIECES),
        "track": (f'board = "{rng.randint(5, 8)}x1"\ntorus = true', ["W", "rW", "lW", "rD", "r(3,0)", "R"]),
        "hex": ('board = "hex 2"', ["W", "R", "(2,0)"]),
        "map": (f"edges = {edges}", ["W", "W(2,0)", "(2,0)"]),
    }[shape]
    squares = Game.parse(f'{board}\n[white]\npieces = "W"').board.squares
    lines = [board]

    def maybe(chance, line):
        lines.extend([line] if rng.random() < chance else [])

    maybe(0.15, f"holes = {rng.sample(squares, 1)}")
    maybe(0.2 * (shape == "grid"), 'edge = "fall"')
    maybe(0.3, 'turns = "together"')
    maybe(0.3, f'meeting = "{rng.choice(SIDES)}"')
    for side, policy in zip(SIDES, policies, strict=False):
        kinds = rng.choices(rng.sample(pieces, 2), k=rng.choice([1, 1, 2] if policies[1:] else [1, 2, 3]))
        starts = [kind + (f"@{rng.choice(squares)}" if rng.random() < 0.8 else "") for kind in kinds]
        lines += [f"[{side}]", f"pieces = {starts}", f'policy = "{policy}"']
        faces = [f'"{face}" = {rng.randint(1, 3)}' for face in rng.sample([*pieces, "stay"], 2)]
        maybe(0.4, f"die = {{ {', '.join(faces)} }}")
        maybe(0.3 * (policy == "best"), f"slips = {rng.choice([0.25, 0.1])}")
        for key in ("goals", "traps", "barred"):
            maybe(0.25 if policies[1:] else 0.7, f"{key} = {rng.sample(squares, 1)}")
    return "\n".join(lines)


def starts(game):
    placing, owners = game.placing(), Rules(game).owners
    ranges = [
        [square for square in range(game.board.size) if square not in {*placing, *game.team(side).barred}]
        if fixed is None
        else [fixed]
        for side, fixed in zip(owners, placing, strict=True)
    ]
    distinct = len(set(placing) - {None}) + placing.count(None)
    return [(position, 1) for position in product(*ranges) if len(set(position)) == distinct]


def outcomes(rules, state, plan):
    """The chance of each next state or winner. `plan(side, face, moves)` is a best side's move."""
    position, ply = state
    turns = []
    for side in rules.movers(ply):
        team, turn = rules.game.team(side), Counter()
        for face, weight in enumerate(team.weights):
            moves, roll = rules.moves(position, side, face) or [None], Fraction(weight, sum(team.weights))
            careful = 1 - team.slips if plan and team.policy == "best" else 0
            if careful:
                turn[plan(side, face, moves)] += roll * careful
            for move in moves:
                turn[move] += roll * (1 - careful) / len(moves)
        turns.append((+turn).items())
    found, following = Counter(), 1 if rules.movers(ply + 1) == rules.movers(1) else 2
    for both in product(*turns):
        after, winner = rules.play(position, dict(zip(rules.movers(ply), [m for m, _ in both], strict=True)))
        found[winner or (after, following)] += math.prod(chance for _, chance in both)
    return found


def explore(game, most=math.inf):
    """Each state is a position and the ply of the round."""
    rules, queue = Rules(game), starts(game)
    for state in queue:
        if len(queue) > most:
            break
        queue += [new for new in outcomes(rules, state, None) if new not in SIDES and new not in queue]
    return queue


def chain_under(solution):
    rules = Rules(solution.game)

    def plan_at(position):
        def plan(side, face, moves):
            move = solution.choice(position, side, face)
            assert move in moves
            return move

        return plan

    return {state: outcomes(rules, state, plan_at(state[0])) for state in explore(solution.game)}


def alternatives(solution, state):
    """For each best side to move, face and move: the side, and the outcomes if it changed just that move."""
    rules = Rules(solution.game)
    for side in rules.movers(state[1]):
        for face in range(len(rules.faces(side))) if solution.game.policy(side) == "best" else ():
            for move in rules.moves(state[0], side, face):

                def plan(side, rolled, _, face=face, move=move):
                    return move if rolled == face else solution.choice(state[0], side, rolled)

                yield side, face, outcomes(rules, state, plan)


def best_values(solution, payoffs, most_plies=3000):
    """Value iteration from 0, with White playing for much of the winners' payoffs and Black for little."""
    options = {}
    for state, own in chain_under(solution).items():
        faces = {}
        for side, face, changed in alternatives(solution, state):
            faces.setdefault((max if side == "white" else min, face), []).append(_floats(changed))
        options[state] = _floats(own), faces
    value = dict.fromkeys(options, 0.0) | dict(zip(SIDES, payoffs, strict=True))

    def mean(chances):
        return sum(chance * value[following] for following, chance in chances)

    for _ in range(most_plies):
        before, value = (
            value,
            value
            | {
                state: mean(own)
                + sum(best(map(mean, moves)) - mean(own) for (best, _), moves in faces.items())
                for state, (own, faces) in options.items()
            },
        )
        if all(abs(value[state] - before[state]) < 1e-13 for state in options):
            break
    return value


def _floats(chances):
    return [(following, float(chance)) for following, chance in chances.items()]
