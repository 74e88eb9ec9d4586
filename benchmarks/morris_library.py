"""The Morris library beside OpenSpiel's `nine_mens_morris`, both through their Python API.

python benchmarks/morris_library.py playouts   # whole turns a second in random games
python benchmarks/morris_library.py reading    # 10,000 games as PGN and as PlayOK records
python benchmarks/morris_library.py agree      # the same legal turns at every ply of 5,000 games
"""

import argparse
import random
import statistics
import sys
import time
from itertools import pairwise

import pyspiel

from horsemill import morris

LONGEST = 200  # OpenSpiel stops a game after this many turns, so ours stop there too.
POINTS = len(morris.POINT_NAMES)
FLOOR = 0.25
PEER = pyspiel.load_game("nine_mens_morris")


def timed(work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments)
    return result, time.perf_counter() - wall, time.process_time() - cpu


def peer_playouts(games, choice):
    """The finished states: their turns are counted off the clock."""
    states = []
    for _ in range(games):
        state = PEER.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(choice(actions))
        states.append(state)
    return states


def peer_turns(states):
    """A capture is a second action by the same player."""
    turns = 0
    for state in states:
        players = [action.player for action in state.full_history()]
        turns += 1 + sum(one != another for one, another in pairwise(players))
    return turns


def step_playouts(games, choice):
    """Choose the step, then the capture, as OpenSpiel does."""
    turns = 0
    for _ in range(games):
        position = morris.Position.start()
        for _ in range(LONGEST):
            if not (steps := position.legal_steps()):
                break
            moves = position.completions(choice(steps))
            position = position.play(choice(moves) if len(moves) > 1 else moves[0])
            turns += 1
    return turns


def whole_turn_playouts(games, choice):
    turns = 0
    for _ in range(games):
        position = morris.Position.start()
        for _ in range(LONGEST):
            if not (moves := position.legal_moves()):
                break
            position = position.play(choice(moves))
            turns += 1
    return turns


def playouts(games):
    runners = {
        "OpenSpiel": (peer_playouts, peer_turns),
        "legal_steps, completions, play": (step_playouts, int),
        "legal_moves, play": (whole_turn_playouts, int),
    }
    rates = {name: [] for name in runners}
    # Short rounds in turn, so that a change in the machine's load falls on all alike.
    for seed in range(20):
        for name, (run, count) in runners.items():
            result, wall, cpu = timed(run, max(games // 20, 1), random.Random(seed).choice)
            rates[name].append((count(result) / wall, count(result) / cpu))
    medians = {name: list(map(statistics.median, zip(*each, strict=True))) for name, each in rates.items()}
    for name, (by_wall, by_cpu) in medians.items():
        ratio = by_cpu / medians["OpenSpiel"][1]
        print(f"{name:32} {by_wall:9,.0f} turns/s wall {by_cpu:9,.0f} CPU   {ratio:.2f} of OpenSpiel")
    return medians["legal_steps, completions, play"][1] >= FLOOR * medians["OpenSpiel"][1]


def random_game(rng, rules):
    """As long as people's games: 20 to 100 plies."""
    game = morris.Game(rules=rules, tags={"Event": "Benchmark", "White": "Ann", "Black": "Bob"})
    for _ in range(rng.randint(20, 100)):
        if not (moves := game.position.legal_moves()):
            break
        game.push(rng.choice(moves))
    return game


def count_plies(text):
    return sum(game.end.ply for game in morris.read_games(text))


def reading(games):
    for format, rules in (("pgn", morris.CLASSIC), ("playok", morris.TOURNAMENT)):
        rng = random.Random(0)
        records = [random_game(rng, rules).write(format) for _ in range(games)]
        for share in (records[: games // 10], records):
            text = "\n".join(share)
            plies, wall, cpu = timed(count_plies, text)
            size = f"{len(share):6,} games {plies:8,} plies {len(text) / 1e6:4.1f} MB"
            print(
                f"{format:7}{size}   wall {wall:5.2f} s   CPU {cpu:5.2f} s   {len(share) / cpu:,.0f} games/s"
            )
    return True


def actions_of(move):
    step = move.target if move.origin is None else POINTS * (1 + move.origin) + move.target
    return (step, *move.captures)


def peer_whole_turns(state):
    turns = set()
    for step in state.legal_actions():
        after = state.child(step)
        takes = after.legal_actions() if after.current_player() == state.current_player() else []
        turns |= {(step, capture) for capture in takes} or {(step,)}
    return turns


def agree(games):
    rng, plies, decided = random.Random(0), 0, 0
    for number in range(games):
        state, position = PEER.new_initial_state(), morris.Position.start()
        # The peer's last turn is left out: it ends the game before a capture can be chosen.
        for _ in range(LONGEST - 1):
            moves = position.legal_moves()
            if {actions_of(move) for move in moves} != peer_whole_turns(state):
                sys.exit(f"game {number}: the legal turns differ in {position}")
            if not moves:
                if state.returns() != {"white": [1, -1], "black": [-1, 1]}[position.winner()]:
                    sys.exit(f"game {number}: the winner differs in {position}")
                decided += 1
                break
            move = rng.choice(moves)
            for action in actions_of(move):
                state.apply_action(action)
            position, plies = position.play(move), plies + 1
    print(f"{games:,} games ({decided:,} decided), {plies:,} plies: the same legal turns and winners")
    return True


if __name__ == "__main__":
    jobs = {"playouts": (playouts, 4000), "reading": (reading, 10_000), "agree": (agree, 5000)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    job, usual_games = jobs[arguments.job]
    sys.exit(0 if job(arguments.games or usual_games) else 1)
