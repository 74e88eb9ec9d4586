"""One move for each position that a player is likely to meet."""

from __future__ import annotations

import heapq
import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError
from itertools import count
from typing import TYPE_CHECKING

from horsemill.errors import InputError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.openings.book import Book
from horsemill.morris.analysis.pressing.pressure import Pressure, symmetric_groups
from horsemill.morris.analysis.review.judgement import doubt
from horsemill.morris.analysis.values import Subject, standing_of
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.position import Position, Side
from horsemill.morris.rules.wording import counted, quote

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

SIZE, MOST_SIZE = 40, 1000
DEPTH, MOST_DEPTH = 12, 40
_SECONDS_A_MOVE, _SECONDS_A_VALUE = 1.0, 0.2
#: The model's say in how likely a reply is, counted in games.
_MODEL_GAMES = 2
#: This share of the chances is spread over all replies, so that the early odd ones are covered too.
_SURPRISE = 0.3
_MISTAKE = 2  # PGN's ?


def repertoire(
    colour: Side,
    tables: Tablebase | None = None,
    *,
    start: Subject | None = None,
    games: Iterable[Game] | None = None,
    player: str | None = None,
    size: int = SIZE,
    depth: int = DEPTH,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Game:
    """A game with variations: `size` moves to learn for `colour`, at most `depth` plies on from `start`.

    Each keeps the value and presses hardest. The replies are the likeliest, by the model and in `games`.
    """
    if colour not in ("white", "black"):
        raise InputError(f"a repertoire is for white or black, not {quote(str(colour))}")
    for name, number, least, most in (("size", size, 1, MOST_SIZE), ("depth", depth, 2, MOST_DEPTH)):
        if not least <= number <= most:
            raise InputError(f"the {name} of a repertoire is from {least} to {most:,}, not {number}")
    game = _trunk(start or Position.start())
    if game.is_over():
        raise InputError(f"there is nothing to prepare: the game is over ({game.result().reason})")
    grower = _Grower(game, Analyst(tables, on_compile, stop), Book(games or [], player), game.end.ply + depth)
    grower.begin(colour)
    for done in range(size):
        if not grower.grow():
            break
        if stop and stop.is_set():
            raise CancelledError
        if progress:
            progress("choosing moves", (done + 1) / size)
    game.tags = {
        "Event": f"Repertoire for {colour.capitalize()}{doubt(grower.proven)}",
        "Annotator": "horsemill",
    }
    return game


def _trunk(start: Subject) -> Game:
    """The moves that led to the start, without notes or variations."""
    if isinstance(start, Game):
        first, moves = start.standing(start.root), start.moves
    else:
        first, moves = standing_of(start), []
    game = Game(first.position)
    game.draws, game.root.quiet_plies = first.draws, first.quiet_plies
    for move in moves:
        game.push(move)
    return game


class _Grower:
    """Always answers the likeliest of the replies that have no answer yet."""

    def __init__(self, game: Game, analyst: Analyst, book: Book, last_ply: int) -> None:
        self.proven = True
        self._game, self._analyst, self._book, self._last_ply = game, analyst, book, last_ply
        self._pressure = Pressure(analyst)
        self._order = count()
        #: The chance of getting there, negated; a tie-break; the node; the reply; and its comment.
        self._waiting: list[tuple[float, int, GameNode, Move | None, str]] = []
        self._answered: set[Position] = set()

    def begin(self, colour: Side) -> None:
        if self._game.position.turn == colour:
            self._waiting.append((-1.0, next(self._order), self._game.end, None, ""))
        else:
            self._await_replies(self._game.end, 1.0)

    def grow(self) -> bool:
        while self._waiting:
            minus_chance, _, node, reply, comment = heapq.heappop(self._waiting)
            standing = self._game.standing(node)
            after = standing.play(reply) if reply else standing
            if after.is_over() or (pattern := after.position.canonical()) in self._answered:
                continue
            self._answered.add(pattern)
            if reply:
                node = node.add(reply, comment)
                if any(each.move == reply and each.is_mistake for each in self._pressure.options(standing)):
                    node.nags.append(_MISTAKE)
            self._await_replies(self._answer(node), -minus_chance)
            return True
        return False

    def _answer(self, node: GameNode) -> GameNode:
        standing = self._game.standing(node)
        moves = self._analyst.evaluate(standing, _SECONDS_A_VALUE, all_moves=True).moves
        best = moves[0]
        self.proven &= best.value is not None
        if best.value != "draw":
            return node.add(best.move, str(best) + doubt(best.value is not None))
        move = self._pressure.hardest(
            standing, [each.move for each in moves if each.value == "draw"], _SECONDS_A_MOVE
        )
        return node.add(move, f"draw; pressure {self._pressure.outlook(standing.play(move), 3).risk:.0%}")

    def _await_replies(self, node: GameNode, chance: float) -> None:
        standing = self._game.standing(node)
        if node.ply + 2 > self._last_ply or standing.is_over():
            return
        options = {each.move: each for each in self._pressure.options(standing)}
        groups = symmetric_groups(standing, standing.position.legal_moves())
        records = self._book.scores(standing.position, [group[0] for group in groups])
        games = sum(each.games for each in records.values())
        for group in groups:
            modelled = (1 - _SURPRISE) * sum(options[move].chance for move in group) + _SURPRISE / len(groups)
            played = records[group[0]].games
            share = (played + _MODEL_GAMES * modelled) / (games + _MODEL_GAMES)
            comment = f"played in {counted(played, 'game')}" if played else ""
            heapq.heappush(self._waiting, (-chance * share, next(self._order), node, group[0], comment))
