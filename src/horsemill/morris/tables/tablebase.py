"""Probing the tables."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from horsemill.errors import CorruptTableError
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.outcome import Outcome
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.tables import codes
from horsemill.morris.tables.folder import Folder, is_there, read_manifest, tables_folder
from horsemill.morris.tables.lookahead import LookAhead, Stage
from horsemill.morris.tables.shelf import Shelf
from horsemill.morris.tables.subspace import Subspace, all_subspaces

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from horsemill.morris.tables.census import Census

_Answer = TypeVar("_Answer")


class Tablebase:
    """The tables in one folder, for every rule set. One object may be used from several threads.

    Values ignore draws by repetition and by move count. Files are opened when first needed, so tables that
    a running solve finishes are picked up.
    """

    def __init__(self, folder: Folder = None) -> None:
        self._folder = tables_folder(folder)
        self._shelf = Shelf(self._folder)
        self._stages: dict[tuple[Subspace, Rules], Stage] = {}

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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[object, ...]:
        # A worker process gets the folder, and fills a cache of its own.
        return type(self), (self._folder,)

    def __repr__(self) -> str:
        return f"Tablebase.open({str(self._folder)!r})"

    def covers(self, position: Position) -> bool:
        """Whether the position is finished or its table was built. Probing a deleted or damaged one fails."""
        return position.is_over() or self._shelf.built(Subspace.of(position).witness(), position.rules)

    def probe(self, position: Position) -> Outcome:
        """The value for the side to move, and the plies to the end."""
        if position.is_over():
            return Outcome("win" if position.winner() == position.turn else "loss", 0)
        self._shelf.file(Subspace.of(position).witness(), position.rules)
        return codes.outcome_of(self._read(lambda: self._code(position, LookAhead())))

    def probe_moves(self, position: Position) -> dict[Move, Outcome]:
        """The outcome of every legal move, seen from the side that makes it and counting that move."""
        moves = position.legal_moves()
        if moves:
            self._shelf.file(Subspace.of(position).witness(), position.rules)
        search = LookAhead()
        later = self._read(lambda: {move: self._code(position.play(move), search) for move in moves})
        return {move: codes.outcome_of(codes.one_ply_earlier(code)) for move, code in later.items()}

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
        from horsemill.morris.tables.batch import probe_arrays

        arrays = mover, other, mover_in_hand, other_in_hand
        return self._read(lambda: probe_arrays(self._shelf.file, arrays, Rules.named(rules), threads))

    def census(self, rules: Rules | str = CLASSIC) -> list[Census]:
        """The wins, draws and losses of each subspace that has been built."""
        from horsemill.morris.tables.census import census_from_json

        rules = Rules.named(rules)
        listed = read_manifest(self._folder) or set()
        return [
            census_from_json(self._shelf.file(subspace, rules).description["census"], rules)
            for subspace in sorted(all_subspaces(), key=lambda subspace: (-subspace.ply, subspace))
            if subspace.file_name(rules) in listed or is_there(self._folder, subspace.file_name(rules))
        ]

    def _read(self, question: Callable[[], _Answer]) -> _Answer:
        """A file that was rebuilt since it was opened may be packed otherwise, and only look damaged."""
        try:
            return question()
        except CorruptTableError:
            self.close()
        return question()

    def _stage(self, position: Position) -> Stage:
        key = Subspace.of(position), position.rules
        return self._stages.get(key) or self._stages.setdefault(key, Stage(*key, self._shelf.reader))

    def _code(self, position: Position, search: LookAhead) -> int:
        return search.code(self._stage(position), position.mover, position.other)

    def _stored_code(self, position: Position) -> int:
        return self._stage(position).stored_code(position.mover, position.other)
