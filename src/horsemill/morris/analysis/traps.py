"""How many replies to a drawing move lose."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from horsemill.morris.analysis.valuation import Valuation
from horsemill.morris.analysis.values import MoveValue, merit
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


def with_traps(standing: Standing, moves: Iterable[MoveValue], tables: Tablebase) -> Iterator[MoveValue]:
    """The same moves, each drawing one with the number of replies to it that are known to lose."""
    position = standing.position
    identity, *others = position.board.symmetries
    # A game's history is hardly ever as symmetric as its position.
    symmetries = [] if standing.earlier else [each for each in others if position.image(each) == position]
    counted: dict[Move, tuple[int, int]] = {}
    for each in moves:
        if each.value != "draw":
            yield each
            continue
        if each.move not in counted:
            after = standing.play(each.move)
            replies = [] if after.is_over() else Valuation(after, tables, effort=0).moves()
            counts = sum(reply.value == "loss" for reply in replies), len(replies)
            counted |= {each.move.image(symmetry): counts for symmetry in (identity, *symmetries)}
        yield replace(each, traps=counted[each.move][0], replies=counted[each.move][1])


def danger(known: MoveValue) -> tuple[int, int]:
    """Larger is harder on the opponent: more replies that lose, and then fewer that do not."""
    return known.traps or 0, -(known.replies or 0) if known.traps else 0


def most_testing_first(standing: Standing, moves: Iterable[MoveValue], tables: Tablebase) -> list[MoveValue]:
    """Moves that are best first already, and now among draws the most traps first."""
    return sorted(
        with_traps(standing, moves, tables), key=lambda each: (merit(each), danger(each)), reverse=True
    )
