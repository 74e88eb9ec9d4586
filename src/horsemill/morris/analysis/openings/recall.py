"""A repertoire as lines to be played from memory."""

from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.position import Position


def lines_of(repertoire: Game) -> list[list[GameNode]]:
    """The way to each end of the tree, the main line first."""
    lines = []
    for end in repertoire.root.walk():
        line, node = [], end
        while not end.children and node.parent:
            line.append(node)
            node = node.parent
        if line:
            lines.append(line[::-1])
    return lines


def twins(position: Position, move: Move) -> list[Move]:
    """The move and those that are symmetric to it, any of which is as right."""
    images = zip(position.board.symmetries, position.images(), strict=True)
    return list(dict.fromkeys(move.image(symmetry) for symmetry, image in images if image == position))
