"""Where results go: standard output or `--out`. Notes and progress go to standard error."""

import json
import os
import sys
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from horsemill.errors import HorsemillError, InputError
from horsemill.files import StrPath, check_writable, is_same_file
from horsemill.machine import Progress
from horsemill.text import source_name

_QUIET_SECONDS = 1.0
_LOG_EVERY_SECONDS = 30.0
_BAR_AND_FIGURES = 32  # columns that a long name of a stage must leave
_WARM_UP_SHARE = 0.005
# Endings that promise a format. Any other, such as .txt or .bak, promises nothing and is the user's choice.
_FORMAT_SUFFIXES = {
    *(
        ".pgn",
        ".json",
        ".jsonl",
        ".csv",
        ".tsv",
        ".toml",
        ".xml",
        ".html",
        ".htm",
        ".prism",
        ".props",
        ".hmt",
    ),
    *(".pdf", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".eps", ".rtf", ".doc", ".docx", ".odt"),
    *(".xls", ".xlsx", ".ods", ".npy", ".npz", ".parquet", ".zip", ".gz", ".zst", ".py", ".exe"),
}


class Stopped(click.ClickException):
    """Ctrl-C, with a word on what was kept."""

    exit_code = 130

    def __init__(self, kept: str) -> None:
        super().__init__(f"stopped: {kept}")


def check_out(out: StrPath | None, *inputs: StrPath | None, suffixes: Collection[str] | None = None) -> None:
    """Refuse, before any work, an `--out` that is an input, promises another format or cannot be written.

    `suffixes` are the endings that fit what will be written. None and `-` are the standard streams.
    """
    if out is None or os.fspath(out) == "-":
        return
    name, suffix = source_name(os.fspath(out)), Path(out).suffix.lower()
    if any(source is not None and is_same_file(out, source) for source in inputs):
        raise InputError(f"{name} is the input: write to another file")
    if suffixes is not None and suffix in _FORMAT_SUFFIXES and suffix not in suffixes:
        fitting = " or ".join(suffixes) or ".txt"
        raise InputError(f"what is written here is no {suffix} file: end the name in {fitting}", name)
    check_writable(out)


def print_table(heads: Sequence[str], rows: Sequence[Sequence[str]], alignment: str) -> None:
    """Columns as wide as their text; `alignment` has a `<` or `>` for each."""
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    for row in (heads, *rows):
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, alignment, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


def print_json(fields: Mapping[str, object]) -> None:
    click.echo(json.dumps(fields, allow_nan=False))


def note(message: str) -> None:
    click.echo(message, err=True)


def message_of(error: HorsemillError) -> str:
    """The error's line, with the flag that would mend it."""
    names = error.legal_under if isinstance(error, InputError) else ()
    return f"{error} (--rules {names[0]})" if names else str(error)


def warn(message: str) -> None:
    note(f"horsemill: warning: {message}")


def use_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A progress callback that stays silent for quick work, and prints plain lines into a pipe."""
    display: _Bar | _Log | None = None
    started, pace = time.monotonic(), _Pace()

    def report(stage: str, fraction: float) -> None:
        nonlocal display
        elapsed = time.monotonic() - started
        left = pace.time_left(elapsed, fraction)
        if elapsed >= _QUIET_SECONDS:
            display = display or (_Bar() if sys.stderr.isatty() else _Log())
            display.show(stage, fraction, left)

    try:
        yield report
    finally:
        if display:
            display.close()


class _Pace:
    """Timed from the end of a warm-up, since loading and compiling say nothing about the rest of the work."""

    def __init__(self) -> None:
        self._warm: tuple[float, float] | None = None

    def time_left(self, elapsed: float, fraction: float) -> str:
        if fraction < _WARM_UP_SHARE:
            return ""
        since, share = self._warm = self._warm or (elapsed, fraction)
        if fraction - share < _WARM_UP_SHARE:
            return ""
        minutes, seconds = divmod(round((elapsed - since) * max(0, 1 - fraction) / (fraction - share)), 60)
        return f"about {minutes}:{seconds:02} left"


class _Log:
    def __init__(self) -> None:
        self._due = time.monotonic() + 5 * _QUIET_SECONDS

    def show(self, stage: str, fraction: float, left: str) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _LOG_EVERY_SECONDS
            note(", ".join(filter(None, [f"{stage}: {fraction:.0%}", left])))

    def close(self) -> None:
        pass


class _Bar:
    def __init__(self) -> None:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        console = Console(stderr=True)
        stage = Column(no_wrap=True, max_width=max(1, console.width - _BAR_AND_FIGURES))
        self._bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False, table_column=stage),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[left]}"),
            console=console,
            transient=True,
            redirect_stdout=False,
        )
        self._task = self._bar.add_task("", total=1.0, left="")

    def show(self, stage: str, fraction: float, left: str) -> None:
        self._bar.update(self._task, description=stage, completed=fraction, left=left)
        self._bar.start()

    def close(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
