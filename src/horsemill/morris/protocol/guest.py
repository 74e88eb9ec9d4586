"""Another program that speaks the protocol, run as a child process that cannot stall or flood us."""

import contextlib
import queue
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import BinaryIO, cast

from horsemill.errors import InputError
from horsemill.morris.protocol.actions import ActionGame, actions_of
from horsemill.morris.protocol.session import protocol_lines
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.wording import quote

_LINES_AHEAD = 100
_POLL_SECONDS = 0.1
_SECONDS_TO_QUIT = 1.0


class Forfeit(Exception):
    """The guest hung, died or moved illegally. The message says which, as in `gave no move within 10 s`."""


class Guest:
    """`timeout` is how long it may take to start, and to move beyond the time that it was given."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.name: str | None = None
        self._timeout = timeout
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise InputError(f"cannot run {quote(command[0])}: {error.strerror}") from None
        self._closed = threading.Event()
        self._heard: queue.Queue[str | None] = queue.Queue(_LINES_AHEAD)
        self._unsent: queue.Queue[str | None] = queue.Queue()
        # Pipes have no portable time limit, so a thread waits on each.
        for work in (self._listen, self._speak):
            threading.Thread(target=work, daemon=True).start()

    def greet(self, options: Mapping[str, str]) -> None:
        self._unsent.put("uci")
        for words in self._replies("uciok", self._timeout):
            if words[:2] == ["id", "name"]:
                self.name = "".join(filter(str.isprintable, " ".join(words[2:])))[:60] or None
            if words == ["uciok"]:
                break
        for name, value in options.items():
            self._unsent.put(f"setoption name {name} value {value}")

    def new_game(self) -> None:
        self._unsent.put("ucinewgame")
        self._unsent.put("isready")
        next(words for words in self._replies("readyok", self._timeout) if words == ["readyok"])

    def move(self, game: Game, seconds: float) -> None:
        """Have it play a whole turn in a game that began on the empty board."""
        state = ActionGame(game)
        earlier = [action for move in game.moves for action in actions_of(move)]
        while True:
            actions = [*earlier, *state.begun]
            self._unsent.put(" ".join(["position startpos", *(["moves", *actions] if actions else [])]))
            self._unsent.put(f"go movetime {max(1, round(1000 * seconds))}")
            try:
                state.play(self._best_move(seconds))
            except InputError as error:
                raise Forfeit(f"moved illegally: {error}") from None
            if not state.begun:
                return

    def close(self) -> None:
        """End it and whatever it started, by force if it does not quit."""
        import psutil

        family = []
        with contextlib.suppress(psutil.Error):
            if self._process.poll() is None:
                family = psutil.Process(self._process.pid).children(recursive=True)
        self._closed.set()
        for line in ("quit", None):
            self._unsent.put(line)
        try:
            self._process.wait(_SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            pass
        finally:
            self._process.kill()
            for child in family:
                with contextlib.suppress(psutil.Error):
                    child.kill()
            self._process.wait()

    def _best_move(self, seconds: float) -> str:
        replies = self._replies("move", seconds + self._timeout)
        words = next(each for each in replies if "bestmove" in each and each[:2] != ["info", "string"])
        after = words[words.index("bestmove") + 1 :]
        if not after:
            raise Forfeit("moved illegally: no action follows bestmove")
        return after[0]

    def _replies(self, awaited: str, seconds: float) -> Iterator[list[str]]:
        """The words of each line, for as long as the guest lives and the time lasts."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._heard.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                continue
            if line is None:
                raise Forfeit(self._death())
            yield line.split()
        raise Forfeit(f"hung: it gave no {awaited} within {seconds:g} s")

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
