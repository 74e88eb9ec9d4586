"""A puzzle, and the proof that a position is one."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Literal

from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.perfect import best_play, has_one_good_move, table_moves
from horsemill.morris.analysis.values import Evaluation
from horsemill.morris.formats import board_text
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.rules.turns import flies
from horsemill.morris.rules.wording import counted

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

THEMES = ("double-mill", "blockade", "flying", "only-defence", "placing")
#: Goes with every puzzle that is not `only_move`.
UNPROVEN_PART = "No other move wins this fast. Whether one wins later is not proven."

# Searches are limited by nodes and not by time, so that a seed gives the same puzzles on every machine.
_PROOF_NODES = 1_000_000
_RIVAL_NODES = 100_000
_GLANCE_NODES = 10_000
#: A second move with an estimate above this might win too, only more slowly.
_RIVAL_SCORE = 350


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The side to move wins in `plies`, or saves the draw, with the first move of `line`.

    If `only_move`, it is proven that no other move wins or saves. Otherwise, which happens only without
    tables, it is proven that no other wins within `plies`. `origin` says where in a user's games it arose.
    """

    position: Position
    value: Literal["win", "draw"]
    plies: int | None
    line: tuple[Move, ...]
    only_move: bool = True
    origin: str | None = None

    @property
    def solution(self) -> Move:
        return self.line[0]

    @property
    def task(self) -> str:
        side = self.position.turn.capitalize()
        if self.plies is None:
            return f"{side} to move and draw"
        return f"{side} to move and win in {counted((self.plies + 1) // 2, 'move')}"

    @property
    def themes(self) -> tuple[str, ...]:
        start, positions = self.position, line_positions(self.position, self.line)
        own_turns = zip(positions[::2], self.line[::2], strict=False)
        end = positions[-1]
        sides = (start.mover, start.mover_in_hand), (start.other, start.other_in_hand)
        found = {
            "double-mill": any(
                move.step == mill.move for at, move in own_turns for mill in at.double_mills()
            ),
            "blockade": end.is_over() and end.mover.bit_count() >= FEWEST_STONES,
            "flying": any(flies(stones, in_hand, start.rules) for stones, in_hand in sides),
            "only-defence": self.value == "draw",
            "placing": start.mover_in_hand > 0,
        }
        return tuple(theme for theme in THEMES if found[theme])

    def to_game(self) -> Game:
        """The puzzle as a game: its task in the tags, and the solution as its moves."""
        tags = {"Event": self.task, "Themes": ", ".join(self.themes), "Source": self.origin}
        game = Game(self.position, tags={name: text for name, text in tags.items() if text})
        for move in self.line:
            game.push(move)
        game.root.children[0].nags.append(1)
        return game

    def pgn(self) -> str:
        """That game as PGN, with a diagram in its opening comment."""
        # The PGN writer rewraps comments, so the diagram goes in afterwards.
        tags, moves = self.to_game().pgn().split("\n\n", 1)
        task = f"{self.task}." if self.only_move else f"{self.task}.\n{UNPROVEN_PART}"
        return f"{tags}\n\n{{{task}\n{board_text(self.position)}\n}}\n{moves}"

    def to_json(self) -> dict[str, object]:
        return {
            "position": str(self.position),
            "rules": self.position.rules.name,
            "task": self.task,
            "value": self.value,
            "solution": str(self.solution),
            "plies": self.plies,
            "themes": list(self.themes),
            "line": [str(move) for move in self.line],
            "only_move": self.only_move,
            "origin": self.origin,
        }


def line_positions(start: Position, line: tuple[Move, ...]) -> list[Position]:
    return list(accumulate(line, Position.play, initial=start))


def proven_puzzle(position: Position, known: Evaluation, lengths: range, analyst: Analyst) -> Puzzle | None:
    """The puzzle in a position whose evaluation is `known`, if there is one of these `lengths`."""
    if known.value is None or known.value == "loss" or (known.value == "win" and known.plies not in lengths):
        return None
    if len(position.legal_moves()) < 2:
        return None
    if tables := analyst.tables_for(position):
        return (
            _from_tables(position, lengths, tables)
            if has_one_good_move(position, known.value, tables)
            else None
        )
    return _by_search(position, known.plies, analyst) if known.plies else None


def likely_wins(position: Position, analyst: Analyst) -> int:
    """How many moves may win, by a search that costs far less than a proof."""
    moves = analyst.engine.search(position, nodes=_GLANCE_NODES, all_moves=True).moves
    return sum(each.score > _RIVAL_SCORE for each in moves)


def _from_tables(position: Position, lengths: range, tables: Tablebase) -> Puzzle | None:
    best, second, *_ = table_moves(position, tables)
    if best.plies is None:
        # A defence is as long as the slowest refutation of a wrong move.
        return Puzzle(position, "draw", None, (best.move,)) if second.plies in lengths else None
    rest = islice(best_play(position.play(best.move), tables), best.plies)
    return Puzzle(position, "win", best.plies, (best.move, *rest))


def _by_search(position: Position, plies: int, analyst: Analyst) -> Puzzle | None:
    proof = analyst.engine.prove(position, plies, nodes=_PROOF_NODES)
    wins = [each for each in proof.moves if each.value == "win"]
    if proof.depth < plies or len(wins) != 1 or wins[0].plies != plies:
        return None
    solution = wins[0].move
    known = {each.move: each.value for each in analyst.known_moves(position) if each.move != solution}
    if "win" in known.values():
        return None
    rivals = [each.move for each in proof.moves if each.value is None and each.move not in known]
    only_move = True
    if rivals:
        rival = analyst.engine.search(position, nodes=_RIVAL_NODES, moves=rivals).moves[0]
        if rival.score > _RIVAL_SCORE:
            return None
        only_move = rival.value == "loss"
    line, reached = [solution], position.play(solution)
    for left in range(plies - 1, 0, -1):
        line.append(analyst.exact_moves(reached, left)[0].move)
        reached = reached.play(line[-1])
    return Puzzle(position, "win", plies, tuple(line), only_move)
