"""Solving the game: checks before the work, then the planned steps, each ending in finished files."""

from __future__ import annotations

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path

import filelock

from horsemill.errors import InputError, LimitError, StorageError
from horsemill.machine import Progress, available_memory, format_bytes
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.tables.compiled.arena import Arena
from horsemill.morris.tables.compiled.counting import take_census
from horsemill.morris.tables.compiled.geometry import Bytes
from horsemill.morris.tables.compiled.one_ply import one_ply_back
from horsemill.morris.tables.compiled.retrograde import Retrograde
from horsemill.morris.tables.compiled.seeding import seed_side
from horsemill.morris.tables.compiled.states import finish_side
from horsemill.morris.tables.compiled.successors import best_captures, successors_of
from horsemill.morris.tables.folder import Folder, tables_folder, writing_to
from horsemill.morris.tables.plan import Step, disk_needed, memory_needed, plan_steps
from horsemill.morris.tables.store import Store
from horsemill.morris.tables.subspace import Subspace, all_subspaces
from horsemill.morris.tables.workers import Workers

STONES_EACH = CLASSIC.stones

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
    """The classes of positions and the bytes in all the tables asked for, and the files that were new."""

    positions: int
    bytes: int
    seconds: float
    files_built: int


def solve(
    folder: Folder = None,
    *,
    rules: Rules | str = CLASSIC,
    stones: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    on_plan: Callable[[SolvePlan], None] | None = None,
) -> SolveReport:
    """Build the tables that are missing or damaged: all, or the moving phase up to so many stones a side."""
    if stones is not None and not (isinstance(stones, Integral) and FEWEST_STONES <= stones <= STONES_EACH):
        raise InputError(f"stones must be from {FEWEST_STONES} to {STONES_EACH}, not {stones!r}")
    started, path, rules = time.perf_counter(), tables_folder(folder), Rules.named(rules)
    subspaces = all_subspaces(stones)
    with Workers(threads) as workers, _locked(path):
        store = Store(path, rules, workers)
        store.survey(subspaces)
        missing = len(subspaces) - len(store.finished)
        steps = plan_steps(subspaces, rules, store.finished, store.holds)
        if steps:
            damaged = tuple(subspace.file_name(rules) for subspace in store.damaged)
            sizes = *disk_needed(steps, store.finished), memory_needed(steps, workers.count)
            plan = SolvePlan(path, missing, damaged, *sizes, workers.count)
            _check_room(plan)
            if on_plan:
                on_plan(plan)
        store.write_manifest()
        arena = Arena(max((step.memory for step in steps), default=0))
        _Run(store, rules, workers, arena, progress).take(steps)
        store.clear_scratch(subspaces)
    censuses = [file.description["census"] for file in store.finished.values()]
    positions = sum(census["wins"] + census["draws"] + census["losses"] for census in censuses)
    size = sum(file.size for file in store.finished.values())
    return SolveReport(positions, size, time.perf_counter() - started, missing)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which dies with its process."""
    lock = filelock.FileLock(folder / _LOCK, timeout=0)
    with writing_to(folder):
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


def _check_room(plan: SolvePlan) -> None:
    free_disk, free_memory = shutil.disk_usage(plan.folder).free, available_memory()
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
    def __init__(
        self, store: Store, rules: Rules, workers: Workers, arena: Arena, progress: Progress | None
    ) -> None:
        self._store, self._rules, self._workers, self._progress = store, rules, workers, progress
        self._arena = arena
        self._handed_over: list[Bytes] = []

    def take(self, steps: list[Step]) -> None:
        total, done = sum(step.cost for step in steps), 0

        def report(share: float) -> None:
            if self._progress:
                self._progress(f"solving {step.outputs[0]}", (done + share * step.cost) / total)

        for step in steps:
            report(0)
            self._take(step, report)
            done += step.cost

    def _take(self, step: Step, report: Callable[[float], None]) -> None:
        if not step.follows_on:
            self._arena.clear()
        tables = self._solve_pair(step, report) if step.method == "retrograde" else self._solve_one(step)
        # The stored table of a pair comes first, since the other can be derived from it.
        for subspace in sorted(tables, key=lambda subspace: not subspace.stored):
            table = tables[subspace]
            if subspace in step.keeps:
                self._store.write_scratch(subspace, table, step.keeps[subspace])
            if subspace not in self._store.finished:
                self._store.write_finished(
                    subspace, table, take_census(subspace, self._rules, table, self._workers)
                )
        for subspace in step.frees:
            self._store.drop_scratch(subspace)
        self._handed_over = list(tables.values())

    def _solve_pair(self, step: Step, report: Callable[[float], None]) -> dict[Subspace, Bytes]:
        workers, sides = self._workers, []
        # The side with more stones has more captures to hold, so it goes while memory is still free.
        order = sorted(step.outputs, reverse=True)
        for subspace in order:
            captures = best_captures(subspace, 1, self._store.read_rows, workers, self._arena)
            sides.append(seed_side(subspace, self._rules, captures, workers, self._arena))
            self._arena.drop_inputs()
        Retrograde(sides, workers).run(lambda settled: report(0.25 + 0.7 * settled))
        return {subspace: finish_side(side, workers) for subspace, side in zip(order, sides, strict=True)}

    def _solve_one(self, step: Step) -> dict[Subspace, Bytes]:
        (subspace,) = step.outputs
        store, workers, arena = self._store, self._workers, self._arena
        quiet = self._handed_over.pop() if step.follows_on else store.read_table(subspace.after(), arena)
        after = successors_of(subspace, self._rules, quiet, store.read_rows, workers, arena)
        table = one_ply_back(subspace, after, workers, arena)
        arena.drop_inputs()
        return {subspace: table}
