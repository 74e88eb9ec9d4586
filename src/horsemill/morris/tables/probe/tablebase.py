"""Probing the tables."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from horsemill.errors import CorruptTableError
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Counted, Outcome, Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.tables.format import codes
from horsemill.morris.tables.format.catalog import all_subspaces
from horsemill.morris.tables.format.census import Census, census_from_json
from horsemill.morris.tables.format.folder import (
    Folder,
    is_there,
    limit_folder,
    limits_in,
    read_manifest,
    tables_folder,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.probe.counted import CountedLookAhead
from horsemill.morris.tables.probe.lookahead import LookAhead, Stage
from horsemill.morris.tables.probe.shelf import Shelf

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_Answer = TypeVar("_Answer")


class Tablebase:
    """The tables in one folder, for every rule set. One object may be used from several threads.

    Values ignore draws by repetition, and unless they are `Counted` those by move count too. Files are opened
    when first needed, so tables that a running solve finishes are picked up.
    """

    def __init__(self, folder: Folder = None) -> None:
        self._folder = tables_folder(folder)
        self._shelf = Shelf(self._folder)
        self._stages: dict[Subspace, Stage] = {}
        self._searches: dict[Rules, LookAhead] = {}
        self._counted_searches: dict[tuple[Rules, int], CountedLookAhead] = {}

    @classmethod
    def open(cls, folder: Folder = None) -> Self:
        """The tables in `folder`, else in `HORSEMILL_TABLES`, else in the user's data folder."""
        return cls(folder)

    @property
    def folder(self) -> Path:
        return self._folder

    def close(self) -> None:
        """Free the cached blocks."""
        self._shelf.clear()
        self._stages.clear()
        self._searches.clear()
        self._counted_searches.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        # A worker process gets the folder, and fills a cache of its own.
        return type(self), (self._folder,)

    def __repr__(self) -> str:
        return f"Tablebase.open({str(self._folder)!r})"

    def limits(self) -> list[int]:
        """The limits of quiet plies for which some tables were built, ascending."""
        return limits_in(self._folder)

    def covers(self, position: Position, quiet_plies: int | None = None) -> bool:
        """Whether the position is finished or its table was built. Probing a deleted or damaged one fails."""
        witnesses = (Subspace.of(position, limit).witness() for limit in {None, quiet_plies})
        return position.is_over() or all(map(self._shelf.built, witnesses))

    def probe(self, position: Position) -> Outcome:
        """The value for the side to move, and the plies to the end."""
        if position.is_over():
            return Outcome(*_at_the_end(position))
        return codes.outcome_of(self._read(lambda: _Question(self, position, None).code(position)))

    def probe_moves(self, position: Position) -> dict[Move, Outcome]:
        """The outcome of every legal move, seen from the side that makes it and counting that move."""
        return {move: codes.outcome_of(code) for move, code in self._move_codes(position, None).items()}

    def probe_counted(self, position: Position, quiet_plies: int) -> Counted:
        """The value under a limit of quiet plies, at a count of 0."""
        DrawRules(quiet_plies=quiet_plies)
        if position.is_over():
            return Counted(*_at_the_end(position))
        return codes.counted_of(self._read(lambda: _Question(self, position, quiet_plies).code(position)))

    def probe_moves_counted(self, position: Position, quiet_plies: int) -> dict[Move, Counted]:
        """`probe_moves` under a limit of quiet plies, at a count of 0."""
        DrawRules(quiet_plies=quiet_plies)
        return {
            move: codes.counted_of(code) for move, code in self._move_codes(position, quiet_plies).items()
        }

    def probe_many(
        self,
        mover: ArrayLike,
        other: ArrayLike,
        mover_in_hand: ArrayLike = 0,
        other_in_hand: ArrayLike = 0,
        rules: Rules | str = CLASSIC,
        *,
        threads: int | None = None,
    ) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
        """Probe arrays of positions, given like the attributes of `Position` with the same names.

        Returns the values (1 win, 0 draw, -1 loss) and the plies (-1 for a draw), in the arrays' shape.
        """
        from horsemill.morris.tables.probe.batch import probe_arrays

        arrays = mover, other, mover_in_hand, other_in_hand
        return self._read(lambda: probe_arrays(self._shelf.file, arrays, Rules.named(rules), threads))

    def census(self, rules: Rules | str = CLASSIC, quiet_plies: int | None = None) -> list[Census]:
        """The wins, draws and losses of each subspace that has been built."""
        rules, folder = Rules.named(rules), limit_folder(self._folder, quiet_plies)
        listed = read_manifest(folder) or set()
        subspaces = all_subspaces(rules, quiet_plies=quiet_plies)
        return [
            census_from_json(self._shelf.file(subspace).description["census"], rules)
            for subspace in sorted(subspaces, key=lambda subspace: (subspace.in_hand, subspace.numbers))
            if subspace.file_name in listed or is_there(folder, subspace.file_name)
        ]

    def _move_codes(self, position: Position, quiet_plies: int | None) -> dict[Move, int]:
        if position.is_over():
            return {}
        return self._read(lambda: _Question(self, position, quiet_plies).move_codes(position))

    def _read(self, question: Callable[[], _Answer]) -> _Answer:
        """A file that was rebuilt since it was opened may be packed otherwise, and only look damaged."""
        try:
            return question()
        except CorruptTableError:
            self.close()
        return question()

    def _search(self, rules: Rules, limit: int | None) -> LookAhead | CountedLookAhead:
        """The probes of one game search much the same positions, so each search is kept."""
        plain = self._searches.get(rules) or self._searches.setdefault(rules, LookAhead())
        if limit is None:
            return plain
        return self._counted_searches.get((rules, limit)) or self._counted_searches.setdefault(
            (rules, limit), CountedLookAhead(limit, plain)
        )

    def _stage(self, subspace: Subspace) -> Stage:
        return self._stages.get(subspace) or self._stages.setdefault(
            subspace, Stage(subspace, self._shelf.reader)
        )


def _at_the_end(position: Position) -> tuple[Value, int | None]:
    if position.winner() is None:
        return "draw", None
    return "win" if position.winner() == position.turn else "loss", 0


class _Question:
    """The codes of a position and its successors, found by one search."""

    def __init__(self, tables: Tablebase, position: Position, limit: int | None) -> None:
        tables._shelf.file(Subspace.of(position, limit).witness())
        self._tables, self._limit = tables, limit
        self._search = tables._search(position.rules, limit)

    def code(self, position: Position) -> int:
        if position.barred:
            # A bar lasts for one turn, so no table needs to hold it.
            return max(self.move_codes(position).values(), default=codes.LOST)
        stage = self._tables._stage(Subspace.of(position, self._limit))
        return self._search.code(stage, position.mover, position.other)

    def move_codes(self, position: Position) -> dict[Move, int]:
        if position.rules.swing_back:  # No bar can arise, so the stones say all.
            stage = self._tables._stage(Subspace.of(position, self._limit))
            code, mover, other = self._search.code, position.mover, position.other
            later = {
                move: code(stage.after(move), other ^ move.taken, mover ^ move.touched)
                for move in position.legal_moves()
            }
        else:
            later = {move: self.code(position.play(move)) for move in position.legal_moves()}
        if self._limit is None:
            return {move: codes.one_ply_earlier(code) for move, code in later.items()}
        return {move: codes.counted_earlier(code, move.quiet, self._limit) for move, code in later.items()}
