"""Games played out with dice, from the rules alone. Nothing here uses the solver's arithmetic."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from random import Random

from horsemill.chase.model.arguments import whole
from horsemill.chase.model.game import SIDES, Game, Side, Start
from horsemill.chase.model.rules import OFF, Move, Rules
from horsemill.chase.model.team import Position
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.length import MAX_PLIES, check_plies
from horsemill.chase.reports.starts import StartName, game_of, name_placing
from horsemill.chase.solution import Solution

_KEPT = 1 << 17

Result = tuple[Side, int] | None
"""The winner and the last ply; None for a game that was called off."""
_Mover = Callable[[int, int], int]
"""From a piece's square and the other's, the square that it moves to."""


@dataclass(frozen=True)
class Ply(Report):
    """One side's move. In a pass, `target` is `origin`; off the board, it is None."""

    side: Side
    origin: str
    target: str | None
    number: int
    """The ply, from 1. Sides that move together share it."""
    piece: int
    """Which of the side's pieces moves, from 0."""
    roll: str | None
    """The face of the side's die."""


@dataclass(frozen=True)
class PlayOut(Report):
    white_start: StartName
    black_start: StartName
    moves: tuple[Ply, ...]
    winner: Side | None
    """None if the game was called off."""
    meeting: bool
    """Whether the game ended with pieces of both sides on one square."""


def name_ply(
    rules: Rules, position: Position, side: Side, number: int, face: int | None, move: Move | None
) -> Ply:
    names, die, first = rules.game.board.squares, rules.game.team(side).die, rules.pieces(side)[0]
    piece, target = move or (first, position[first])
    roll = die[face][0].name if die and face is not None else None
    return Ply(
        side, names[position[piece]], None if target == OFF else names[target], number, piece - first, roll
    )


class Table:
    """Plays one game after another, from one seed. The solution gives only a best player's moves."""

    def __init__(self, solution: Solution, white: Start, black: Start, seed: int) -> None:
        self._game = game = solution.game
        self._rules, self._placing = Rules(game), game.placing(white, black)
        # random() alone is promised to give the same numbers in every version of Python.
        self._draw = Random(whole(seed, "seed")).random
        self._moves, self._choice = lru_cache(_KEPT)(self._rules.moves), lru_cache(_KEPT)(solution.choice)
        self._turns = {side: self._turn_taker(side) for side in game.sides}
        self._movers = [_pair_mover(solution, side, self._draw) for side in SIDES] if game.is_pair else None

    def play(self, cap: int) -> Result:
        position = self._deal()
        if self._movers:
            return _play_pair(self._movers[0], self._movers[1], position[0], position[1], cap)
        for ply in range(1, cap + 1):
            moves = {side: self._turns[side](position)[1] for side in self._rules.movers(ply)}
            position, winner = self._rules.play(position, moves)
            if winner:
                return winner, ply
        return None

    def record(self, cap: int) -> PlayOut:
        """Play the next game, and keep its moves."""
        rules, position, winner = self._rules, self._deal(), None
        starts, plies = name_placing(self._game, position), list[Ply]()
        for ply in range(1, cap + 1):
            turns = {side: self._turns[side](position) for side in rules.movers(ply)}
            plies += (name_ply(rules, position, side, ply, *turn) for side, turn in turns.items())
            position, winner = rules.play(position, {side: move for side, (_, move) in turns.items()})
            if winner:
                break
        meeting = OFF not in position and len(set(position)) < len(position)
        return PlayOut(*starts, tuple(plies), winner, meeting)

    def _deal(self) -> Position:
        if not self._movers:
            placing = tuple(square for square in self._placing if square is not None)
            return placing if placing == self._placing else self._rules.deal(self._placing, self._draw)
        while True:
            pair = tuple(
                int(self._draw() * self._game.board.size) if at is None else at for at in self._placing
            )
            if pair[0] != pair[1]:
                return pair

    def _turn_taker(self, side: Side) -> Callable[[Position], tuple[int, Move | None]]:
        """From a position: the face rolled, and the move."""
        team, draw = self._game.team(side), self._draw
        weights, slips, is_best = list(accumulate(team.weights)), float(team.slips), team.policy == "best"

        def take_turn(position: Position) -> tuple[int, Move | None]:
            face = bisect_right(weights, draw() * weights[-1]) if team.die else 0
            if is_best and not (slips and draw() < slips):
                return face, self._choice(position, side, face)
            moves = self._moves(position, side, face) or (None,)
            return face, moves[int(draw() * len(moves))]

        return take_turn


def play_out(
    solution: Solution, white: Start = None, black: Start = None, *, seed: int = 0, cap: int = 1000
) -> PlayOut:
    """One game move by move, called off after `cap` plies. The solution gives only a best player's moves."""
    game_of(solution)
    return Table(solution, white, black, seed).record(check_plies(cap, "cap") or MAX_PLIES)


def _play_pair(move: _Mover, reply: _Mover, square: int, other: int, cap: int) -> Result:
    """One piece a side needs no positions, which makes a ply ten times as quick. The dice fall alike."""
    for ply in range(1, cap + 1):
        square = move(square, other)
        if square == other:
            return SIDES[1 - ply % 2], ply
        move, reply, square, other = reply, move, other, square
    return None


def _pair_mover(solution: Solution, side: Side, draw: Callable[[], float]) -> _Mover:
    if solution.game.policy(side) == "random":
        return _random_mover(solution.game, side, draw)
    policy = solution.policy(side)
    by_own_square: _Mover = (policy if side == "white" else policy.T).item
    return by_own_square


def _random_mover(game: Game, side: Side, draw: Callable[[], float]) -> _Mover:
    @cache
    def alone(square: int) -> tuple[tuple[int, ...], frozenset[int]]:
        """A lone piece's moves, and the squares where another piece would cut some of them off."""
        in_the_way = frozenset(passed for route in game.routes(side, square) for passed in route[:-1])
        return game.moves(side, square) or (square,), in_the_way

    @lru_cache(_KEPT)
    def blocked(square: int, other: int) -> tuple[int, ...]:
        return game.moves(side, square, other)

    def move(square: int, other: int) -> int:
        targets, in_the_way = alone(square)
        if other in in_the_way:
            targets = blocked(square, other)
        return targets[int(draw() * len(targets))]

    return move
