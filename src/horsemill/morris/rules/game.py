"""A game: its tags, its moves with comments and variations, and its result."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from horsemill.errors import IllegalMoveError, InputError
from horsemill.morris import formats
from horsemill.morris.rules.draws import QUIET_PLIES, REPETITIONS, DrawRules, Standing
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.position import Position, Side
from horsemill.morris.rules.rule_set import CLASSIC, Rules

WHITE_WINS, BLACK_WINS, DRAW, UNFINISHED = "1-0", "0-1", "1/2-1/2", "*"


@dataclass(frozen=True, slots=True)
class GameResult:
    """`score` is `1-0`, `0-1`, `1/2-1/2` or `*`. `by_rules` is false if only the record says so."""

    score: str
    reason: str
    by_rules: bool

    @property
    def winner(self) -> Side | None:
        return "white" if self.score == WHITE_WINS else "black" if self.score == BLACK_WINS else None

    def __str__(self) -> str:
        return f"{self.score} ({self.reason})"


class Game:
    """A game from `start`, by default the empty board.

    The three draw rules are those of `DrawRules`. The players may play on past such a draw.
    """

    def __init__(
        self,
        start: Position | None = None,
        *,
        rules: Rules | str | None = None,
        tags: Mapping[str, str] | None = None,
        repetitions: int | None = REPETITIONS,
        quiet_plies: int | None = QUIET_PLIES,
        ending_quiet_plies: int | None = None,
    ) -> None:
        DrawRules(repetitions, quiet_plies, ending_quiet_plies)
        start = start or Position.start(rules or CLASSIC)
        self.root = GameNode(start if rules is None else start.replace(rules=rules))
        self.tags = dict(tags or {})
        self.repetitions = repetitions
        self.quiet_plies = quiet_plies
        self.ending_quiet_plies = ending_quiet_plies
        #: What the reader found doubtful in the record.
        self.warnings: list[str] = []
        self._end = self.root

    @staticmethod
    def parse(text: str | bytes, rules: Rules | str | None = None) -> Game:
        """The one game in a record of any format. `read_games` reads many."""
        return formats.read_game(text, rules)

    @property
    def start(self) -> Position:
        return self.root.position

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def draws(self) -> DrawRules:
        return DrawRules(self.repetitions, self.quiet_plies, self.ending_quiet_plies)

    @draws.setter
    def draws(self, draws: DrawRules) -> None:
        self.repetitions, self.quiet_plies = draws.repetitions, draws.quiet_plies
        self.ending_quiet_plies = draws.ending_quiet_plies

    @property
    def end(self) -> GameNode:
        """The last node of the main line."""
        while self._end._children:
            self._end = self._end._children[0]
        return self._end

    @property
    def position(self) -> Position:
        """The position at the end of the main line."""
        return self.end.position

    @property
    def moves(self) -> list[Move]:
        return [node.move for node in self.root.line() if node.move]

    @property
    def positions(self) -> list[Position]:
        """The start, and the position after each move of the main line."""
        return [self.start, *(node.position for node in self.root.line())]

    def mainline(self) -> list[GameNode]:
        """The node of each move of the main line."""
        return list(self.root.line())

    def push(self, move: Move | str, comment: str = "") -> GameNode:
        """Play a move, which is checked, at the end of the main line."""
        return self.end.add(move, comment)

    def pop(self) -> Move:
        """Take back the last move, and with it the variations on that move and any recorded result."""
        last = self.end
        if last.parent is None or last.move is None:
            raise IllegalMoveError("there is no move to take back")
        last.parent._children.clear()
        self._end = last.parent
        self._forget_result()
        return last.move

    def promote(self, node: GameNode) -> None:
        """Make the main line run through this node."""
        old_end = self.end
        for parent, child in self._path(node):
            parent._children.remove(child)
            parent._children.insert(0, child)
        self._find_end(old_end)

    def remove(self, node: GameNode) -> None:
        """Remove a move and all that follows it. The next variation, if any, takes its place."""
        old_end = self.end
        if not (path := self._path(node)):
            raise InputError("the start of a game cannot be removed")
        path[0][0]._children.remove(node)
        self._find_end(old_end)

    def _path(self, node: GameNode) -> list[tuple[GameNode, GameNode]]:
        """Each parent and child from the node up to the root."""
        path = []
        while node.parent is not None and node in node.parent._children:
            path.append((node.parent, node))
            node = node.parent
        if node is not self.root:
            raise InputError("that node is not in this game")
        return path

    def _find_end(self, old_end: GameNode) -> None:
        self._end = self.root
        if self.end is not old_end:
            self._forget_result()

    def _forget_result(self) -> None:
        self.tags.pop("Result", None)
        self.tags.pop("Termination", None)

    def standing(self, node: GameNode | None = None) -> Standing:
        """The game as it stands at a node, by default at the end of the main line."""
        node = earliest = node or self.end
        earlier = []
        while earliest.quiet_plies and earliest.parent is not None:
            earliest = earliest.parent
            earlier.append(earliest.position)
        return Standing(node.position, self.draws, node.quiet_plies, tuple(reversed(earlier)))

    def occurrences(self) -> int:
        """How often the last position has stood on the board, with the same side to move."""
        return self.standing().occurrences()

    def result(self) -> GameResult:
        """The result by the rules if they end the game at its last position, else that of the Result tag."""
        position = self.position
        if ending := position.ending():
            scores = {"white": WHITE_WINS, "black": BLACK_WINS, None: DRAW}
            return GameResult(scores[position.winner()], ending, True)
        if reason := self.standing().draw():
            return GameResult(DRAW, reason, True)
        if (score := self.tags.get("Result")) in (WHITE_WINS, BLACK_WINS, DRAW):
            return GameResult(str(score), self.tags.get("Termination") or "as recorded", False)
        return GameResult(UNFINISHED, "unfinished", False)

    def is_over(self) -> bool:
        return self.result().score != UNFINISHED

    def write(self, format: str = "pgn") -> str:
        """The game as `pgn`, `playok`, `moves` or `bare`, or its end as `position`, `fen` or `grid`."""
        return formats.writer_of(format).write(self)

    def left_out(self, format: str) -> list[str]:
        """What the game has that the format cannot hold, such as `variations`."""
        return formats.writer_of(format).left_out(self)

    def pgn(self) -> str:
        return self.write("pgn")

    def playok(self) -> str:
        return self.write("playok")

    def move_list(self) -> str:
        return self.write("moves")

    def copy(self) -> Game:
        """A game that shares nothing changeable with this one."""
        twin = Game()
        twin.__setstate__(self.__getstate__())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        # A flat list, because pickling the linked nodes of a long game would overflow the stack.
        numbers: dict[GameNode | None, int] = {node: number for number, node in enumerate(self.root.walk())}
        nodes = [
            (numbers.get(node.parent), node.move, node.comment, node.starting_comment, node.nags)
            for node in self.root.walk()
        ]
        settings = self.tags, self.draws, self.warnings
        return {"start": (self.start, self.root.quiet_plies), "settings": settings, "nodes": nodes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        tags, self.draws, warnings = state["settings"]
        self.tags, self.warnings = dict(tags), list(warnings)
        self._end = self.root = GameNode(state["start"][0])
        self.root.quiet_plies = state["start"][1]
        nodes: list[GameNode] = []
        for parent, move, comment, starting_comment, nags in state["nodes"]:
            node = self.root if parent is None else nodes[parent].add(move)
            node.comment, node.starting_comment, node.nags = comment, starting_comment, list(nags)
            nodes.append(node)

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        return f"Game.parse({self.pgn()!r})"

    def _repr_svg_(self) -> str:
        return self.end._repr_svg_()
