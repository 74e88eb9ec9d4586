"""The tree of a game's moves."""

from __future__ import annotations

from collections.abc import Iterator

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position


class GameNode:
    """A position in a game, with the move that led to it. The root has no move and no parent.

    `comment` follows the move, `starting_comment` goes before the first move of a variation, and `nags`
    are PGN's numeric glyphs (1 for `!`, 2 for `?`, 4 for `??`).
    """

    __slots__ = (
        "_children",
        "comment",
        "move",
        "nags",
        "parent",
        "ply",
        "position",
        "quiet_plies",
        "starting_comment",
    )

    def __init__(self, position: Position, move: Move | None = None, parent: GameNode | None = None) -> None:
        self.position = position
        self.move = move
        self.parent = parent
        self.ply: int = 0 if parent is None else parent.ply + 1
        #: Plies since the last placement or capture.
        self.quiet_plies: int = 0
        if parent is not None and move is not None and move.quiet:
            self.quiet_plies = parent.quiet_plies + 1
        self.comment = ""
        self.starting_comment = ""
        self.nags: list[int] = []
        self._children: list[GameNode] = []

    @property
    def children(self) -> tuple[GameNode, ...]:
        """The continuations: the main one first, then the variations."""
        return tuple(self._children)

    def add(self, move: Move | str, comment: str = "") -> GameNode:
        """Add a continuation, which is checked. It is a variation if there already is one."""
        if isinstance(move, str) or len(move.captures) > 1 or move.board is not self.position.board:
            move = self.position.check(move)
        child = GameNode(self.position.play(move), move, self)
        child.comment = comment
        self._children.append(child)
        return child

    def line(self) -> Iterator[GameNode]:
        """The nodes that follow this one along its main continuation."""
        node = self
        while node._children:
            node = node._children[0]
            yield node

    def walk(self) -> Iterator[GameNode]:
        """This node and all below it, each after its parent and its elder siblings."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node._children)

    def __repr__(self) -> str:
        return f"<GameNode: {self.move or 'start'} at ply {self.ply}>"

    def _repr_svg_(self) -> str:
        return self.position.svg(self.move)
