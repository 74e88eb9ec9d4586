"""Morris positions and games as the page's scripts see them (static/morris/types.js)."""

from collections.abc import Iterable
from itertools import permutations
from typing import Final

from horsemill.errors import IllegalMoveError, LimitError, ParseError
from horsemill.morris.formats import MAX_NESTING
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.draws import QUIET_PLIES, REPETITIONS
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.node import GameNode
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import points_of
from horsemill.web import limits
from horsemill.web.fields import Fields

POINT_NAMES = NINE.names

_SIDES: Final = ("white", "black")
_LARGE = 10**9


def names(points: Iterable[int]) -> list[str]:
    return [POINT_NAMES[point] for point in points]


def read_line(fields: Fields) -> Game:
    """The game of a start, a list of moves and any tags."""
    moves = fields.texts("moves")
    check_plies(len(moves))
    game = _read_start(fields)
    for move in moves:
        game.push(move)
    game.tags = fields.text_by_name("tags")
    return game


def read_record(fields: Fields) -> Game:
    """A game with its tags, comments and variations."""
    game = _read_start(fields)
    game.tags = fields.text_by_name("tags")
    game.root.comment = fields.text("comment", "")
    _add_turns(game.root, fields.items("turns"), 0)
    return game


def check_plies(plies: int) -> None:
    if plies > limits.PLIES_IN_GAME:
        raise LimitError(f"a game of {plies:,} plies is past the page's limit of {limits.PLIES_IN_GAME:,}")


def record(game: Game) -> dict[str, object]:
    check_plies(len(game.moves))
    return {
        "rules": game.rules.name,
        "start": str(game.start),
        "draws": {
            "repetitions": game.repetitions or 0,
            "quiet_plies": game.quiet_plies or 0,
            "quiet_at_start": game.root.quiet_plies,
        },
        "tags": game.tags,
        "comment": game.root.comment,
        "turns": _turns(*game.root.children) if game.root.children else [],
    }


def view(game: Game) -> dict[str, object]:
    """All that the board shows of the position that a game has reached."""
    position, result = game.position, game.result()
    stones = {"white": position.white, "black": position.black}
    ending = {"result": result.score, "winner": result.winner, "reason": result.reason}
    return {
        "start": str(game.start),
        "position": str(position),
        "fen": position.fen(),
        "stones": {name: side for side in _SIDES for name in names(points_of(stones[side]))},
        "turn": position.turn,
        "hands": {"white": position.white_in_hand, "black": position.black_in_hand},
        "last": _step(game.moves[-1]) if game.moves else None,
        "legal": [{**_step(move), "orders": _orders(position, move)} for move in position.legal_moves()],
        "mills": [names(mill.points) for side in _SIDES for mill in position.mills(side)],
        "double_mills": [
            {"side": side, **_step(each.move), "mills": [names(each.opens.points), names(each.closes.points)]}
            for side in _SIDES
            for each in position.double_mills(side)
        ],
        "ending": ending if game.is_over() else None,
    }


def _read_start(fields: Fields) -> Game:
    draws = fields.inner("draws")
    game = Game(
        Position.parse(fields.text("start"), rules=fields.text("rules")),
        repetitions=draws.integer("repetitions", REPETITIONS, 0, _LARGE) or None,
        quiet_plies=draws.integer("quiet_plies", QUIET_PLIES, 0, _LARGE) or None,
    )
    game.root.quiet_plies = draws.integer("quiet_at_start", 0, 0, _LARGE)
    return game


def _step(move: Move) -> dict[str, object]:
    origin = None if move.origin is None else POINT_NAMES[move.origin]
    target, captures = POINT_NAMES[move.target], names(move.captures)
    return {"move": str(move), "origin": origin, "target": target, "captures": captures}


def _orders(position: Position, move: Move) -> list[list[str]]:
    """The orders in which a move's stones may be taken: a stone in a mill may be free only as the second."""
    orders = permutations(move.captures)
    return [names(order) for order in orders if _reads(position, str(Move(move.origin, move.target, order)))]


def _reads(position: Position, text: str) -> bool:
    try:
        position.check(text)
    except IllegalMoveError:
        return False
    return True


def _turns(node: GameNode, *others: GameNode) -> list[dict[str, object]]:
    """The line that starts with `node`, in whose place the `others` could be played."""
    turns: list[dict[str, object]] = []
    while True:
        turns.append(
            {
                "move": str(node.move),
                "comment": node.comment,
                "preface": node.starting_comment,
                "nags": node.nags,
                "variations": [_turns(other) for other in others],
            }
        )
        if not node.children:
            return turns
        node, others = node.children[0], node.children[1:]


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
