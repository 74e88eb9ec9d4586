"""The exact value of a position that is not stored, by alpha-beta search down to those that are."""

from collections.abc import Callable

from horsemill.morris.move import Move
from horsemill.morris.position import Position
from horsemill.morris.tables.codes import ABSENT, LOST, WON_IN_ONE, one_ply_earlier, one_ply_later


class LookAhead:
    """One search. It remembers its results, since stones placed in another order give the same position."""

    def __init__(self, stored_code: Callable[[Position], int]) -> None:
        self._stored_code = stored_code
        self._bounds: dict[Position, tuple[int, int]] = {}
        self._last_best: dict[int, Move] = {}

    def code(self, position: Position, alpha: int = LOST - 1, beta: int = WON_IN_ONE + 1) -> int:
        """The code if it lies between alpha and beta, else a bound on it that lies beyond them."""
        stored = self._stored_code(position)
        if stored != ABSENT:
            return stored
        least, most = self._bounds.get(position, (LOST, WON_IN_ONE))
        if least == most or least >= beta:
            return least
        if most <= alpha:
            return most
        best = self._best_move_code(position, alpha, min(beta, most))
        self._bounds[position] = (
            max(least, best) if best > alpha else least,
            min(most, best) if best < beta else most,
        )
        return best

    def _best_move_code(self, position: Position, alpha: int, beta: int) -> int:
        depth = position.mover_in_hand + position.other_in_hand
        likely, best = self._last_best.get(depth), LOST
        for move in sorted(position.legal_moves(), key=lambda move: (not move.captures, move != likely)):
            window = one_ply_later(beta), one_ply_later(max(alpha, best))
            code = one_ply_earlier(self.code(position.play(move), *window))
            if code > best:
                best, self._last_best[depth] = code, move
                if best >= beta:
                    break
        return best
