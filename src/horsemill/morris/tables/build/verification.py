"""Checking tables: every checksum, then samples against their successors under the plain rules."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

from horsemill.errors import InputError, TableError
from horsemill.machine import Progress
from horsemill.morris.rules.outcome import Counted, Outcome, Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.tables.format.catalog import all_subspaces, subspace_named
from horsemill.morris.tables.format.codes import ABSENT
from horsemill.morris.tables.format.file import TableFile
from horsemill.morris.tables.format.folder import (
    MANIFEST,
    Folder,
    limit_folder,
    no_tables,
    read_manifest,
    table_names,
    table_path,
)
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.probe.tablebase import Tablebase

SAMPLES = 40
_TRIES = 20
_SEARCH_COST = 20  # Late in the placing every successor takes a search, so fewer positions are checked.


@dataclass(frozen=True, slots=True)
class Verification:
    """How many files and positions were checked, and one line for each fault."""

    files: int
    positions: int
    faults: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return not self.faults


def verify(
    folder: Folder = None,
    *,
    rules: Rules | str | None = None,
    samples: int = SAMPLES,
    seed: int = 0,
    progress: Progress | None = None,
) -> Verification:
    """Check the tables of one rule set, or of all. A deleted table is a fault, and so is having none."""
    if not (isinstance(samples, int | Integral) and samples >= 0):
        raise InputError(f"samples must be a whole number of at least 0, not {samples!r}")
    tables = Tablebase.open(folder)
    faults: dict[str, None] = {}
    chosen = None if rules is None else Rules.named(rules)
    built = [
        each for limit in (None, *tables.limits()) for each in _built(tables.folder, chosen, limit, faults)
    ]
    if not built and not faults:
        faults[no_tables(tables.folder, chosen)] = None
    sound: list[Subspace] = []
    for number, subspace in enumerate(built):
        if progress:
            progress("checksums", 0.1 * number / len(built))
        try:
            TableFile(tables.folder, subspace).check()
        except TableError as error:
            faults[str(error)] = None
        else:
            sound += [subspace] * subspace.stored
    checked = 0
    for number, subspace in enumerate(sound):
        if progress:
            progress("samples", 0.1 + 0.9 * number / len(sound))
        try:
            for position in _stored_sample(tables, subspace, samples, seed):
                checked += 1
                stored, implied = _stored_and_implied(tables, position, subspace.quiet_plies)
                if stored != implied:
                    path = table_path(tables.folder, subspace)
                    faults[f"{path} gives {stored} for {position}, but its moves give {implied}"] = None
                    break
        except TableError as error:
            faults[str(error)] = None
        tables.close()
    return Verification(len(built), checked, tuple(faults))


def _built(tables: Path, rules: Rules | None, limit: int | None, faults: dict[str, None]) -> list[Subspace]:
    folder = limit_folder(tables, limit)
    names = table_names(folder)
    try:
        listed = read_manifest(folder)
        if listed is None and names:
            faults[f"{folder / MANIFEST} is missing: a solve of any of its tables writes it again"] = None
        names |= listed or set()
    except TableError as error:
        faults[str(error)] = None
    if rules:
        return [each for each in all_subspaces(rules, quiet_plies=limit) if each.file_name in names]
    return [subspace for name in sorted(names) if (subspace := subspace_named(name, limit))]


def _stored_sample(tables: Tablebase, subspace: Subspace, count: int, seed: int) -> Iterator[Position]:
    """A position that is left to look-ahead agrees with its successors by construction, so it is no test."""
    chance = random.Random(f"{seed} {subspace.file_name}")
    if not subspace.sliding and not subspace.after(placed=True).stored:
        count = -(-count // _SEARCH_COST)
    for _ in range(0 if subspace.full else count):
        for _ in range(_TRIES):
            points = chance.sample(subspace.board.points, subspace.mover + subspace.other)
            mover, other = mask_of(points[: subspace.mover]), mask_of(points[subspace.mover :])
            if not subspace.blanked or tables._stage(subspace).stored_code(mover, other) != ABSENT:
                yield subspace.position(mover, other)
                break


def _stored_and_implied(
    tables: Tablebase, position: Position, limit: int | None
) -> tuple[Outcome, Outcome] | tuple[Counted, Counted]:
    """The second is worked out on values and not on codes, and so shares no arithmetic with the solver."""
    moves = position.legal_moves()
    if limit is None:
        outcomes = [tables.probe(position.play(move)) for move in moves]
        lines = [(later.value, later.plies + 1) for later in outcomes if later.plies is not None]
        return tables.probe(position), Outcome(*_best(lines, len(moves)))
    lines = []
    for move in moves:
        later = tables.probe_counted(position.play(move), limit)
        if later.plies_to_capture is not None and (plies := 1 + move.quiet * later.plies_to_capture) <= limit:
            lines.append((later.value, plies))
    return tables.probe_counted(position, limit), Counted(*_best(lines, len(moves)))


def _best(lines: list[tuple[Value, int]], moves: int) -> tuple[Value, int | None]:
    """`lines` has the other side's value and the distance, for each of the moves that does not draw."""
    if wins := [plies for value, plies in lines if value == "loss"]:
        return "win", min(wins)
    return ("draw", None) if len(lines) < moves else ("loss", max((plies for _, plies in lines), default=0))
