"""Perfect play read from the tables. A probe may unpack a block, so each function makes as few as it can."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from horsemill.errors import CorruptTableError
from horsemill.morris.analysis.values import MoveValue, merit, of_move
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Outcome, Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.stones import image_of

MILLS_THROUGH = NINE.mills_through
NEIGHBOURS = NINE.neighbours
SYMMETRIES = NINE.symmetries

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


def known_outcome(position: Position, tables: Tablebase | None) -> Outcome | None:
    """The outcome of a finished position or of one in the tables, else None."""
    if winner := position.winner():
        return Outcome("win" if winner == position.turn else "loss", 0)
    return tables.probe(position) if tables is not None and tables.covers(position) else None


def table_moves(position: Position, tables: Tablebase) -> list[MoveValue]:
    """Every move of a covered position, best first."""
    outcomes = tables.probe_moves(position)
    moves = [
        MoveValue(outcomes[move].value, outcomes[move].plies, move=move)
        for move in natural_order(position, outcomes)
    ]
    return sorted(moves, key=merit, reverse=True)


def with_traps(position: Position, moves: Iterable[MoveValue], tables: Tablebase) -> Iterator[MoveValue]:
    """The same moves, each drawing one with the number of replies to it that lose."""
    symmetries = [each for each in SYMMETRIES if _is_symmetric(position, each)]
    counted: dict[Move, tuple[int, int]] = {}
    for each in moves:
        if each.value != "draw":
            yield each
            continue
        if each.move not in counted:
            replies = tables.probe_moves(position.play(each.move)).values()
            counts = sum(reply.value == "loss" for reply in replies), len(replies)
            counted |= {each.move.image(symmetry): counts for symmetry in symmetries}
        yield replace(each, traps=counted[each.move][0], replies=counted[each.move][1])


def danger(known: MoveValue) -> tuple[int, int]:
    """Larger is harder on the opponent: more replies that lose, and then fewer that do not."""
    return known.traps or 0, -(known.replies or 0) if known.traps else 0


def ranked_moves(position: Position, tables: Tablebase) -> list[MoveValue]:
    """Every move of a covered position, best first, and among draws the most traps first."""
    moves = with_traps(position, table_moves(position, tables), tables)
    return sorted(moves, key=lambda each: (merit(each), danger(each)), reverse=True)


def best_play(position: Position, tables: Tablebase, seen: Iterable[Position] = ()) -> Iterator[Move]:
    """Perfect moves for both sides from a covered position. A drawn line never ends, and avoids repeating."""
    visited = {position, *seen}
    outcome = known_outcome(position, tables)
    while outcome is not None and outcome.plies != 0:
        move, position, outcome = _continuation(position, outcome, tables, visited)
        visited.add(position)
        yield move


def has_one_good_move(position: Position, value: Value, tables: Tablebase) -> bool:
    """Whether exactly one move keeps the position's value, which is a win or a draw."""
    after = "loss" if value == "win" else "draw"
    moves = natural_order(position, position.legal_moves())
    good = (move for move in moves if tables.probe(position.play(move)).value == after)
    return len(list(islice(good, 2))) == 1


def natural_order(position: Position, moves: Iterable[Move]) -> list[Move]:
    """Moves as a player would try them: captures, blocks of open mills, then the freest points."""
    empty = ~(position.mover | position.other)

    def appeal(move: Move) -> tuple[int, bool, int]:
        blocks = any((position.other & mill).bit_count() == 2 for mill in MILLS_THROUGH[move.target])
        return len(move.captures), blocks, (NEIGHBOURS[move.target] & empty).bit_count()

    return sorted(moves, key=appeal, reverse=True)


def _continuation(
    position: Position, outcome: Outcome, tables: Tablebase, visited: set[Position]
) -> tuple[Move, Position, Outcome]:
    """The first move that keeps the outcome, with the position and outcome after it."""
    repeating = None
    for move in natural_order(position, position.legal_moves()):
        after = position.play(move)
        reply = tables.probe(after)
        kept = of_move(move, reply)
        if (kept.value, kept.plies) == (outcome.value, outcome.plies):
            if outcome.value != "draw" or after not in visited:
                return move, after, reply
            repeating = repeating or (move, after, reply)
    if repeating is None:
        raise CorruptTableError(
            f"the tables call {position} a {outcome}, but no move bears that out: run horsemill morris verify"
        )
    return repeating


def _is_symmetric(position: Position, symmetry: tuple[int, ...]) -> bool:
    return all(image_of(stones, symmetry) == stones for stones in (position.mover, position.other))
