"""Kernels that pass once over a graph. Most go from the last node to the first, which is a whole round."""

import numpy as np

from horsemill.chase.explicit.jit import inline, kernel
from horsemill.chase.explicit.nodes import DRAWS, ENDS, ROLLS, Nodes
from horsemill.chase.numerics.arrays import ROUNDOFF, Array, Floats, Indices, Mask


@inline
def _chooses(nodes: Nodes, node: int) -> bool:
    return bool(DRAWS < nodes.kind[node] < ROLLS)


@inline
def _total(nodes: Nodes, node: int, values: Floats) -> float:
    first, kind, total = np.uint64(nodes.first[node]), nodes.kind[node], 0.0
    if kind < ROLLS:
        for edge in range(first, first + np.uint64(nodes.fanout[node])):
            total += values[nodes.targets[edge]]
    else:
        for place in range(nodes.fanout[node]):
            total += nodes.weights[kind, place] * values[nodes.targets[nodes.first[node] + place]]
    return total


@kernel
def totals(nodes: Nodes, values: Floats, start: int, out: Floats) -> None:
    """For the nodes from `start` on, the weighted sum of their targets' values: exact on a coarse grid."""
    for place in range(len(out)):
        out[place] = _total(nodes, start + place, values)


@kernel
def attract(nodes: Nodes, needs_all: Mask, through: Mask, inside: Mask, via: Indices) -> int:
    """Add to a set the nodes with one edge into it, or all if their kind needs all. Returns their number."""
    added = 0
    for node in range(len(inside) - 1, ENDS - 1, -1):
        if inside[node] or not through[node]:
            continue
        joins = every = needs_all[nodes.kind[node]]
        chooses = _chooses(nodes, node)
        for edge in range(nodes.first[node], nodes.first[node] + nodes.fanout[node]):
            if inside[nodes.targets[edge]] != every and not (chooses and nodes.dropped[edge]):
                joins = not every
                if joins:
                    via[node] = edge
                break
        inside[node] = joins
        added += joins
    return added


@kernel
def improve(nodes: Nodes, aims: Array, live: Mask, margin: float, values: Floats, policy: Indices) -> int:
    """Switch to the best move wherever it gains more than the margin. An aim is 1 for high values, or -1."""
    switched = 0
    for node in range(len(live)):
        if live[node] and aims[node]:
            switched += _switch(nodes, node, aims[node], margin, values, policy)
    return switched


@inline
def _switch(nodes: Nodes, node: int, aim: int, margin: float, values: Floats, policy: Indices) -> bool:
    own = policy[node]
    best = aim * values[nodes.targets[own]] + margin
    for edge in range(nodes.first[node], nodes.first[node] + nodes.fanout[node]):
        value = aim * values[nodes.targets[edge]]
        if value > best and not nodes.dropped[edge]:
            best, policy[node] = value, edge
    return bool(policy[node] != own)


@kernel
def look_ahead(
    nodes: Nodes,
    degree: Floats,
    aims: Array,
    live: Mask,
    gains: Mask,
    margin: float,
    values: Floats,
    policy: Indices,
) -> int:
    """A round of value iteration, which switches moves as `improve` does."""
    switched = 0
    for node in range(len(live) - 1, ENDS - 1, -1):
        if not live[node]:
            continue
        if _chooses(nodes, node):
            if aims[node]:
                switched += _switch(nodes, node, aims[node], margin, values, policy)
            values[node] = gains[node] + values[nodes.targets[policy[node]]]
        else:
            values[node] = gains[node] + _total(nodes, node, values) / degree[node]
    return switched


@kernel
def drop(nodes: Nodes, aims: Array, scores: Floats, floors: Floats, tied: Mask) -> None:
    """Rule out the moves whose score falls short of their node's floor, and mark where a choice remains."""
    for node in range(len(aims)):
        if not aims[node]:
            continue
        kept = -1
        for edge in range(nodes.first[node], nodes.first[node] + nodes.fanout[node]):
            target = nodes.targets[edge]
            nodes.dropped[edge] |= aims[node] * scores[target] < aims[node] * floors[node]
            if not nodes.dropped[edge]:
                tied[node] |= kept >= 0 and kept != target
                kept = target


@kernel
def raise_bound(nodes: Nodes, degree: Floats, live: Mask, bound: Floats) -> int:
    """Raise whole numbers below 2**52 to the best move's, or to the mean rounded up. Counts the rises."""
    raised = 0
    for node in range(len(live) - 1, ENDS - 1, -1):
        if not live[node]:
            continue
        own, first, kind, chooses = bound[node], nodes.first[node], nodes.kind[node], _chooses(nodes, node)
        most = mean = size = 0.0
        for place in range(nodes.fanout[node]):
            if not (chooses and nodes.dropped[first + place]):
                gap = bound[nodes.targets[first + place]] - own
                term = gap if kind < ROLLS else gap * nodes.weights[kind, place]
                most, mean, size = max(most, gap), mean + term, size + abs(term)
        if not chooses:
            rounding = 2 * (nodes.fanout[node] + 2) * ROUNDOFF * size
            most = min(most, np.ceil((mean + rounding) / degree[node]))
        if most > 0:
            bound[node] = own + most
            raised += 1
    return raised
