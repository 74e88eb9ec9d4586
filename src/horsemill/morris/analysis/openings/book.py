"""What was played in some games, wherever they reach a position or one of its images."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from horsemill.morris.analysis.report.scores import Score, result_for, sides_of
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position


class Book:
    """With a `player`, it holds only the games of that player."""

    def __init__(self, games: Iterable[Game], player: str | None = None) -> None:
        games = list(games)
        self._games = [game for game, sides in zip(games, sides_of(games, player), strict=True) if sides]
        #: For a position and a move, the games in which it was played.
        self._played: dict[tuple[Position, Move], set[int]] = defaultdict(set)
        for number, game in enumerate(self._games):
            for turn in zip(game.positions, game.moves, strict=False):
                self._played[turn].add(number)

    def scores(self, position: Position, moves: Sequence[Move]) -> dict[Move, Score]:
        """How the games with each move, or an image of it, ended for the side that played it."""
        images = list(zip(position.images(), position.board.symmetries, strict=True))
        scores = {}
        for move in moves:
            numbers = {each for at, turn in images for each in self._played.get((at, move.image(turn)), ())}
            scores[move] = Score.of(result_for(self._games[number], position.turn) for number in numbers)
        return scores
