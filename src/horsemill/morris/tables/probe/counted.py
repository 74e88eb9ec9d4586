"""The value under a limit of quiet plies of a position that is not stored."""

from horsemill.morris.tables.format import codes
from horsemill.morris.tables.probe.lookahead import MOST_REMEMBERED, LookAhead, Stage, likely_first


class CountedLookAhead:
    """The search is short, since a limit changes only long wins, and few of those."""

    def __init__(self, limit: int, unlimited: LookAhead) -> None:
        self._limit, self._unlimited = limit, unlimited
        # How soon a game ends within the limit does not matter here, which spares most of the search.
        self._window = codes.LOST + limit // 2, codes.WON_IN_ONE - (limit - 1) // 2
        self._found: dict[int, int] = {}

    def code(self, stage: Stage, mover: int, other: int) -> int:
        key = stage.key(mover, other)
        if (code := self._found.get(key)) is None:
            if len(self._found) > MOST_REMEMBERED:
                self._found.clear()
            code = self._found[key] = stage.stored_code(mover, other) or self._search(stage, mover, other)
        return code

    def _search(self, stage: Stage, mover: int, other: int) -> int:
        enough = codes.WON_IN_ONE
        if not stage.subspace.sliding:
            code = self._unlimited.code(stage.unlimited, mover, other, *self._window)
            if code == codes.DRAWN or codes.plies_of(code) <= self._limit:
                return codes.usual(code, sliding=False)
            if code < codes.DRAWN:
                enough = codes.DRAWN  # A limit turns no loss into a win.
        best = codes.LOST
        for move in likely_first(stage, mover, other, None):
            later = self.code(stage.after(move), other ^ move.taken, mover ^ move.touched)
            best = max(best, codes.counted_earlier(later, move.quiet, self._limit))
            if best == enough:
                break
        return best
