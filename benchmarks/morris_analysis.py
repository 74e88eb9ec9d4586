"""The speed of `analyze`, and how far review, puzzles and the levels can be trusted without tables.

    python benchmarks/morris_analysis.py start
    python benchmarks/morris_analysis.py review FILE [--games 20] [--seconds 0.1]
    python benchmarks/morris_analysis.py puzzles [--count 10]
    python benchmarks/morris_analysis.py levels [--games 20] [--seconds 0.1]

All but `levels` need the classic tables.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter
from itertools import islice, pairwise
from pathlib import Path

import psutil

from horsemill import morris
from horsemill.morris.engine import Engine

RUNS = 15


def process_seconds(*arguments):
    """The median wall and CPU time of a Python process."""
    walls, before = [], sum(psutil.Process().cpu_times()[2:4])
    for _ in range(RUNS):
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        walls.append(time.perf_counter() - started)
    return statistics.median(walls), (sum(psutil.Process().cpu_times()[2:4]) - before) / RUNS


def start(_, tables):
    tables.probe(morris.Position.start())
    bare, bare_cpu = process_seconds("-c", "pass")
    ours, our_cpu = process_seconds("-m", "horsemill", "morris", "analyze", str(morris.Position.start()))
    print(f"python -c pass: {bare:.3f} s, CPU {bare_cpu:.3f} s")
    print(f"analyze: {ours:.3f} s, CPU {our_cpu:.3f} s, {ours / bare:.1f} times as long")


def review(arguments, tables):
    counts = Counter()
    for game in islice(morris.read_games(arguments.file.read_bytes(), "classic"), arguments.games):
        tables.probe(game.start)
        truth, guess = morris.review(game, tables), morris.review(game, seconds=arguments.seconds)
        for true, guessed in zip(truth.moves, guess.moves, strict=True):
            counts["moves"] += 1
            counts["true mistakes"] += true.is_mistake
            counts["called mistakes"] += guessed.is_mistake
            counts["called mistakes, rightly"] += guessed.is_mistake and true.is_mistake
            counts["true mistakes marked as any fault"] += guessed.is_fault and true.is_mistake
            for claim, fact in ((guessed.before, true.before), (guessed.after, true.after)):
                counts["false proofs"] += claim.value not in (None, fact.value) or claim.plies not in (
                    None,
                    fact.plies,
                )
        counts["games"] += 1
        counts["same deciding move"] += truth.deciding_ply == guess.deciding_ply
    for name, count in counts.items():
        print(f"{name}: {count}")
    return counts["false proofs"]


def puzzles(arguments, tables):
    false_claims = 0
    Engine()  # Loading it is no part of a hunt.
    for theme in (None, *morris.THEMES):
        for source in (tables,) if theme == "only-defence" else (tables, None):
            started = time.process_time()
            found = list(
                morris.find_puzzles(source, theme=theme, count=arguments.count, seconds=arguments.seconds)
            )
            seconds = time.process_time() - started
            single = sum(len(good_moves(each, tables)) == 1 for each in found)
            false_claims += sum(not is_sound(each, tables) for each in found)
            print(
                f"{theme or 'any'}, {'tables' if source else 'search'}: {len(found)} in {seconds:.1f} s "
                f"of CPU, {single} with one good move"
            )
    print(f"false proofs: {false_claims}")
    return false_claims


def good_moves(puzzle, tables):
    """The plies to the end after each move that keeps the puzzle's value."""
    outcomes = tables.probe_moves(puzzle.position)
    return {move: each.plies for move, each in outcomes.items() if each.value == puzzle.value}


def is_sound(puzzle, tables):
    good = good_moves(puzzle, tables)
    if not puzzle.only_move:
        good = {move: plies for move, plies in good.items() if plies <= puzzle.plies}
    return good == {puzzle.solution: puzzle.plies}


def levels(arguments, _):
    for weaker, stronger in pairwise(morris.LEVELS):
        score = Counter()
        for seed in range(arguments.games):
            side = "white" if seed % 2 else "black"
            players = [
                morris.Player(each, seconds=arguments.seconds, seed=seed) for each in (weaker, stronger)
            ]
            game = morris.Game()
            while not game.is_over():
                game.push(players[game.position.turn == side].choose(game))
            score[{None: "draws", side: "wins"}.get(game.result().winner, "losses")] += 1
        print(f"{stronger} against {weaker}: +{score['wins']} ={score['draws']} -{score['losses']}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    parsers = {run: commands.add_parser(run.__name__) for run in (start, review, puzzles, levels)}
    for run, each in parsers.items():
        each.set_defaults(run=run)
    parsers[review].add_argument("file", type=Path)
    for run in (review, levels):
        parsers[run].add_argument("--games", type=int, default=20)
        parsers[run].add_argument("--seconds", type=float, default=0.1)
    parsers[puzzles].add_argument("--count", type=int, default=10)
    parsers[puzzles].add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    with morris.Tablebase.open() as tables:
        return 1 if arguments.run(arguments, tables) else 0


if __name__ == "__main__":
    sys.exit(main())
