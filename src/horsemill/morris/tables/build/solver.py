"""Solving the game: checks before the work, then the planned steps, each ending in finished files."""

from __future__ import annotations

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from pathlib import Path

import filelock

from horsemill.errors import InputError, LimitError, StorageError
from horsemill.files import writing
from horsemill.machine import Progress, available_memory, format_bytes
from horsemill.morris.rules.draws import QUIET_PLIES, DrawRules
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables.build.arena import Arena
from horsemill.morris.tables.build.cluster import Cluster, connected
from horsemill.morris.tables.build.inventory import Inventory
from horsemill.morris.tables.build.plan import (
    Readers,
    Step,
    arena_needed,
    disk_needed,
    memory_needed,
    plan_steps,
)
from horsemill.morris.tables.build.steps import StepTaker
from horsemill.morris.tables.format.catalog import all_subspaces, why_unsolvable
from horsemill.morris.tables.format.folder import Folder, table_path, tables_folder
from horsemill.morris.tables.format.subspace import Subspace
from horsemill.morris.tables.workers import Workers

_LOCK = "solve.lock"


@dataclass(frozen=True, slots=True)
class SolvePlan:
    """What a solve is about to do. Sizes are estimates in bytes."""

    folder: Path
    files: int
    damaged: tuple[str, ...]
    disk: int
    peak_disk: int
    memory: int
    threads: int


@dataclass(frozen=True, slots=True)
class SolveReport:
    """The classes of positions asked for, the bytes of all their tables, and the files that were new."""

    positions: int
    bytes: int
    seconds: float
    files_built: int


def solve(
    folder: Folder = None,
    *,
    rules: Rules | str = CLASSIC,
    stones: int | None = None,
    quiet_plies: int | None = QUIET_PLIES,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    on_plan: Callable[[SolvePlan], None] | None = None,
) -> SolveReport:
    """Build the tables that are missing or damaged: all, or the endings of up to so many stones a side.

    The values under a limit of `quiet_plies` are built too, unless it is None. `scheduler` is the address of
    a Dask cluster that does the work.
    """
    started, path = time.perf_counter(), tables_folder(folder)
    subspaces = _wanted(Rules.named(rules), stones, quiet_plies)
    with (
        Workers(threads) as workers,
        connected(scheduler) if scheduler else nullcontext() as cluster,
        _locked(path),
    ):
        inventory = Inventory(path, subspaces, workers)
        missing = len(subspaces) - len(inventory.finished)
        steps = plan_steps(subspaces, inventory.finished, inventory.holds)
        if steps:
            crew = list(cluster.threads().values()) if cluster else [workers.count]
            damaged = tuple(table_path(Path(), subspace).as_posix() for subspace in inventory.damaged)
            plan = SolvePlan(
                path, missing, damaged, *disk_needed(steps), memory_needed(steps, max(crew)), sum(crew)
            )
            _check_room(plan, cluster.least_memory(path / _LOCK) if cluster else available_memory())
            if on_plan:
                on_plan(plan)
        inventory.mend_manifests()
        _Run(steps, inventory, progress).take(path, cluster or workers)
        inventory.tidy()
    files = inventory.finished
    censuses = [file.description["census"] for subspace, file in files.items() if not subspace.quiet_plies]
    positions = sum(census["wins"] + census["draws"] + census["losses"] for census in censuses)
    return SolveReport(
        positions, sum(file.size for file in files.values()), time.perf_counter() - started, missing
    )


def _wanted(rules: Rules, stones: int | None, quiet_plies: int | None) -> list[Subspace]:
    if reason := why_unsolvable(rules):
        raise InputError(reason)
    if stones is not None and not (
        isinstance(stones, int | Integral) and FEWEST_STONES <= stones <= rules.stones
    ):
        raise InputError(
            f"stones must be from {FEWEST_STONES} to {rules.stones} under {rules} rules, not {stones!r}"
        )
    DrawRules(quiet_plies=quiet_plies)
    limits = [None] if quiet_plies is None else [None, int(quiet_plies)]
    return [subspace for limit in limits for subspace in all_subspaces(rules, stones, limit)]


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which dies with its process."""
    lock = filelock.FileLock(folder / _LOCK, timeout=0)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except filelock.Timeout:
            raise StorageError(f"another solve is running in {folder}") from None
        except NotImplementedError:
            raise StorageError(f"the file system of {folder} has no locks: choose another folder") from None
    try:
        yield
    finally:
        lock.release()


def _check_room(plan: SolvePlan, free_memory: int) -> None:
    free_disk = shutil.disk_usage(plan.folder).free
    if plan.peak_disk > free_disk:
        raise StorageError(
            f"this solve needs about {format_bytes(plan.peak_disk)} of disk, but {plan.folder} has "
            f"{format_bytes(free_disk)} free: make room, or choose another folder or fewer stones"
        )
    if plan.memory > free_memory:
        raise LimitError(
            f"this solve needs about {format_bytes(plan.memory)} of memory, but "
            f"{format_bytes(free_memory)} is free: close other programs, or choose fewer stones or threads"
        )


class _Run:
    """Keeps the books while the steps are taken."""

    def __init__(self, steps: list[Step], inventory: Inventory, progress: Progress | None) -> None:
        self._steps, self._inventory, self._progress = steps, inventory, progress
        self._readers = Readers(steps)
        self._total, self._done = sum(step.cost for step in steps), 0.0

    def take(self, folder: Path, crew: Cluster | Workers) -> None:
        if isinstance(crew, Cluster):
            crew.take(folder / _LOCK, self._steps, self._record)
            return
        taker = StepTaker(folder, Arena(arena_needed(self._steps)), crew)
        for step in self._steps:
            self._report(step, 0)
            taker.take(step, partial(self._report, step))
            self._record(step)

    def _record(self, step: Step) -> None:
        self._inventory.add(step.writes)
        for subspace in self._readers.freed_by(step):
            self._inventory.drop_scratch(subspace)
        self._report(step, 1)
        self._done += step.cost

    def _report(self, step: Step, share: float) -> None:
        if self._progress:
            self._progress(
                f"solving {step.outputs[0]}", min(1, (self._done + share * step.cost) / self._total)
            )
