"""The rules of a turn in plain Python, for playing games out, writing them down, and checking the kernels."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from horsemill.chase.model.game import Game, Side, opponent
from horsemill.chase.model.piece import Piece
from horsemill.chase.model.team import Placing, Position

OFF = -1
"""The square of a piece that has fallen off the board."""


class Move(NamedTuple):
    piece: int
    """Its place in a position."""
    target: int


class Rules:
    """A turn is: roll one of `faces`, take one of `moves` or pass if there is none, and `play` it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.owners: tuple[Side, ...] = tuple(side for side in game.sides for _ in game.team(side).pieces)
        """The side of each piece of a position."""
        self._teams = {side: game.team(side) for side in game.sides}
        self._pieces = {
            side: [at for at, owner in enumerate(self.owners) if owner == side] for side in game.sides
        }
        self._routes: dict[tuple[Side, Piece, int], list[list[int]]] = {}

    def movers(self, ply: int) -> tuple[Side, ...]:
        """The sides that move in a ply, the first being ply 1."""
        sides = self.game.sides
        return sides if self.game.together else (sides[(ply - 1) % len(sides)],)

    def pieces(self, side: Side) -> list[int]:
        """The places of a side's pieces in a position."""
        return self._pieces[side]

    def faces(self, side: Side) -> tuple[int, ...]:
        """The weight of each face of a side's die; without a die, there is one face."""
        return self._teams[side].weights

    def routes(self, side: Side, kind: Piece, square: int) -> list[list[int]]:
        """The board's routes for a lone piece, cut short at the squares barred to its side."""
        if (key := (side, kind, square)) not in self._routes:
            barred = self._teams[side].barred
            routes = self.game.board.routes(kind.rides, square, 1 if side == "white" else -1, self.game.falls)
            cut = (
                route[: next((i for i, stop in enumerate(route) if stop in barred), None)] for route in routes
            )
            self._routes[key] = [route for route in cut if route]
        return self._routes[key]

    def moves(self, position: Position, side: Side, face: int = 0) -> tuple[Move, ...]:
        """Equally likely to a random side. A move to OFF is there once for each square off the board."""
        own = [position[piece] for piece in self._pieces[side]]
        moves = []
        for piece, kind in zip(self._pieces[side], self._teams[side].kinds(face), strict=True):
            targets = set()
            for route in self.routes(side, kind, position[piece]):
                for stop in route:
                    if stop not in own:
                        targets.add(stop)
                    if stop in position:
                        break
            moves += [Move(piece, max(target, OFF)) for target in sorted(targets)]
        return tuple(moves)

    def play(self, position: Position, moves: Mapping[Side, Move | None]) -> tuple[Position, Side | None]:
        """The position after a ply, and who has won, if anyone. Each mover has a move, or None to pass."""
        after = list(position)
        for move in filter(None, moves.values()):
            after[move.piece] = move.target
        return tuple(after), self._winner(after, [side for side in self._teams if side in moves])

    def deal(self, placing: Placing, draw: Callable[[], float]) -> Position:
        """Fill the open starts, every way being equally likely. `draw` gives numbers from 0 up to 1."""
        squares = [square for square in range(self.game.board.size) if square not in placing]
        while True:
            dealt, position = set[int](), []
            for side, pieces in self._pieces.items():
                # A clash between the sides deals again: avoiding one would bias the deal.
                barred = self._teams[side].barred
                free = [square for square in squares if square not in barred] if barred else squares.copy()
                for piece in pieces:
                    if (square := placing[piece]) is None:
                        dealt.add(square := free.pop(int(draw() * len(free))))
                    position.append(square)
            if len(dealt) == placing.count(None):
                return tuple(position)

    def _winner(self, position: list[int], movers: list[Side]) -> Side | None:
        squares = {side: {position[piece] for piece in pieces} for side, pieces in self._pieces.items()}
        if (squares["white"] & squares.get("black", set())) - {OFF}:
            return self.game.meeting or movers[0]
        for side in movers:
            team = self._teams[side]
            if OFF in squares[side]:
                return opponent(side)
            if not team.goals.isdisjoint(squares[side]):
                return side
            if not team.traps.isdisjoint(squares[side]):
                return opponent(side)
        return None
