"""Running a program on one input, under a time limit, so that nothing of it stays behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Literal, Self

import psutil

from horsemill.errors import InputError, system_cause

MOST_OUTPUT_BYTES = 8 << 20  # The limit of the Kattis format.
_SHOWN_BYTES = 1 << 16
_POLL_SECONDS = 0.02
# In the environment of all that a program starts, so that what left its process tree is still found.
_MARK = "HORSEMILL_CHECK"

Limit = Literal["cpu", "clock", "output"]


@dataclass(frozen=True)
class Run:
    status: int
    """Negative for a signal."""
    output: str
    """The start of standard output."""
    errors: str
    """The end of standard error."""
    seconds: float
    """CPU time, as last seen while it ran."""
    passed: Limit | None
    """The limit at which it was stopped."""


def clock_limit(time_limit: float) -> float:
    """How long a program that uses no CPU time is waited for."""
    return 2 * time_limit + 1


class Runner:
    """Runs one command, from any number of threads. Leaving the `with` block ends all that it started."""

    def __init__(self, command: Sequence[str], time_limit: float) -> None:
        self._command, self._time_limit = command, time_limit
        self._mark = os.urandom(8).hex()
        self._environment = {**os.environ, _MARK: self._mark}
        self._stopped = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while strays := [process for process in psutil.process_iter() if self._is_ours(process)]:
            if not _kill(strays):
                break

    def stop(self) -> None:
        """End the runs under way. What they return means nothing."""
        self._stopped.set()

    def run(self, text: str) -> Run:
        # Files, as on a judge: a pipe would stay open for as long as any stray child lives.
        with (
            tempfile.TemporaryFile() as stdin,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            stdin.write(f"{text}\n".encode())
            stdin.seek(0)
            process = self._start(stdin, out, err)
            try:
                seconds, passed = self._watch(process, (out, err))
            finally:
                _end(process)
            out.seek(0)
            err.seek(max(0, _size(err) - _SHOWN_BYTES))
            output, errors = (file.read(_SHOWN_BYTES).decode(errors="replace") for file in (out, err))
            return Run(process.returncode, output, errors, seconds, passed)

    def _start(self, stdin: IO[bytes], out: IO[bytes], err: IO[bytes]) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                self._command,
                stdin=stdin,
                stdout=out,
                stderr=err,
                env=self._environment,
                start_new_session=True,
            )
        except OSError as error:
            hint = "give the whole command, as in: -- python solution.py, or: -- ./a.out"
            raise InputError(f"{system_cause(error)}; {hint}", f"cannot run {self._command[0]!r}") from None

    def _watch(
        self, process: subprocess.Popen[bytes], outputs: Sequence[IO[bytes]]
    ) -> tuple[float, Limit | None]:
        deadline, seconds = time.monotonic() + clock_limit(self._time_limit), 0.0
        while True:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_SECONDS)
            if any(_size(file) > MOST_OUTPUT_BYTES for file in outputs):
                return seconds, "output"
            if process.returncode is not None:
                return seconds, None
            seconds = max(seconds, _cpu_seconds(process))
            if seconds > self._time_limit:
                return seconds, "cpu"
            if time.monotonic() > deadline or self._stopped.is_set():
                return seconds, "clock"

    def _is_ours(self, process: psutil.Process) -> bool:
        try:
            return process.environ().get(_MARK) == self._mark
        except (psutil.Error, OSError):
            return False


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _family(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    try:
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.Error:
        return []


def _cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    total = 0.0
    for member in _family(process):
        with contextlib.suppress(psutil.Error):
            times = member.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


def _kill(processes: Sequence[psutil.Process]) -> bool:
    """Whether any could be killed."""
    killed = False
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
            killed = True
    return killed


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        _kill(_family(process))
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
