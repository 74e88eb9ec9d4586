"""Morris positions and games as the page's scripts see them (static/morris/types.js)."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import permutations
from typing import Final

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.morris.formats import MAX_NESTING, move_number
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import points_of
from horsemill.web import limits
from horsemill.web.fields import Fields

DRAW_FIELDS = (*asdict(DrawRules()), "quiet_at_start")
_SIDES: Final = ("white", "black")
_LARGE = 10**9


def read_rules(fields: Fields) -> Rules:
    return Rules.named(fields.text("rules", CLASSIC.name))


def read_draws(fields: Fields) -> DrawRules:
    usual = DrawRules()
    return DrawRules(
        fields.limit("repetitions", usual.repetitions, 2, _LARGE),
        fields.limit("quiet_plies", usual.quiet_plies, 1, _LARGE),
        fields.limit("ending_quiet_plies", usual.ending_quiet_plies, 1, _LARGE),
    )


def read_header(fields: Fields) -> Game:
    """A game with no moves. Without a start, it begins on the empty board."""
    rules = read_rules(fields)
    game = Game(Position.parse(fields.text("start"), rules) if fields.has("start") else Position.start(rules))
    game.draws = read_draws(fields.inner("draws"))
    game.root.quiet_plies = fields.inner("draws").integer("quiet_at_start", 0, 0, _LARGE)
    return game


def read_line(fields: Fields) -> Game:
    """The game of a start, a list of moves and any tags."""
    moves = fields.texts("moves")
    check_plies(len(moves))
    game = read_header(fields)
    for move in moves:
        game.push(move)
    game.tags = fields.text_by_name("tags")
    return game


def read_record(fields: Fields) -> Game:
    """A game with its tags, comments and variations."""
    return _with_content(read_header(fields), fields)


def refit(fields: Fields) -> Game:
    """A record under the rules and draw rules of its field `under`, if it could be played under them."""
    old, game = read_header(fields), read_header(fields.inner("under"))
    if old.start != Position.start(old.rules):
        game = Game(old.start, rules=game.rules, **asdict(game.draws))
        game.root.quiet_plies = old.root.quiet_plies
    _with_content(game, fields)
    standing = game.standing(game.root)
    for ply, move in enumerate(game.moves):
        if reason := standing.draw():
            raise InputError(f"it would be drawn before move {move_number(game, ply)} ({reason})")
        standing = standing.play(move)
    return game


def check_plies(plies: int) -> None:
    if plies > limits.PLIES_IN_GAME:
        raise LimitError(f"a game of {plies:,} plies is past the page's limit of {limits.PLIES_IN_GAME:,}")


def header(start: Position, draws: DrawRules, quiet_plies: int = 0) -> dict[str, object]:
    counts = {name: limit or 0 for name, limit in asdict(draws).items()}
    return {"rules": start.rules.name, "start": str(start), "draws": counts | {"quiet_at_start": quiet_plies}}


def record(game: Game) -> dict[str, object]:
    check_plies(len(game.moves))
    return {
        **header(game.start, game.draws, game.root.quiet_plies),
        "tags": game.tags,
        "comment": game.root.comment,
        "turns": _turns(*game.root.children) if game.root.children else [],
    }


def view(game: Game) -> dict[str, object]:
    """All that the board shows of the position that a game has reached."""
    position, standing, result = game.position, game.standing(), game.result()
    board = position.board
    stones = {"white": position.white, "black": position.black}
    ending = {"result": result.score, "winner": result.winner, "reason": result.reason}
    return {
        "header": header(position, game.draws, standing.quiet_plies),
        "board": _shape(board),
        "stones_each": position.rules.stones,
        "position": str(position),
        "fen": game.write("fen").strip(),
        "stones": {name: side for side in _SIDES for name in _names(board, points_of(stones[side]))},
        "turn": position.turn,
        "hands": {"white": position.white_in_hand, "black": position.black_in_hand},
        "last": _step(game.moves[-1]) if game.moves else None,
        "legal": [{**_step(move), "orders": _orders(position, move)} for move in position.legal_moves()],
        "mills": [_names(board, mill.points) for side in _SIDES for mill in position.mills(side)],
        "double_mills": [
            {
                "side": side,
                **_step(each.move),
                "mills": [_names(board, mill.points) for mill in (each.opens, each.closes)],
            }
            for side in _SIDES
            for each in position.double_mills(side)
        ],
        "barred": [str(step) for step in position.barred],
        "quiet_plies": standing.quiet_plies,
        "plies_left": standing.plies_left(),
        "occurrences": standing.occurrences(),
        "ending": ending if game.is_over() else None,
    }


def _names(board: Board, points: Iterable[int]) -> list[str]:
    return [board.names[point] for point in points]


def _shape(board: Board) -> dict[str, object]:
    return {
        "description": board.description,
        "files": board.files,
        "height": board.height,
        "ranks": [_names(board, rank) for rank in board.ranks],
        "cells": dict(zip(board.names, board.cells, strict=True)),
        "edges": [_names(board, edge) for edge in board.edges],
    }


def _step(move: Move) -> dict[str, object]:
    origin = None if move.origin is None else move.board.names[move.origin]
    target, captures = move.board.names[move.target], _names(move.board, move.captures)
    return {"move": str(move), "origin": origin, "target": target, "captures": captures}


def _orders(position: Position, move: Move) -> list[list[str]]:
    """The orders in which a move's stones may be taken: a stone in a mill may be free only as the second."""
    orders = (_names(move.board, order) for order in permutations(move.captures))
    return [order for order in orders if position.is_legal("x".join([str(move.step), *order]))]


def _turns(node: GameNode, *others: GameNode) -> list[dict[str, object]]:
    """The line that starts with `node`, in whose place the `others` could be played. No field is empty."""
    turns: list[dict[str, object]] = []
    while True:
        turn = {
            "move": str(node.move),
            "comment": node.comment,
            "preface": node.starting_comment,
            "nags": node.nags,
            "variations": [_turns(other) for other in others],
        }
        turns.append({name: value for name, value in turn.items() if value})
        if not node.children:
            return turns
        node, others = node.children[0], node.children[1:]


def _with_content(game: Game, fields: Fields) -> Game:
    game.tags = fields.text_by_name("tags")
    game.root.comment = fields.text("comment", "")
    _add_turns(game.root, fields.items("turns"), 0)
    return game


def _add_turns(node: GameNode, turns: object, nesting: int) -> None:
    if nesting > MAX_NESTING:
        raise LimitError(f"variations nested more than {MAX_NESTING} deep, the limit")
    if not isinstance(turns, list):
        raise ParseError("a variation must be a list")
    for turn in map(Fields, turns):
        played = node.add(turn.text("move"), turn.text("comment", ""))
        played.starting_comment = turn.text("preface", "")
        played.nags = [nag for nag in turn.items("nags") if isinstance(nag, int)]
        for variation in turn.items("variations"):
            _add_turns(node, variation, nesting + 1)
        node = played
