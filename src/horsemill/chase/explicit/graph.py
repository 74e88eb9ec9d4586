"""A game as a graph, and the questions that its edges alone decide."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from horsemill.chase.answer import Outlook
from horsemill.chase.explicit import sweeps
from horsemill.chase.explicit.nodes import CHOOSES, DRAWS, ENDS, KINDS, ROLLS, SLIPS, Nodes
from horsemill.chase.numerics.arrays import Array, Floats, Indices, Mask

BOTH = (0, 1)
CHANCE = (DRAWS, ROLLS, ROLLS + 1, SLIPS, SLIPS + 1)


@dataclass(frozen=True)
class Graph:
    """A *policy* gives each node an edge, which counts where a side chooses. Sides are 0 and 1."""

    nodes: Nodes
    plies: list[list[slice]]
    """For each ply of a round, its layers of nodes. The first of each holds its states."""

    @property
    def size(self) -> int:
        return len(self.nodes.first)

    @property
    def starts(self) -> slice:
        """The states with White to move."""
        return self.plies[0][0]

    @property
    def layers(self) -> list[slice]:
        return [layer for ply in self.plies for layer in ply]

    @property
    def states(self) -> Mask:
        return self.among(*(ply[0] for ply in self.plies))

    @property
    def ends(self) -> Mask:
        return self.among(slice(ENDS))

    @cached_property
    def degree(self) -> Floats:
        """The sum of each node's weights."""
        kind = self.nodes.kind
        return np.where(kind < ROLLS, self.nodes.fanout.clip(1), self.nodes.weights.sum(axis=1)[kind])

    def among(self, *parts: slice | int) -> Mask:
        found = np.zeros(self.size, dtype=bool)
        for part in parts:
            found[part] = True
        return found

    def choosing(self, side: int) -> Mask:
        nodes: Mask = self.nodes.kind == CHOOSES + side
        return nodes

    def following(self, policy: Indices, sides: Collection[int] = BOTH) -> Graph:
        """The graph in which some sides keep to a policy. If both do, it is a Markov chain."""
        nodes = self.nodes
        fixed = np.logical_or.reduce([self.choosing(side) for side in sides])
        if not fixed.any():
            return self
        first, count = np.where(fixed, policy, nodes.first), np.where(fixed, 1, nodes.fanout)
        kind = np.where(fixed, DRAWS, nodes.kind)
        return Graph(nodes._replace(first=first, fanout=count, kind=kind), self.plies)

    def narrowed(self, aims: Array, scores: Floats, floors: Floats) -> tuple[Graph, Mask]:
        """Keep the moves whose score is no worse than their node's floor; and where that leaves a tie."""
        nodes, tied = self.nodes._replace(dropped=self.nodes.dropped.copy()), self.among()
        sweeps.drop(nodes, aims, scores, floors, tied)
        return Graph(nodes, self.plies), tied

    def keeping_to(self, choosers: Mask, targets: Mask) -> Graph:
        return self.narrowed(choosers.astype(np.int8), targets.astype(float), np.ones(self.size))[0]

    def reaching(
        self,
        goal: Mask,
        against: Collection[int] = (),
        through: Mask | None = None,
        policy: Indices | None = None,
    ) -> Mask:
        """The nodes from which the goal may be reached, whatever happens at the kinds of node `against` it.

        `policy` gets an edge that leads nearer, at each node found that is not of those kinds.
        """
        needs_all = np.array([kind in against for kind in range(KINDS)])
        through = ~goal if through is None else through
        found, via = goal.copy(), np.empty(self.size, np.int64) if policy is None else policy
        while goal.any() and sweeps.attract(self.nodes, needs_all, through, found, via):
            pass
        return found

    def after(self, first: Mask, through: Mask, most: int) -> Mask | None:
        """Some nodes and all that can follow from them within a set; None if that is more than `most`."""
        nodes, found = self.nodes, first.copy()
        listed = np.flatnonzero(first)[: most + 1].tolist()
        for node in listed:
            if len(listed) > most:
                return None
            edges = slice(nodes.first[node], nodes.first[node] + nodes.fanout[node])
            targets = nodes.targets[edges]
            if nodes.kind[node] not in CHANCE:
                targets = targets[~nodes.dropped[edges]]
            fresh = np.unique(targets[through[targets] & ~found[targets]])
            found[fresh] = True
            listed += fresh.tolist()
        return found

    def sure_wins(self, side: int, policy: Indices) -> Mask:
        """Where a side can win with probability 1, whatever the other does. `policy` gets its way there."""
        won, other = self.among(side), [CHOOSES + 1 - side]
        region, kept = ~self.among(1 - side), None
        while kept is None or not np.array_equal(region, kept):
            kept = ~self.reaching(~region, [CHOOSES + side])
            via = policy.copy()
            region = self.reaching(won, other, kept, via)
        np.copyto(policy, via, where=region & self.choosing(side))
        return region


class Prospects:
    """What can happen from each node of a Markov chain."""

    def __init__(self, chain: Graph) -> None:
        self.can_win = [chain.reaching(chain.among(side)) for side in BOTH]
        self.endless = ~(self.can_win[0] | self.can_win[1])
        self.may_not_end = chain.reaching(self.endless)
        self.live = ~(self.endless | chain.ends)
        self.outlook = Outlook(*(nodes[chain.starts] for nodes in (*self.can_win, self.may_not_end)))
