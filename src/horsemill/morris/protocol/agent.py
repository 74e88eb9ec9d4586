"""An opponent that is a Python function. It has a process of its own, so that it can hang or crash."""

import json
import sys

from horsemill.errors import InputError
from horsemill.morris.analysis.values import MOST_SECONDS
from horsemill.morris.protocol import agent_process
from horsemill.morris.protocol.child import Child, Forfeit
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.wording import quote


class Agent:
    """`name` is `module:function` or `file.py:function`. Loading it may take any time."""

    def __init__(self, name: str, rules: Rules, seed: int, timeout: float) -> None:
        module, _, function = name.rpartition(":")
        if not module or not all(part.isidentifier() for part in function.split(".")):
            raise InputError(f"name an agent as module:function or file.py:function, not {quote(name)}")
        self.name = name
        self._rules, self._seed, self._timeout = rules, seed, timeout
        self._child: Child | None = None

    def new_game(self) -> None:
        """Loads the function, unless it is loaded."""
        if self._child is None:
            arguments = [self.name, self._rules.name, str(self._seed)]
            # With -P, a file in the user's folder cannot take the place of a module of ours.
            self._child = Child([sys.executable, "-P", "-m", agent_process.__name__, *arguments])
            self._seed += 1  # A new process must not replay the game that ended the last.
            try:
                self._reply(self._child, MOST_SECONDS)
            except Forfeit as failure:
                raise InputError(f"cannot load the agent {quote(self.name)}: {failure}") from None
        self._child.note_family()

    def move(self, game: Game, seconds: float) -> None:
        assert self._child is not None
        self._child.send(str(game.position))
        game.push(self._reply(self._child, seconds + self._timeout)["move"])

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    @staticmethod
    def _reply(child: Child, seconds: float) -> dict[str, str]:
        # Python's own start-up, such as a sitecustomize, can print before the output is turned aside.
        line = next(line for line in child.replies("move", seconds) if line.startswith(agent_process.MARK))
        reply: dict[str, str] = json.loads(line.removeprefix(agent_process.MARK))
        if "fault" in reply:
            raise Forfeit(reply["fault"], reply.get("traceback"))
        return reply
