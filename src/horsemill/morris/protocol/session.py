"""The engine's end of the protocol: lines in, lines out."""

import json
import random
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from horsemill import __version__
from horsemill.errors import HorsemillError, InputError, LimitError, ParseError
from horsemill.morris.analysis.analyst import Analyst
from horsemill.morris.analysis.pressing.pressure import Pressure
from horsemill.morris.protocol.actions import ActionGame
from horsemill.morris.protocol.answers import answer, score_text
from horsemill.morris.protocol.lines import MAX_LINE
from horsemill.morris.protocol.settings import FULL_SKILL, Limits, Options
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import quote
from horsemill.morris.tables import Tablebase


class Server:
    """Answers one command at a time through `say`, while a search runs in a thread of its own."""

    def __init__(
        self,
        say: Callable[[str], None],
        *,
        rules: Rules = CLASSIC,
        tables: Path | None = None,
        seed: int = 0,
        on_compile: Callable[[], None] | None = None,
    ) -> None:
        self._output = say
        self._speaking = threading.Lock()
        self._options = Options(rules)
        self._folder = tables
        self._chance = random.Random(seed)
        self._on_compile = on_compile
        # A FEN ("" for the start) and the actions after it, or None if the last position was refused.
        self._setup: tuple[str, list[str]] | None = "", []
        self._pool = ThreadPoolExecutor(1, "go")
        self._thinking: Future[None] | None = None
        self._is_infinite = False
        self._stop = threading.Event()
        self._use(Tablebase.open(tables))

    def _use(self, tables: Tablebase) -> None:
        self._tables = tables
        self._analyst = Analyst(tables, self._on_compile, self._stop)
        self._pressure = Pressure(self._analyst)

    def serve(self, lines: Iterable[str]) -> None:
        """Run until `quit`, or until the lines end and the last search is done."""
        try:
            for line in lines:
                if line.lower().split() == ["quit"]:
                    self._stop.set()
                    break
                try:
                    self._obey(line)
                except HorsemillError as error:
                    self._complain(error)
            self._finish_search()
        finally:
            self._stop.set()
            self._pool.shutdown()
            self._tables.close()

    def _obey(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise LimitError(f"a line has at most {MAX_LINE:,} characters")
        if not line.strip():
            return
        name, *words = line.split()
        name = name.lower()
        commands: dict[str, Callable[[], None]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": lambda: self._set_option(line),
            "ucinewgame": self._new_game,
            "position": lambda: self._set_position(words),
            "go": lambda: self._go(words),
            "stop": self._stop_search,
            "eval": self._evaluate,
            "d": self._draw,
        }
        if name not in commands:
            raise ParseError(f"unknown command {quote(name)}: try {', '.join(commands)} or quit")
        if name in ("setoption", "ucinewgame", "position", "go", "eval"):
            self._finish_search()
        commands[name]()

    def _introduce(self) -> None:
        self._say(f"id name horsemill {__version__}", "id author the horsemill project")
        self._say(*self._options.lines(), "uciok")

    def _get_ready(self) -> None:
        self._analyst.engine  # noqa: B018 - which loads it
        self._say("readyok")

    def _set_option(self, line: str) -> None:
        words = line.split(maxsplit=4)
        if len(words) < 4 or (words[1].lower(), words[3].lower()) != ("name", "value"):
            raise ParseError("write an option as: setoption name NAME value VALUE")
        if self._options.set(words[2], "".join(words[4:]).strip()) == "PerfectDatabasePath":
            tables = Tablebase.open(self._options.database_path or self._folder)
            self._tables.close()
            self._use(tables)

    def _new_game(self) -> None:
        self._setup = "", []
        self._analyst.engine.clear()

    def _set_position(self, words: list[str]) -> None:
        self._setup = None
        lowered = [word.lower() for word in words]
        end = lowered.index("moves") if "moves" in lowered else len(words)
        if lowered[:end] != ["startpos"] and (lowered[:1] != ["fen"] or end < 2):
            raise ParseError("write a position as: position startpos|fen FEN [moves ACTION ...]")
        fen, actions = " ".join(words[1:end]), words[end + 1 :]
        state = self._start(fen)
        for done, action in enumerate(actions):
            try:
                state.play(action)
            except InputError as error:
                if not self._options.switches["StrictFailurePolicy"]:
                    self._setup = fen, actions[:done]
                raise InputError(f"action {done + 1}: {error}") from None
        self._setup = fen, actions

    def _start(self, fen: str) -> ActionGame:
        rules = self._options.variant.rules
        return ActionGame.from_fen(fen, rules) if fen else ActionGame(Game(rules=rules))

    def _state(self) -> ActionGame:
        """The position under the options as they are now, which may have changed since it was set."""
        if self._setup is None:
            raise InputError("there is no position: the last one was refused")
        fen, actions = self._setup
        state = self._start(fen)
        for action in actions:
            state.play(action)
        state.game.draws = self._options.variant.draws
        return state

    def _go(self, words: list[str]) -> None:
        state, options = self._state(), self._options
        limits = Limits.read(words, options, state.game.position.white_to_move)
        is_perfect = options.switches["UsePerfectDatabase"] and options.numbers["SkillLevel"] == FULL_SKILL
        tables = self._tables if is_perfect else None
        chance = self._chance if options.switches["Shuffling"] else None

        def think() -> None:
            try:
                lines = answer(state, limits, self._pressure, tables, chance)
            except HorsemillError as error:
                # A damaged table must not leave a match tool waiting for a move.
                self._complain(error)
                lines = answer(state, limits, self._pressure, None, chance)
            if limits.infinite:
                self._stop.wait()
            self._say(*lines)

        self._stop.clear()
        self._is_infinite = limits.infinite
        self._thinking = self._pool.submit(think)

    def _stop_search(self) -> None:
        self._stop.set()
        self._finish_search()

    def _finish_search(self) -> None:
        if self._is_infinite:
            self._stop.set()
        thinking, self._thinking = self._thinking, None
        if thinking:
            thinking.result()

    def _evaluate(self) -> None:
        state = self._state()
        position = state.game.position
        if state.begun:
            score = max(
                -self._analyst.engine.evaluate(position.play(move)) for move in state.turns().values()
            )
        else:
            score = self._analyst.engine.evaluate(position)
        self._say(f"info eval score {score_text(score, position.white_to_move)}")

    def _draw(self) -> None:
        state = self._state()
        self._say(*state.game.position.diagram().splitlines())
        if state.begun:
            self._say(f"then {' '.join(state.begun)}, with a stone still to take")

    def _complain(self, error: HorsemillError) -> None:
        if self._options.switches["StrictFailurePolicy"]:
            self._say(f"info string sanmill_error {json.dumps({'message': str(error)})}")
        else:
            self._say(f"info string error: {error}")

    def _say(self, *lines: str) -> None:
        with self._speaking:
            for line in lines:
                self._output(line)
