"""Fit the engine's evaluation to the tables, and write its weights.

    python scripts/evaluation/fit.py placing moving flying no-flying --hold-out FILE

For each phase it samples positions from games of the present networks, labels them from the tables, and
trains that phase's network further. From `--afresh`, run it twice: the first round's games are poor ones.
FILE is from benchmarks/engine_positions.py. Its positions and their successors are kept out of the fit.
"""

import argparse
import io
from pathlib import Path

import numpy as np
import sampling
import training

from horsemill.files import write_atomically
from horsemill.morris import Position, Tablebase
from horsemill.morris.engine.evaluation import evaluate
from horsemill.morris.engine.keys import key_of
from horsemill.morris.engine.network import NETWORK, PHASES, WEIGHTS_FILE, read_networks
from horsemill.morris.engine.results import SURE_WIN
from horsemill.morris.engine.state import new_state

CHECKED = 50_000


def held_out_keys(paths):
    positions = [
        Position.parse(row.split("\t")[0]) for path in paths for row in path.read_text().splitlines()
    ]
    successors = [position.play(move) for position in positions for move in position.legal_moves()]
    return sampling.canonical(np.array([key_of(each) for each in positions + successors], np.int64))


def labelled(state, phase, arguments):
    """Keys, values and plies. With `--data`, those of earlier rounds are kept and used too."""
    parts = []
    if arguments.positions:
        keys = sampling.sample(state, phase, arguments.positions, arguments.seed)
        with Tablebase.open() as tables:
            parts.append(sampling.label(tables, keys))
    if arguments.data:
        if parts:
            np.savez(arguments.data / f"{PHASES[phase]}.{arguments.seed}.npz", *parts.pop())
        parts = [
            tuple(np.load(path).values()) for path in sorted(arguments.data.glob(f"{PHASES[phase]}.*.npz"))
        ]
    keys, values, plies = (np.concatenate(column) for column in zip(*parts, strict=True))
    keys, firsts = np.unique(keys, return_index=True)
    return keys, values[firsts], plies[firsts]


def accuracy(state, keys, values):
    """How often the engine's own integer network, with no search, names the right one of the three values."""
    scores = np.array([evaluate(state, key) for key in keys.tolist()])
    return np.mean(np.sign(scores) * (np.abs(scores) > SURE_WIN // 2) == values)


def fit(state, phase, held_out, arguments):
    random = np.random.default_rng([arguments.seed, phase])
    keys, values, plies = labelled(state, phase, arguments)
    # Chosen by the key alone, so that no round trains on what another checks.
    is_checked = keys % 101 == 0
    is_fitted = ~is_checked & ~np.isin(keys, held_out)
    checked = random.permutation(np.flatnonzero(is_checked))[:CHECKED]
    before = accuracy(state, keys[checked], values[checked])
    start = (
        training.random_weights(random) if arguments.afresh else training.weights_of(state["networks"][phase])
    )
    wanted = training.targets(keys, values, plies)
    weights = training.train(
        start, keys[is_fitted], wanted[is_fitted], arguments.samples, arguments.rate, random
    )
    state["networks"][phase] = training.network_of(weights)
    after = accuracy(state, keys[checked], values[checked])
    print(f"{PHASES[phase]}: {is_fitted.sum():,} fitted; held out, {before:.2%} -> {after:.2%} right")


def main(arguments):
    state = new_state()
    state["networks"] = read_networks(arguments.weights)
    held_out = held_out_keys(arguments.hold_out)
    for name in arguments.phases:
        fit(state, PHASES.index(name), held_out, arguments)
        archive = io.BytesIO()
        np.savez_compressed(archive, **{field: state["networks"][field] for field in NETWORK.names})
        write_atomically(arguments.weights, archive.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("phases", nargs="+", choices=PHASES)
    parser.add_argument("--hold-out", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument("--positions", type=int, default=8_000_000, help="new ones to sample for each phase")
    parser.add_argument("--samples", type=int, default=200_000_000, help="to train on, repeats included")
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="keep labelled positions here, and reuse them"
    )
    parser.add_argument("--weights", type=Path, default=WEIGHTS_FILE, metavar="FILE")
    parser.add_argument("--seed", type=int, default=0)
    main(parser.parse_args())
