"""What a graph is made of.

A *node* is a state, or a point within a ply: after the die is rolled, after it is known whether a side slips,
or after one of two sides that move together has settled on its move. The first two nodes are the ends.
"""

from typing import NamedTuple

from horsemill.chase.numerics.arrays import Array, Floats, Indices, Mask

ENDS = 2
"""Node 0 is a win for White, and node 1 for Black."""

# The kinds of node. To all but the first, add 1 for Black.
DRAWS, CHOOSES, ROLLS, SLIPS = 0, 1, 3, 5
KINDS = 7


class Nodes(NamedTuple):
    """Node n leads to `targets[first[n]:][:fanout[n]]`."""

    first: Indices
    fanout: Indices
    kind: Array
    targets: Array
    weights: Floats
    """[kind, place among the targets], for the nodes that roll or slip; others weigh every target alike."""
    dropped: Mask
    """For each edge, whether a side that chooses has ruled it out."""
