"""Lines of best play from the tables. A probe may unpack a block, so each ply makes as few as it can."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from horsemill.errors import CorruptTableError
from horsemill.morris.analysis.instinct import natural_order
from horsemill.morris.analysis.valuation import Valuation
from horsemill.morris.rules.draws import Standing
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


def best_play(standing: Standing, tables: Tablebase, stop: threading.Event | None = None) -> Iterator[Move]:
    """Perfect moves for both sides from a covered position, until the game ends. A draw avoids repeating."""
    valuation = Valuation(standing, tables, stop=stop)
    while not valuation.standing.is_over():
        move = _continuation(valuation)
        yield move
        valuation = valuation.after(move)


def _continuation(valuation: Valuation) -> Move:
    known, standing = valuation.position(), valuation.standing
    if known.caveat or (known.value != "draw" and known.plies is None):
        return valuation.moves(effort=0)[0].move
    position, repeating = standing.position, None
    for move in natural_order(position, position.legal_moves()):
        kept = valuation.move(move)
        if kept.unlimited == known.unlimited and (kept.value, kept.plies) == (known.value, known.plies):
            if known.value != "draw" or position.play(move) not in standing.earlier:
                return move
            repeating = repeating or move
    if repeating is None:
        raise CorruptTableError(
            f"the tables call {position} a {known}, but no move bears that out: run horsemill morris verify"
        )
    return repeating
