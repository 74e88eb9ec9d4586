"""The value under a limit of quiet plies of a position that is not stored."""

from horsemill.morris.tables.format import codes
from horsemill.morris.tables.probe.lookahead import LookAhead, Stage, likely_first


class CountedLookAhead:
    """The search is short, since a limit changes only long wins, and few of those."""

    def __init__(self, limit: int) -> None:
        self._limit, self._unlimited = limit, LookAhead()
        self._found: dict[tuple[int, int, int], int] = {}

    @property
    def remembered(self) -> int:
        return len(self._found) + self._unlimited.remembered

    def code(self, stage: Stage, mover: int, other: int) -> int:
        key = mover, other, stage.subspace.in_hand << 4 | stage.subspace.mover_in_hand
        if key not in self._found:
            self._found[key] = stage.stored_code(mover, other) or self._search(stage, mover, other)
        return self._found[key]

    def _search(self, stage: Stage, mover: int, other: int) -> int:
        enough = codes.WON_IN_ONE
        if not stage.subspace.sliding:
            code = self._unlimited.code(stage.unlimited, mover, other)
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
