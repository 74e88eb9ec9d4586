"""Train a small network to tell won, drawn and lost positions apart, and play with it.

horsemill morris solve --rules six
horsemill morris dataset --rules six --from play --count 200000 --out data.npz
python value_model.py data.npz
horsemill morris match --rules six --agent value_model:choose
"""

import sys
from functools import cache

import numpy as np

from horsemill import morris

FIELDS = ("mover", "other", "mover_in_hand", "other_in_hand")
HIDDEN, BATCH, STEPS, RATE = 128, 128, 20_000, 0.5


def forward(model, inputs):
    """The hidden layer, and the chances of a loss, a draw and a win."""
    hidden = np.maximum(inputs @ model["first"] + model["bias"], 0)
    logits = hidden @ model["second"]
    chances = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, chances / chances.sum(axis=1, keepdims=True)


def inputs_of(columns, rules):
    rows = morris.observations(*columns, rules)
    rows[:, -4:-2] /= rules.stones  # The hands, brought to the scale of the other inputs.
    return rows


def train(path):
    data, random = np.load(path), np.random.default_rng(0)
    inputs = inputs_of([data[name] for name in FIELDS], morris.Rules.named(str(data["rules"])))
    labels, test = data["value"] + 1, data["test"]
    shapes = {"first": (inputs.shape[1], HIDDEN), "bias": (HIDDEN,), "second": (HIDDEN, 3)}
    model = {name: 0.1 * random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    for step, rows in enumerate(random.choice(np.flatnonzero(~test), (min(STEPS, 2 * len(labels)), BATCH))):
        hidden, errors = forward(model, inputs[rows])
        errors[np.arange(BATCH), labels[rows]] -= 1
        errors *= RATE * (1 - step / STEPS) / BATCH
        blame = errors @ model["second"].T * (hidden > 0)
        model["second"] -= hidden.T @ errors
        model["first"] -= inputs[rows].T @ blame
        model["bias"] -= blame.sum(axis=0)
    right = np.mean(forward(model, inputs[test])[1].argmax(axis=1) == labels[test])
    commonest = np.bincount(labels[test]).max() / test.sum()
    print(f"Right on {right:.0%} of the test positions, where the commonest value makes up {commonest:.0%}.")
    np.savez("model.npz", **model)


@cache
def trained_model():
    return dict(np.load("model.npz"))


def choose(position):
    """A move that wins at once, or else the one that leaves the other side the worst prospects."""
    moves = position.legal_moves()
    afters = [position.play(move) for move in moves]
    columns = [[getattr(after, name) for after in afters] for name in FIELDS]
    _, chances = forward(trained_model(), inputs_of(columns, position.rules))
    prospects = np.where([after.winner() is not None for after in afters], -2, chances @ [-1, 0, 1])
    return moves[prospects.argmin()]


if __name__ == "__main__":
    train(sys.argv[1])
