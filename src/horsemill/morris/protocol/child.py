"""An opponent's process, which can neither stall us, flood us nor outlive the match."""

import contextlib
import queue
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from typing import BinaryIO, cast

import psutil

from horsemill.errors import InputError
from horsemill.morris.protocol.lines import protocol_lines
from horsemill.morris.rules.wording import quote

_LINES_AHEAD = 100
_POLL_SECONDS = 0.1
_SECONDS_TO_QUIT = 1.0


class Forfeit(Exception):
    """The opponent hung, died, failed or moved illegally. The message says which, as in `died with ...`."""

    def __init__(self, message: str, traceback: str | None = None) -> None:
        super().__init__(message)
        self.traceback = traceback


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        self._closed = threading.Event()
        self._heard: queue.Queue[str | None] = queue.Queue(_LINES_AHEAD)
        self._unsent: queue.Queue[str | None] = queue.Queue()
        self._family: set[psutil.Process] = set()
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise InputError(f"cannot run {quote(command[0])}: {error.strerror}") from None
        # Pipes have no portable time limit, so a thread waits on each.
        for work in (self._listen, self._speak):
            threading.Thread(target=work, daemon=True).start()

    def send(self, *lines: str) -> None:
        for line in lines:
            self._unsent.put(line)

    def replies(self, awaited: str, seconds: float) -> Iterator[str]:
        """Each line, for as long as the process lives and the time lasts."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._heard.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                continue
            if line is None:
                raise Forfeit(self._death())
            yield line
        raise Forfeit(f"hung: it gave no {awaited} within {seconds:g} s")

    def note_family(self) -> None:
        """Remember what it has started. Once a wrapper script has died, its children cannot be traced."""
        with contextlib.suppress(psutil.Error):
            if self._process.poll() is None:
                self._family.update(psutil.Process(self._process.pid).children(recursive=True))

    def close(self) -> None:
        """End it and whatever it started, by force if it does not quit."""
        try:
            self.note_family()
            self._closed.set()
            for line in ("quit", None):
                self._unsent.put(line)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_QUIT)
        finally:
            self._process.kill()
            for member in self._family:
                with contextlib.suppress(psutil.Error):
                    member.kill()
            self._process.wait()

    def _death(self) -> str:
        try:
            return f"died with exit status {self._process.wait(_SECONDS_TO_QUIT)}"
        except subprocess.TimeoutExpired:
            return "closed its output"

    def _listen(self) -> None:
        with cast(BinaryIO, self._process.stdout) as stream:
            for line in protocol_lines(stream):
                self._pass_on(line)
        self._pass_on(None)

    def _pass_on(self, line: str | None) -> None:
        while not self._closed.is_set():
            with contextlib.suppress(queue.Full):
                return self._heard.put(line, timeout=_POLL_SECONDS)
        return None

    def _speak(self) -> None:
        # A guest that has died is noticed when its output ends.
        with contextlib.suppress(OSError), cast(BinaryIO, self._process.stdin) as stream:
            for line in iter(self._unsent.get, None):
                stream.write(f"{line}\n".encode(errors="replace"))
                stream.flush()
