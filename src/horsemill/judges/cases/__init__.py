"""Test data for the contest problems, laid out as the Kattis problem format asks."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from horsemill.errors import InputError, LimitError
from horsemill.files import write_atomically
from horsemill.judges.cases import boards, knights

_SAMPLES = 2
# For each problem: what yields a kind, an input and its answer; and the most cases that it can give.
_SOURCES: dict[str, tuple[Callable[[Random], Iterator[tuple[str, str, str]]], int]] = {
    "horsemeet": (knights.generate, knights.PAIRS),
    "cowboy-checkers": (boards.generate, 9_999),
}
PROBLEMS = tuple(_SOURCES)


@dataclass(frozen=True)
class Case:
    kind: str
    """What the case tests, in a word or two."""
    input: str
    answer: str


def make_cases(problem: str, count: int, seed: int) -> list[Case]:
    """`count` different cases, the two answers in turn. A larger count only adds cases at the end."""
    generate, most = _SOURCES[problem]
    if count > most:
        raise LimitError(f"{count:,} cases: the limit for {problem} is {most:,}")
    return [Case(*case) for case in islice(generate(Random(seed)), count)]


def write_cases(cases: Sequence[Case], folder: Path) -> None:
    """Write the first two cases to `data/sample` and the rest to `data/secret`, overwriting nothing."""
    files = {}
    for number, case in enumerate(cases, start=1):
        stem = folder / "data" / ("sample" if number <= _SAMPLES else "secret") / f"{number:04}-{case.kind}"
        files[stem.with_suffix(".in")] = f"{case.input}\n".encode()
        files[stem.with_suffix(".ans")] = f"{case.answer}\n".encode()
    # A case of another seed or problem may have our number under another name, and must not be mixed in.
    numbers = {path.name[:4] for path in files}
    for path in sorted(folder.glob("data/*/[0-9][0-9][0-9][0-9]-*")):
        is_ours = path.suffix in (".in", ".ans") and path.name[:4] in numbers
        if is_ours and path.read_bytes() != files.get(path):
            raise InputError(f"{path} exists and holds another case; nothing was written")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
