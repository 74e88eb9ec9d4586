"""Which steps a solve has to take, given the files that are there, and what they will cost."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.tables.compiled.layout import classes_of
from horsemill.morris.tables.subspace import Subspace

# Measured: nanoseconds of CPU for a position, and bytes on disk for one, rounded up.
_COST = {"retrograde": 70, "derive": 25, "place": 16}
_STORED_BYTES = 0.47
_THINNED_BYTES = 0.25
_SCRATCH_BYTES = 0.5
_WORKING_MEMORY = 450e6  # Python, Numba, look-up tables and a batch of retrograde positions
_MEMORY_A_THREAD = 30e6


def row_count(subspace: Subspace) -> int:
    return len(classes_of(subspace.other).rows)


def table_bytes(subspace: Subspace) -> int:
    return row_count(subspace) * subspace.stride


@dataclass
class Step:
    method: Literal["retrograde", "derive", "place"]
    outputs: tuple[Subspace, ...]
    reads: dict[Subspace, int]  # how many rows of each table come from disk
    takes_two: bool = False  # whether a move may take two stones
    follows_on: bool = False  # whether the step before hands over the table of the quiet moves
    keeps: dict[Subspace, int] = field(default_factory=dict)  # how many rows go to a scratch file
    frees: list[Subspace] = field(default_factory=list)  # scratch files that nothing later reads

    @property
    def cost(self) -> int:
        return _COST[self.method] * sum(map(table_bytes, self.outputs))

    @property
    def memory(self) -> int:
        """The bytes of its tables, and of the captures beside them. Of a pair, the smaller side's."""
        after = min(self.outputs).after()
        tables = self.outputs if self.method == "retrograde" else (*self.outputs, after)
        classes = classes_of(after.other)
        rows = classes.mill_rows + classes.double_rows * self.takes_two
        return sum(map(table_bytes, tables)) + rows * after.stride


def _capture_reads(subspace: Subspace, rules: Rules) -> dict[Subspace, int]:
    classes = classes_of(subspace.after().other)
    return {
        subspace.after(taken): classes.mill_rows if taken == 1 else classes.double_rows
        for taken in subspace.captures(rules)
        if not subspace.after(taken).lost
    }


def _step_for(subspace: Subspace, rules: Rules, finished: Collection[Subspace]) -> Step:
    after = subspace.after()
    if not subspace.placing and (subspace.stored or after not in finished):
        pair = tuple(dict.fromkeys([subspace, after]))
        return Step("retrograde", pair, _capture_reads(subspace, rules) | _capture_reads(after, rules))
    reads = _capture_reads(subspace, rules) | {after: row_count(after)}
    return Step("place" if subspace.placing else "derive", (subspace,), reads, 2 in subspace.captures(rules))


def plan_steps(
    subspaces: list[Subspace],
    rules: Rules,
    finished: Collection[Subspace],
    holds: Callable[[Subspace, int], bool],
) -> list[Step]:
    """The steps for the missing files, and for the tables that those read and that no file holds.

    `subspaces` is in solving order, so going through it backwards meets every reader before what it reads.
    """
    steps: list[Step] = []
    wanted_rows: dict[Subspace, int] = {}
    last_reader: dict[Subspace, Step] = {}
    planned: set[Subspace] = set()
    for subspace in reversed(subspaces):
        needed = subspace not in finished or (
            subspace in wanted_rows and not holds(subspace, wanted_rows[subspace])
        )
        if subspace in planned or not needed:
            continue
        step = _step_for(subspace, rules, finished)
        if subspace.placing and steps and steps[-1].outputs[0].after() == subspace:
            steps[-1].follows_on = True
            del steps[-1].reads[subspace]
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
            if last_reader.setdefault(read, step) is step:
                step.frees.append(read)
    return steps[::-1]


def memory_needed(steps: list[Step], threads: int) -> int:
    return int(max(step.memory for step in steps) + _WORKING_MEMORY + threads * _MEMORY_A_THREAD)


def disk_needed(steps: list[Step], finished: Collection[Subspace]) -> tuple[int, int]:
    """Estimates of the bytes that the steps add for good, and of the most that they add at any time."""
    lasting = peak = 0.0
    scratch: dict[Subspace, float] = {}
    for step in steps:
        for output in step.outputs:
            if output.stored and output not in finished:
                lasting += table_bytes(output) * (_THINNED_BYTES if output.thinned else _STORED_BYTES)
        scratch |= {output: rows * output.stride * _SCRATCH_BYTES for output, rows in step.keeps.items()}
        peak = max(peak, lasting + sum(scratch.values()))
        for freed in step.frees:
            scratch.pop(freed, None)
    return int(lasting), int(peak)
