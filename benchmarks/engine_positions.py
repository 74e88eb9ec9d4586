"""How often the engine, without tables, keeps the perfect value of a test position.

    python benchmarks/engine_positions.py make FILE [--count 2000] [--seed 1]    (needs the tables)
    python benchmarks/engine_positions.py test FILE [--seconds 0.1 | --nodes N]

Both take `--rules`. Test positions are not yet lost and have a move that spoils the value. They come from the
first 70 plies of games whose players pick any value-keeping move, but play 5% of their moves at random.
"""

import argparse
import random
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from horsemill.morris import CLASSIC, Position, Rules, Tablebase
from horsemill.morris.engine import Engine

PLIES = 70
RANDOM_SHARE = 0.05
FLOOR = 0.95


def game_positions(tables, chance, rules=CLASSIC):
    """Without end, each position of such games with its value and the moves that keep it."""
    while True:
        position = Position.start(rules)
        for _ in range(PLIES):
            if position.is_over():
                break
            values = {move: outcome.value for move, outcome in tables.probe_moves(position).items()}
            value = max(values.values(), key=["loss", "draw", "win"].index)
            keeping = [move for move in position.legal_moves() if values[move] == value]
            yield position, value, keeping
            is_random = chance.random() < RANDOM_SHARE
            position = position.play(chance.choice(position.legal_moves() if is_random else keeping))


def make(arguments):
    chance = random.Random(arguments.seed)
    with Tablebase.open() as tables:
        rows = (
            f"{position}\t{value}\t{' '.join(map(str, keeping))}\n"
            for position, value, keeping in game_positions(tables, chance, arguments.rules)
            # Neighbours in a game are alike, so only some are taken.
            if len(keeping) < len(position.legal_moves()) and chance.random() < arguments.share
        )
        arguments.file.write_text("".join(islice(rows, arguments.count)))
    return 0


def test(arguments):
    engine = Engine(clock=time.process_time)
    limit = {"nodes": arguments.nodes} if arguments.nodes else {"seconds": arguments.seconds}
    tried, kept, nodes, false_proofs = Counter(), Counter(), 0, 0
    cpu, wall = time.process_time(), time.perf_counter()
    for row in arguments.file.read_text().splitlines():
        text, value, keeping = row.split("\t")
        position = Position.parse(text, arguments.rules)
        engine.clear()
        result = engine.search(position, **limit)
        for kind in ("all", f"{'placing' if position.mover_in_hand else 'moving'}, {value}"):
            tried[kind] += 1
            kept[kind] += str(result.best) in keeping.split()
        nodes += result.nodes
        false_proofs += result.value not in (None, value)
    cpu, wall, count = time.process_time() - cpu, time.perf_counter() - wall, tried["all"]
    for kind in sorted(tried):
        print(f"{kind:14} {kept[kind]:6} of {tried[kind]:6} kept the value: {kept[kind] / tried[kind]:.2%}")
    print(f"a move: {nodes / count:,.0f} nodes, CPU {cpu / count:.3f} s, wall {wall / count:.3f} s")
    print(f"false proofs: {false_proofs}")
    return int(false_proofs > 0 or kept["all"] < FLOOR * count)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["make", "test"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", type=Rules.named, default=CLASSIC)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--share", type=float, default=0.4, help="of a game's test positions to take")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=0.1, help="of CPU time")
    parser.add_argument("--nodes", type=int)
    given = parser.parse_args()
    raise SystemExit({"make": make, "test": test}[given.job](given))
