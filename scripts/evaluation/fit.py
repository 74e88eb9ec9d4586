"""Fit the engine's evaluation for a rule set, and write its weights.

    python scripts/evaluation/fit.py six
    python scripts/evaluation/fit.py classic --hold-out FILE
    python scripts/evaluation/fit.py twelve --start classic --depth 4 --rounds 10

For each phase it samples positions from games of the present networks, labels them from the tables, and
trains that phase's network further. With --depth, a search labels the positions that no table covers.
FILE is from benchmarks/engine_positions.py. Its positions and their successors are kept out of the fit.
"""

import argparse
from pathlib import Path

import labels
import numpy as np
import sampling
import training

from horsemill.morris import Position, Rules, Tablebase
from horsemill.morris.engine.evaluation.choice import WEIGHTS, networks_for
from horsemill.morris.engine.evaluation.estimate import evaluate
from horsemill.morris.engine.evaluation.network import (
    PHASES,
    network_of,
    read_networks,
    weights_of,
    write_networks,
)
from horsemill.morris.engine.moves.keys import key_of
from horsemill.morris.engine.results import SURE_WIN
from horsemill.morris.engine.state import new_state, set_rules

CHECKED = 20_000


def held_out_keys(paths, rules):
    rows = [row for path in paths for row in path.read_text().splitlines()]
    positions = [Position.parse(row.split("\t")[0], rules) for row in rows]
    successors = [position.play(move) for position in positions for move in position.legal_moves()]
    keys = np.array([key_of(each) for each in positions + successors], np.int64)
    return sampling.canonical(keys, sampling.images_of(rules.board))


def labelled(state, phase, seed, arguments):
    """Keys and labels. With `--data`, those of earlier rounds are kept and used too."""
    parts, rules = [], arguments.rules
    if arguments.positions:
        keys = sampling.sample(state, rules, phase, arguments.positions, seed)
        if not len(keys):
            return keys, np.empty(0)
        with Tablebase.open() as tables:
            parts.append(labels.label(state, tables, rules, keys, arguments.depth))
    if arguments.data:
        name = f"{rules.name}.{PHASES[phase]}"
        if parts:
            np.savez(arguments.data / f"{name}.{seed}.npz", *parts.pop())
        parts = [tuple(np.load(path).values()) for path in sorted(arguments.data.glob(f"{name}.*.npz"))]
    keys, wanted = (np.concatenate(column) for column in zip(*parts, strict=True))
    keys, firsts = np.unique(keys, return_index=True)
    return keys, wanted[firsts]


def accuracy(state, keys, wanted):
    """How often the engine's integer network, with no search, agrees on win, draw or loss."""
    scores = np.array([evaluate(state, key) for key in keys.tolist()]) / SURE_WIN
    return np.mean(np.rint(scores.clip(-1, 1)) == np.rint(wanted.clip(-1, 1))) if len(keys) else np.nan


def fit(state, phase, held_out, seed, arguments):
    random = np.random.default_rng([seed, phase])
    keys, wanted = labelled(state, phase, seed, arguments)
    # Chosen by the key alone, so that no round trains on what another checks.
    is_checked = keys % 101 == 0
    is_fitted = ~is_checked & ~np.isin(keys, held_out)
    if not is_fitted.any():
        return
    checked = random.permutation(np.flatnonzero(is_checked))[:CHECKED]
    before = accuracy(state, keys[checked], wanted[checked])
    weights = training.woken(weights_of(state["networks"][phase]), arguments.rules.board, random)
    samples = round(arguments.passes * is_fitted.sum())
    weights = training.train(
        state,
        arguments.rules.board,
        weights,
        keys[is_fitted],
        wanted[is_fitted],
        samples,
        arguments.rate,
        random,
    )
    state["networks"][phase] = network_of(weights)
    after = accuracy(state, keys[checked], wanted[checked])
    print(
        f"{PHASES[phase]}: {is_fitted.sum():,} fitted; held out, {before:.2%} -> {after:.2%} right",
        flush=True,
    )


def main(arguments):
    rules, state = arguments.rules, new_state()
    out = arguments.weights or WEIGHTS / f"{rules.name}.npz"
    set_rules(state, rules)
    if arguments.start:
        state["networks"] = training.carried_over(networks_for(arguments.start), arguments.start, rules)
    elif out.exists():
        state["networks"] = read_networks(out)
    held_out = held_out_keys(arguments.hold_out, rules)
    # The end of the game first, since a search of each phase looks into the next.
    phases = [
        name for name in PHASES[::-1] if name in arguments.phases and (rules.flying or name != "flying")
    ]
    for seed in range(arguments.seed, arguments.seed + arguments.rounds):
        for name in phases:
            fit(state, PHASES.index(name), held_out, seed, arguments)
            write_networks(out, state["networks"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rules", type=Rules.named)
    parser.add_argument("--phases", nargs="+", choices=PHASES, default=PHASES)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--positions", type=int, default=8_000_000, help="new ones for each phase and round")
    parser.add_argument("--passes", type=float, default=30, help="how often to train on each, on average")
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--depth", type=int, default=0, help="of the search that labels what no table covers")
    parser.add_argument("--start", type=Rules.named, metavar="RULES", help="begin from these rules' networks")
    parser.add_argument("--hold-out", type=Path, action="append", default=[], metavar="FILE")
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="keep labelled positions here, and reuse them"
    )
    parser.add_argument(
        "--weights", type=Path, metavar="FILE", help="default: the engine's own for these rules"
    )
    parser.add_argument("--seed", type=int, default=0)
    main(parser.parse_args())
