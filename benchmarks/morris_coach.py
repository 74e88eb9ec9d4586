"""Figures for docs/benchmarks/coach.md. HORSEMILL_TABLES must hold the whole of `classic`.

python benchmarks/morris_coach.py press club expert --games 200
python benchmarks/morris_coach.py reasons GAMES.pgn
python benchmarks/morris_coach.py report GAMES.pgn --games 1000
python benchmarks/morris_coach.py model GAMES.pgn
"""

import argparse
import random
import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, islice
from pathlib import Path

from horsemill import morris
from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.pressing.erring import options
from horsemill.morris.analysis.traps import most_testing_first
from horsemill.morris.analysis.valuation import move_values

#: Long enough that the clock never cuts a search short, so that a busy machine plays the same games.
AMPLE_SECONDS = 600


class Trapper:
    """The peer: in a draw it repeats least, and then leaves the most replies that lose."""

    def __init__(self, tables, seed):
        self.tables, self.chance = tables, random.Random(seed)
        self.perfect = morris.Player("perfect", tables, seconds=AMPLE_SECONDS, seed=seed)

    def choose(self, game):
        standing = game.standing()
        moves = move_values(standing, self.tables)
        if moves[0].value != "draw":
            return self.perfect.choose(game)
        seen = {each: standing.play(each.move).occurrences() for each in moves if each.value == "draw"}
        fresh = [each for each in seen if seen[each] == min(seen.values())]
        self.chance.shuffle(fresh)
        return most_testing_first(standing, fresh, self.tables)[0].move


def press(arguments, tables):
    """Prints the totals after every game, so that a run that is stopped still counts."""
    totals = defaultdict(Counter)
    for seed in range(arguments.first, arguments.first + arguments.games):
        for level in arguments.levels:
            side, total = "black" if seed % 2 else "white", totals[level]
            opponent = morris.Player(level, seconds=AMPLE_SECONDS, seed=seed)
            player = morris.Player("perfect", tables, seconds=AMPLE_SECONDS, seed=seed)
            player = Trapper(tables, seed) if arguments.peer else player
            game = morris.Game()
            while not game.is_over():
                started, is_ours = time.process_time(), game.position.turn == side
                game.push((player if is_ours else opponent).choose(game))
                total.update(moves=is_ours, seconds=is_ours * (time.process_time() - started))
            total[{None: "draws", side: "wins"}.get(game.result().winner, "losses")] += 1
            print(
                f"against {level}: +{total['wins']} ={total['draws']} -{total['losses']}, "
                f"{1000 * total['seconds'] / total['moves']:.0f} ms of CPU a move",
                flush=True,
            )
    return sum(total["losses"] for total in totals.values())


def reasons(arguments, tables):
    totals = morris.report(read(arguments), tables)
    plain = sum(slip.reason.is_plain for slip in totals.slips)
    print(
        f"{totals.games} games, {totals.moves} moves, {totals.mistakes} mistakes, {plain} with a plain reason"
    )
    print(dict(totals.by_reason))
    for slip in random.Random(0).sample(totals.slips, min(20, totals.mistakes)):
        print(f"{slip.move.position}  {slip.place} {slip.reason}. {slip.refutation.lines}")


def report(arguments, tables):
    """The file's games are used again under each symmetry. The peer only probes every move of every ply."""
    games = read(arguments)
    images = (image(game, turn) for turn in cycle(games[0].rules.board.symmetries) for game in games)
    games = list(islice(images, arguments.games))
    started = time.process_time()
    for game in games:
        for position in game.positions:
            tables.probe_moves(position)
    probed = time.process_time()
    tables.close()
    totals = morris.report(games, tables)
    morris.report_page(totals)
    peer, own = probed - started, time.process_time() - probed
    print(
        f"{totals.games} games, {totals.moves} moves: {own:.1f} s of CPU, {own / peer:.1f} times the probes"
    )


def model(arguments, tables):
    """How often people erred, by the chance that the model gave them to."""
    analyst, bands = Analyst(tables), defaultdict(list)
    for game in read(arguments)[: arguments.games]:
        for node in game.mainline():
            moves = options(game.standing(node.parent), analyst)
            if risk := sum(each.chance for each in moves if each.is_mistake):
                erred = any(each.is_mistake and each.move == node.move for each in moves)
                bands[next(top for top in (0.02, 0.1, 0.3, 1.01) if risk < top)].append((risk, erred))
    for top, cases in sorted(bands.items()):
        risks, errors = map(sum, zip(*cases, strict=True))
        print(f"below {top:.0%}: {len(cases)} moves, {risks:.0f} mistakes foreseen, {errors} made")


def read(arguments):
    return list(morris.read_games(arguments.file.read_bytes()))


def image(game, symmetry):
    twin = morris.Game(game.start.image(symmetry), tags=game.tags)
    for move in game.moves:
        twin.push(move.image(symmetry))
    return twin


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    parsers = {run: commands.add_parser(run.__name__) for run in (press, reasons, report, model)}
    for run, each in parsers.items():
        each.set_defaults(run=run)
        each.add_argument("--games", type=int, default=1000 if run is report else 200)
        if run is not press:
            each.add_argument("file", type=Path)
    parsers[press].add_argument("levels", nargs="+", choices=morris.LEVELS)
    parsers[press].add_argument("--first", type=int, default=0, help="the first game's seed")
    parsers[press].add_argument("--peer", action="store_true", help="count traps one ply ahead instead")
    arguments = parser.parse_args()
    with morris.Tablebase.open() as tables:
        return 1 if arguments.run(arguments, tables) else 0


if __name__ == "__main__":
    sys.exit(main())
