"""The engine, without tables, against a plain alpha-beta search, OpenSpiel's MCTS bot or the perfect player.

    python benchmarks/engine_matches.py plain|mcts|perfect [--rules NAME] [--games 100] [--seconds 0.1]

Time is CPU time, so a busy machine weakens neither side. `perfect` needs the rule set's tables, and `mcts`
plays only classic.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import engine_plain

from horsemill.morris import CLASSIC, Move, Player, Position, Rules, Tablebase
from horsemill.morris.engine import Engine
from horsemill.morris.protocol.openings import openings

POINTS = CLASSIC.board.points
OPENING_PLIES = 4


class Side:
    """Counts the moves, work and time of a player. A move with no alternative takes none of them."""

    unit = "nodes"

    def __init__(self):
        self.moves = self.work = self.cpu = self.wall = 0

    def move(self, game):
        moves = game.position.legal_moves()
        if len(moves) == 1:
            return moves[0]
        cpu, wall = time.process_time(), time.perf_counter()
        move = self.think(game)
        self.moves += 1
        self.cpu += time.process_time() - cpu
        self.wall += time.perf_counter() - wall
        return move

    def can_play(self, game):
        return True

    def __str__(self):
        work = f"{self.work / self.moves:,.0f} {self.unit}, " if self.work else ""
        return f"{work}CPU {self.cpu / self.moves:.3f} s, wall {self.wall / self.moves:.3f} s a move"


class Searcher(Side):
    def __init__(self, seconds):
        super().__init__()
        self.engine, self.seconds = Engine(clock=time.process_time), seconds

    def think(self, game):
        result = self.engine.search(game, seconds=self.seconds)
        self.work += result.nodes
        return result.best


class Perfect(Side):
    def __init__(self, tables, seed):
        super().__init__()
        # Enough time to count every trap.
        self.think = Player("perfect", tables, seconds=60, seed=seed).choose


class Plain(Side):
    def __init__(self, seconds, seed):
        super().__init__()
        self.searcher, self.seconds = engine_plain.Searcher(seed), seconds

    def think(self, game):
        move, nodes = self.searcher.choose(game.position, self.seconds)
        self.work += nodes
        return move


class Mcts(Side):
    """The C++ bot with OpenSpiel's usual settings: UCT constant 2, one random rollout a leaf, solver on.

    It chooses a capture in a second search, and gets the full time for each.
    """

    unit = "simulations"

    def __init__(self, seconds, seed):
        import pyspiel

        super().__init__()
        self.spiel, self.seconds, self.seed = pyspiel, seconds, seed
        self.game = pyspiel.load_game("nine_mens_morris")
        self.rate = 20_000

    def state(self, game):
        state = self.game.new_initial_state()
        for move in game.moves:
            step = move.target if move.origin is None else len(POINTS) * (1 + move.origin) + move.target
            for action in (step, *move.captures):
                state.apply_action_with_legality_check(action)
        return state

    def can_play(self, game):
        """OpenSpiel calls a game drawn at its 200th turn."""
        return not self.state(game).is_terminal()

    def think(self, game):
        state = self.state(game)
        origin, target = divmod(self.act(state), len(POINTS))
        step = Move(origin - 1 if origin else None, target)
        if not game.position.completions(step)[0].captures:
            return step
        return Move(step.origin, step.target, [self.act(state)])

    def act(self, state):
        # The bot's own time limit is in wall time, so it gets the simulations that fit at its latest rate.
        self.seed += 1
        evaluator = self.spiel.RandomRolloutEvaluator(1, self.seed)
        simulations = round(self.rate * self.seconds) + 2
        bot = self.spiel.MCTSBot(self.game, evaluator, 2.0, simulations, 1000, True, self.seed, False)
        started = time.process_time()
        root = bot.mcts_search(state)
        if root.explore_count >= simulations:
            self.rate = simulations / (time.process_time() - started)
        self.work += root.explore_count
        action = root.best_child().action
        state.apply_action(action)
        return action


def play(game, engine, rival, side):
    engine.engine.clear()
    while not game.is_over() and rival.can_play(game):
        game.push((engine if game.position.turn == side else rival).move(game))
    winner = game.result().winner
    return "draws" if winner is None else "wins" if winner == side else "losses"


def main(arguments, tables):
    engine = Searcher(arguments.seconds)
    is_perfect = arguments.rival == "perfect"
    if is_perfect:
        tables.probe(
            Position.start(arguments.rules)
        )  # Without tables, stop with the command that builds them.
        rival = Perfect(tables, arguments.seed)
    else:
        rival = {"mcts": Mcts, "plain": Plain}[arguments.rival](arguments.seconds, arguments.seed)
    starts = openings(arguments.rules, OPENING_PLIES if is_perfect else 0, tables, arguments.seed)
    score, records = Counter(wins=0, draws=0, losses=0), []
    for number in range(arguments.games):
        game, side = next(starts), "black" if number % 2 else "white"
        score[play(game, engine, rival, side)] += 1
        game.tags.update({"White": arguments.rival, "Black": arguments.rival, side.capitalize(): "engine"})
        print(f"game {number + 1}: engine {side}, {len(game.moves)} plies, {game.result()}", flush=True)
        records.append(game.pgn())
        if arguments.out:
            arguments.out.write_text("\n".join(records))
    print(f"engine: {dict(score)}\nengine: {engine}\n{arguments.rival}: {rival}")
    if is_perfect:
        return int(score["wins"] > 0 or score["draws"] < 0.5 * arguments.games)
    return int(score["losses"] > 0 or (arguments.rival == "mcts" and score["wins"] < 0.8 * arguments.games))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rival", choices=["plain", "mcts", "perfect"])
    parser.add_argument("--rules", type=Rules.named, default=CLASSIC)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="save the games as PGN")
    with Tablebase.open() as opened:
        raise SystemExit(main(parser.parse_args(), opened))
