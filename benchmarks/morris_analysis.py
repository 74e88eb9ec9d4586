"""The speed of `analyze` and `review`, and how far review, puzzles and the levels can be trusted.

    python benchmarks/morris_analysis.py start
    python benchmarks/morris_analysis.py proven FILE... [--peer PYTHON]
    python benchmarks/morris_analysis.py wins FILE... [--count 1000]
    python benchmarks/morris_analysis.py accuracy [--games 20] [--search]
    python benchmarks/morris_analysis.py review FILE [--games 20] [--seconds 0.1]
    python benchmarks/morris_analysis.py puzzles [--count 10]
    python benchmarks/morris_analysis.py levels [--games 20] [--seconds 0.1]

All but `levels` need the classic tables. PYTHON is an interpreter with another version of horsemill.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path

import psutil

from horsemill import morris
from horsemill.morris.analysis.review.accuracy import accuracy as accuracy_of
from horsemill.morris.analysis.review.reviewer import standings
from horsemill.morris.analysis.valuation import value_of
from horsemill.morris.engine import Engine

RUNS = 15
TIMED_REVIEW = """
import pathlib, sys, time
from horsemill import morris
games = list(morris.read_games(pathlib.Path(sys.argv[1]).read_bytes(), "classic"))
started = time.process_time()
with morris.Tablebase.open() as tables:
    for game in games:
        morris.review(game, tables)
print(time.process_time() - started)
"""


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


def games_in(files):
    return [game for file in files for game in morris.read_games(file.read_bytes(), "classic")]


def proven(arguments, tables):
    moves = [each for game in games_in(arguments.files) for each in morris.review(game, tables).moves]
    count = sum(each.proven for each in moves)
    print(f"proven: {count} of {len(moves)} moves, {count / len(moves):.2%}")
    changed = sum(bool(each.before.caveat or each.after.caveat) for each in moves)
    print(f"moves with a value that a draw rule changes: {changed}")
    if arguments.peer:
        runs = [
            [
                float(subprocess.check_output([python, "-c", TIMED_REVIEW, arguments.files[0]]))
                for python in (sys.executable, arguments.peer)
            ]
            for _ in range(5)
        ]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        print(f"review of the first file: {ours:.2f} s of CPU, the peer {theirs:.2f} s, {ours / theirs:.2f}")


def hard_wins(games, tables, chance):
    """Kinds of game in turn, most with a draw rule near: its name, and the game as it stands."""
    real = [each for game in games for each in standings(game) if tables.probe(each.position).plies]
    near = [
        each
        for each in real
        if len(set(each.earlier)) < len(each.earlier)
        or each.quiet_plies + tables.probe(each.position).plies > 100
    ]
    chance.shuffle(near)
    long = long_wins(tables, chance)
    while True:
        yield "real", chance.choice(real)
        if near:
            yield "real, near a draw rule", near.pop()
        each = chance.choice([each for each in chance.sample(real, 50) if not each.position.mover_in_hand])
        count = chance.randint(
            max(len(each.earlier), 100 - tables.probe(each.position).plies), 99 + len(each.earlier)
        )
        yield "real, with a high count", replace(each, quiet_plies=min(count, 99))
        yield "longer than 100 plies", morris.Standing(next(long))


def long_wins(tables, chance):
    """From random boards, many at a time, since so few are won that late."""
    while True:
        movers, others = [], []
        for _ in range(200_000):
            own, other = chance.randint(5, 9), chance.randint(4, 9)
            bits = [1 << point for point in chance.sample(range(24), own + other)]
            movers.append(sum(bits[:own]))
            others.append(sum(bits[own:]))
        for row in (tables.probe_many(movers, others)[1] > 100).nonzero()[0]:
            yield morris.Position(movers[row], others[row])


def wins(arguments, tables):
    """`perfect` plays out announced wins. The loser is `perfect` too, or steers for repetitions."""
    chance, counts = random.Random(0), Counter()
    perfect = morris.Player("perfect", tables, seed=0, seconds=0.01)
    for kind, standing in hard_wins(games_in(arguments.files), tables, chance):
        known = value_of(standing, tables)
        if known.value not in ("win", "loss"):
            counts[f"not announced: {known.value or 'unproven'}"] += 1
            continue
        winner_is_white = standing.position.white_to_move == (known.value == "win")
        is_sly, played = counts["announced"] % 2, 0
        while not standing.is_over():
            returns = []
            if is_sly and standing.position.white_to_move != winner_is_white:
                moves = standing.position.legal_moves()
                returns = [move for move in moves if standing.position.play(move) in standing.earlier]
            standing = standing.play(chance.choice(returns) if returns else perfect.choose(standing))
            played += 1
        is_won = standing.position.winner() == ("white" if winner_is_white else "black")
        counts.update(
            ["announced", f"announced: {kind}"] + ["announced without a distance"] * (not known.plies)
        )
        counts["won, and within any distance given"] += is_won and played <= (known.plies or played)
        if counts["announced"] == arguments.count:
            break
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")
    return counts["announced"] - counts["won, and within any distance given"]


def accuracy(arguments, tables):
    """Each level against `club`, colours alternating."""
    for level in ("random", *morris.LEVELS):
        # The other levels stop at their depth, and `perfect` would spend its time on pressing in a draw.
        seconds = 0.01 if level == "perfect" else 60
        summaries = []
        for seed in range(arguments.games):
            side, chance, game = "white" if seed % 2 else "black", random.Random(seed), morris.Game()
            club = morris.Player("club", seed=1000 + seed, seconds=60)
            own = None if level == "random" else morris.Player(level, tables, seed=seed, seconds=seconds)
            while not game.is_over():
                player = own if game.position.turn == side else club
                game.push(player.choose(game) if player else chance.choice(game.position.legal_moves()))
            result = morris.review(game, None if arguments.search else tables, seconds=arguments.seconds)
            summaries.append(getattr(result, side))
        totals = (
            sum(getattr(each, name) for each in summaries) for name in ("sound", "expected", "decisions")
        )
        mean = statistics.mean(each.accuracy for each in summaries if each.decisions)
        print(f"{level}: {mean:.0%} a game, {accuracy_of(*totals):.0%} over all decisions", flush=True)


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
    parsers = {
        run: commands.add_parser(run.__name__)
        for run in (start, proven, wins, accuracy, review, puzzles, levels)
    }
    for run, each in parsers.items():
        each.set_defaults(run=run)
    parsers[review].add_argument("file", type=Path)
    for run in (proven, wins):
        parsers[run].add_argument("files", type=Path, nargs="+")
    parsers[proven].add_argument("--peer")
    parsers[wins].add_argument("--count", type=int, default=1000)
    parsers[accuracy].add_argument("--search", action="store_true", help="review without the tables")
    for run in (accuracy, review, levels):
        parsers[run].add_argument("--games", type=int, default=20)
        parsers[run].add_argument("--seconds", type=float, default=0.1)
    parsers[puzzles].add_argument("--count", type=int, default=10)
    parsers[puzzles].add_argument("--seconds", type=float, default=60)
    arguments = parser.parse_args()
    with morris.Tablebase.open() as tables:
        return 1 if arguments.run(arguments, tables) else 0


if __name__ == "__main__":
    sys.exit(main())
