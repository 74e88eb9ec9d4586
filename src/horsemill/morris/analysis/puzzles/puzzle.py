"""A puzzle, and the proof that a position is one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import accumulate, islice
from typing import TYPE_CHECKING, Any, Literal

from horsemill.errors import InputError, ParseError
from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.instinct import natural_order
from horsemill.morris.analysis.lines import best_play
from horsemill.morris.analysis.valuation import Valuation
from horsemill.morris.analysis.values import Evaluation
from horsemill.morris.formats import board_text
from horsemill.morris.rules.draws import DrawRules, Standing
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
    All of it holds in a game that starts from the position, under `draws`.
    """

    position: Position
    value: Literal["win", "draw"]
    plies: int | None
    line: tuple[Move, ...]
    only_move: bool = True
    origin: str | None = None
    draws: DrawRules = field(default_factory=DrawRules)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Puzzle:
        """The puzzle that `to_json` described."""
        try:
            position = Position.parse(fields["position"], fields["rules"])
            line = tuple(Move.parse(move, position.rules) for move in fields["line"])
            line_positions(position, line)
            value, plies = fields["value"], fields["plies"]
            if not line or (value, plies) not in (("win", len(line)), ("draw", None)):
                raise ValueError
            draws = DrawRules(**fields.get("draw_rules", {}))
            return cls(position, value, plies, line, bool(fields["only_move"]), fields.get("origin"), draws)
        except InputError:
            raise
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ParseError("that is not a puzzle as `horsemill morris puzzles --json` writes it") from None

    @property
    def standing(self) -> Standing:
        return Standing(self.position, self.draws)

    @property
    def claim(self) -> str:
        """What is proven about the other moves."""
        return "Only one move does it." if self.only_move else UNPROVEN_PART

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
            "blockade": end.is_over() and end.fewest_stones() >= FEWEST_STONES,
            "flying": any(flies(stones, in_hand, start.rules) for stones, in_hand in sides),
            "only-defence": self.value == "draw",
            "placing": start.mover_in_hand > 0,
        }
        return tuple(theme for theme in THEMES if found[theme])

    def to_game(self) -> Game:
        """The puzzle as a game: its task in the tags, and the solution as its moves."""
        tags = {"Event": self.task, "Themes": ", ".join(self.themes), "Source": self.origin}
        game = Game(self.position, tags={name: text for name, text in tags.items() if text})
        game.draws = self.draws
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
            "claim": self.claim,
            "origin": self.origin,
            "draw_rules": asdict(self.draws),
        }


def line_positions(start: Position, line: tuple[Move, ...]) -> list[Position]:
    return list(accumulate(line, Position.play, initial=start))


def proven_puzzle(start: Standing, known: Evaluation, lengths: range, analyst: Analyst) -> Puzzle | None:
    """The puzzle at the start of a game whose evaluation is `known`, if there is one of these `lengths`."""
    if (
        known.value is None
        or known.value == "loss"
        or (known.value == "win" and (known.plies or 0) not in lengths)
    ):
        return None
    if len(start.position.legal_moves()) < 2:
        return None
    if tables := analyst.tables_for(start.position):
        return _from_tables(start, known, lengths, tables)
    return _by_search(start, known.plies, analyst) if known.plies else None


def likely_wins(start: Standing, analyst: Analyst) -> int:
    """How many moves may win, by a search that costs far less than a proof."""
    moves = analyst.engine.search(start, nodes=_GLANCE_NODES, all_moves=True).moves
    return sum(each.score > _RIVAL_SCORE for each in moves)


def _from_tables(start: Standing, known: Evaluation, lengths: range, tables: Tablebase) -> Puzzle | None:
    position, valuation = start.position, Valuation(start, tables)
    worse = ("loss",) if known.value == "draw" else ("loss", "draw")
    moves = map(valuation.move, natural_order(position, position.legal_moves()))
    if len(list(islice((each for each in moves if each.value not in worse), 2))) != 1:
        return None
    best, second, *_ = valuation.moves()
    if best.plies is None:
        # A defence is as long as the slowest refutation of a wrong move.
        is_defence = best.value == "draw" and (second.plies or 0) in lengths
        return Puzzle(position, "draw", None, (best.move,), draws=start.draws) if is_defence else None
    line = (best.move, *best_play(start.play(best.move), tables))
    return Puzzle(position, "win", best.plies, line, draws=start.draws) if len(line) == best.plies else None


def _by_search(start: Standing, plies: int, analyst: Analyst) -> Puzzle | None:
    proof = analyst.engine.prove(start, plies, nodes=_PROOF_NODES)
    wins = [each for each in proof.moves if each.value == "win"]
    if proof.depth < plies or len(wins) != 1 or wins[0].plies != plies:
        return None
    solution = wins[0].move
    known = {each.move: each.value for each in analyst.known_moves(start) if each.move != solution}
    if not set(known.values()) <= {"loss", "draw"}:
        return None
    rivals = [each.move for each in proof.moves if each.value is None and each.move not in known]
    only_move = True
    if rivals:
        rival = analyst.engine.search(start, nodes=_RIVAL_NODES, moves=rivals).moves[0]
        if rival.score > _RIVAL_SCORE:
            return None
        only_move = rival.value == "loss"
    line, reached = [solution], start.play(solution)
    for left in range(plies - 1, 0, -1):
        best = analyst.exact_moves(reached, left)[0]
        if best.plies != left:
            return None
        line.append(best.move)
        reached = reached.play(best.move)
    return Puzzle(start.position, "win", plies, tuple(line), only_move, draws=start.draws)
