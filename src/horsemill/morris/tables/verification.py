"""Checking tables: every checksum, then samples against their successors under the plain rules."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

from horsemill.errors import InputError, TableError
from horsemill.machine import Progress
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.outcome import Outcome
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import RULE_SETS, Rules
from horsemill.morris.rules.stones import mask_of
from horsemill.morris.tables.codes import ABSENT
from horsemill.morris.tables.file import TableFile
from horsemill.morris.tables.folder import MANIFEST, Folder, is_there, read_manifest, table_names
from horsemill.morris.tables.subspace import Subspace
from horsemill.morris.tables.tablebase import Tablebase

POINTS = NINE.points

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
    """Check the tables of one rule set, or of all. Tables never built are no fault; deleted ones are."""
    if not (isinstance(samples, Integral) and samples >= 0):
        raise InputError(f"samples must be a whole number of at least 0, not {samples!r}")
    tables = Tablebase.open(folder)
    faults: dict[str, None] = {}
    built = _built_files(tables, RULE_SETS[:3] if rules is None else (Rules.named(rules),), faults)
    sound: list[tuple[Subspace, Rules]] = []
    for number, (subspace, table_rules) in enumerate(built.values()):
        if progress:
            progress("checksums", 0.1 * number / len(built))
        try:
            TableFile(tables.folder, subspace, table_rules).check()
        except TableError as error:
            faults[str(error)] = None
        else:
            sound += [(subspace, table_rules)] * subspace.stored
    checked = 0
    for number, (subspace, table_rules) in enumerate(sound):
        if progress:
            progress("samples", 0.1 + 0.9 * number / len(sound))
        try:
            for position in _stored_sample(tables, subspace, table_rules, samples, seed):
                checked += 1
                stored, implied = tables.probe(position), _from_successors(tables, position)
                if stored != implied:
                    path = tables.folder / subspace.file_name(table_rules)
                    faults[f"{path} gives {stored} for {position}, but its moves give {implied}"] = None
                    break
        except TableError as error:
            faults[str(error)] = None
    return Verification(len(built), checked, tuple(faults))


def _built_files(
    tables: Tablebase, rule_sets: tuple[Rules, ...], faults: dict[str, None]
) -> dict[str, tuple[Subspace, Rules]]:
    known = table_names(rule_sets)
    present = {name for name in known if is_there(tables.folder, name)}
    listed = None
    try:
        listed = read_manifest(tables.folder)
        if listed is None and present:
            faults[f"{tables.folder / MANIFEST} is missing: any solve in that folder writes it again"] = None
    except TableError as error:
        faults[str(error)] = None
    return {name: known[name] for name in known if name in present or name in (listed or ())}


def _stored_sample(
    tables: Tablebase, subspace: Subspace, rules: Rules, count: int, seed: int
) -> Iterator[Position]:
    """A position that is left to look-ahead agrees with its successors by construction, so it is no test."""
    chance = random.Random(f"{seed} {subspace.file_name(rules)}")
    if subspace.placing and not subspace.after().stored:
        count = -(-count // _SEARCH_COST)
    for _ in range(count):
        for _ in range(_TRIES):
            points = chance.sample(POINTS, subspace.mover + subspace.other)
            mover, other = mask_of(points[: subspace.mover]), mask_of(points[subspace.mover :])
            position = subspace.position(mover, other, rules)
            if not subspace.thinned or tables._stored_code(position) != ABSENT:
                yield position
                break


def _from_successors(tables: Tablebase, position: Position) -> Outcome:
    """Worked out on outcomes and not on codes, so that it shares no arithmetic with the solver."""
    later = [tables.probe(position.play(move)) for move in position.legal_moves()]
    if wins := [outcome.plies for outcome in later if outcome.value == "loss" and outcome.plies is not None]:
        return Outcome("win", min(wins) + 1)
    if any(outcome.plies is None for outcome in later):
        return Outcome("draw", None)
    return Outcome("loss", max((outcome.plies + 1 for outcome in later if outcome.plies), default=0))
