"""Which steps a solve has to take, given the files that are there, and what they will cost."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from horsemill.morris.tables.build.rows import row_count, table_bytes
from horsemill.morris.tables.format.subspace import RING_BOARDS, Subspace

# Measured: nanoseconds of CPU for a position, and bytes on disk for one, rounded up.
_COST = {"retrograde": 70, "one ply": 16, "dense": 2000}
_STORED_BYTES = 0.47
_BLANKED_BYTES = 0.25
_SCRATCH_BYTES = 0.5
_OVERLAY_BYTES = 0.25
_DENSE_BYTES = 400  # of memory, for a position's moves
_WORKING_MEMORY = 450e6  # Python, Numba, look-up tables and a batch of retrograde positions
_MEMORY_A_THREAD = 30e6
_MOST_DEFERRED = 450e6  # A second byte for a larger table of the moving phase would raise the peak of memory.


@dataclass
class Step:
    method: Literal["retrograde", "one ply", "dense"]
    outputs: tuple[Subspace, ...]
    reads: dict[Subspace, int]  # how many rows of each table come from disk
    writes: list[Subspace]  # the outputs that have no finished file
    follows_on: bool = False  # whether the step before hands over the table of the placements
    keeps: dict[Subspace, int] = field(default_factory=dict)  # how many rows go to a scratch file

    @property
    def cost(self) -> float:
        return _COST[self.method] * sum(map(table_bytes, self.outputs))

    @property
    def arena(self) -> int:
        """The most bytes that its tables, and what they are made from, take at one time."""
        if self.method == "dense":
            return 0
        tables = most = 0
        for subspace in largest_first(self.outputs):
            tables += table_bytes(subspace)
            placed = subspace.placing
            sweep = table_bytes(subspace.after(placed)) + _capture_bytes(subspace, placed)
            if self.method == "one ply":
                return tables + sweep
            slides = _capture_bytes(subspace, placed=False)
            second = table_bytes(subspace) * (placed or defers(subspace))
            most = max(most, tables + second + max(sweep * placed, slides))
            tables += table_bytes(subspace) * defers(subspace)
        return most

    @property
    def memory(self) -> int:
        return self.arena or _DENSE_BYTES * sum(map(table_bytes, self.outputs))


def defers(subspace: Subspace) -> bool:
    """Whether its positions get a second byte while they are solved: see retrograde/states.py."""
    if subspace.flies or subspace.quiet_plies:
        return False
    is_behind = subspace.mover < subspace.other
    return subspace.in_hand > 0 or (is_behind and table_bytes(subspace) <= _MOST_DEFERRED)


def largest_first(pair: tuple[Subspace, ...]) -> list[Subspace]:
    """The side with more stones has more captures to hold, so it goes while memory is still free."""
    return sorted(pair, key=lambda subspace: subspace.numbers, reverse=True)


def _capture_bytes(subspace: Subspace, placed: bool) -> int:
    moved = subspace.after(placed)
    return sum(row_count(moved, mills=taken) for taken in subspace.captures(placed)) * moved.stride


def _reads(subspace: Subspace, placed: bool) -> dict[Subspace, int]:
    """What the placements or the other moves lead to, but for the opposite subspace."""
    after = {taken: subspace.after(placed, taken) for taken in [0] * placed + [*subspace.captures(placed)]}
    return {table: row_count(table, mills=taken) for taken, table in after.items() if not table.lost}


def _step_for(subspace: Subspace, finished: Collection[Subspace]) -> Step:
    opposite, tuned = subspace.opposite, subspace.board in RING_BOARDS
    # One ply back from the stored table of a pair gives the other, wherever the sweep knows its moves.
    derived = (
        tuned and not (subspace.stored or subspace.in_hand or subspace.quiet_plies) and opposite in finished
    )
    outputs = tuple(dict.fromkeys([subspace, opposite])) if subspace.sliding and not derived else (subspace,)
    reads = {opposite: row_count(opposite)} if derived else {}
    for output in outputs:
        for placed in [False] * output.sliding + [True] * output.placing:
            for table, rows in _reads(output, placed).items():
                reads[table] = max(reads.get(table, 0), rows)
    writes = [output for output in outputs if output not in finished]
    if not tuned:
        return Step("dense", outputs, reads, writes)
    return Step("retrograde" if subspace.sliding and not derived else "one ply", outputs, reads, writes)


def plan_steps(
    subspaces: list[Subspace], finished: Collection[Subspace], holds: Callable[[Subspace, int], bool]
) -> list[Step]:
    """The steps for the missing files, and for the tables that those read and that no file holds.

    `subspaces` is in solving order, so going through it backwards meets every reader before what it reads.
    """
    steps: list[Step] = []
    wanted_rows: dict[Subspace, int] = {}
    planned: set[Subspace] = set()
    for subspace in reversed(subspaces):
        needed = subspace not in finished or (
            subspace in wanted_rows and not holds(subspace, wanted_rows[subspace])
        )
        if subspace in planned or not needed:
            continue
        step = _step_for(subspace, finished)
        if steps and not subspace.sliding and step.method == "one ply":
            later = steps[-1]
            if later.outputs[0].placing and later.outputs[0].after(placed=True) == subspace:
                later.follows_on = True
                del later.reads[subspace]
        for read, rows in step.reads.items():
            wanted_rows[read] = max(wanted_rows.get(read, 0), rows)
        planned.update(step.outputs)
        steps.append(step)
    kept_rows: dict[Subspace, int] = {}
    for step in steps:
        step.keeps = {
            output: kept_rows[output]
            for output in step.outputs
            if output in kept_rows and not output.whole and not holds(output, kept_rows[output])
        }
        for read, rows in step.reads.items():
            kept_rows[read] = max(kept_rows.get(read, 0), rows)
    return steps[::-1]


class Readers:
    """Counts the steps that have yet to read each table, so that its scratch file goes with the last."""

    def __init__(self, steps: list[Step]) -> None:
        self._left = Counter(read for step in steps for read in step.reads)

    def freed_by(self, step: Step) -> list[Subspace]:
        self._left.subtract(step.reads.keys())
        return [read for read in step.reads if not self._left[read]]


def arena_needed(steps: list[Step]) -> int:
    return max((step.arena for step in steps), default=0)


def memory_needed(steps: list[Step], threads: int) -> int:
    return int(max(step.memory for step in steps) + _WORKING_MEMORY + threads * _MEMORY_A_THREAD)


def _bytes_a_position(subspace: Subspace) -> float:
    if subspace.quiet_plies:
        return _OVERLAY_BYTES if subspace.sliding else _OVERLAY_BYTES / 10
    return _BLANKED_BYTES if subspace.blanked else _STORED_BYTES


def disk_needed(steps: list[Step]) -> tuple[int, int]:
    """Estimates of the bytes that the steps add for good, and of the most that they add at any time."""
    lasting = peak = 0.0
    scratch: dict[Subspace, float] = {}
    readers = Readers(steps)
    for step in steps:
        lasting += sum(table_bytes(each) * _bytes_a_position(each) for each in step.writes if each.stored)
        scratch |= {output: rows * output.stride * _SCRATCH_BYTES for output, rows in step.keeps.items()}
        peak = max(peak, lasting + sum(scratch.values()))
        for freed in readers.freed_by(step):
            scratch.pop(freed, None)
    return int(lasting), int(peak)
