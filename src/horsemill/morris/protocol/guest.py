"""An opponent that is another engine."""

from collections.abc import Mapping, Sequence

from horsemill.errors import InputError
from horsemill.morris.protocol.actions import ActionGame, actions_of
from horsemill.morris.protocol.child import Child, Forfeit
from horsemill.morris.rules.game import Game

_LONGEST_NAME = 60


class Guest:
    """`timeout` is how long it may take to start, and to move beyond the time that it was given."""

    def __init__(self, command: Sequence[str], options: Mapping[str, str], timeout: float) -> None:
        self.name = "Guest"
        self._command, self._options, self._timeout = command, options, timeout
        self._child: Child | None = None

    def new_game(self) -> None:
        """Starts the engine, unless it is running."""
        if self._child is None:
            self._child = Child(self._command)
            self._greet(self._child)
        self._child.send("ucinewgame", "isready")
        next(line for line in self._child.replies("readyok", self._timeout) if line.split() == ["readyok"])
        self._child.note_family()

    def move(self, game: Game, seconds: float) -> None:
        """Have it play a whole turn in a game that began on the empty board."""
        assert self._child is not None
        state = ActionGame(game)
        earlier = [action for move in game.moves for action in actions_of(move)]
        while True:
            actions = [*earlier, *state.begun]
            self._child.send(
                " ".join(["position startpos", *(["moves", *actions] if actions else [])]),
                f"go movetime {max(1, round(1000 * seconds))}",
            )
            try:
                state.play(self._best_move(self._child, seconds))
            except InputError as error:
                raise Forfeit(f"moved illegally: {error}") from None
            if not state.begun:
                return

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def _greet(self, child: Child) -> None:
        child.send("uci")
        for words in map(str.split, child.replies("uciok", self._timeout)):
            if words[:2] == ["id", "name"]:
                self.name = "".join(filter(str.isprintable, " ".join(words[2:])))[:_LONGEST_NAME] or self.name
            if words == ["uciok"]:
                break
        child.note_family()
        child.send(*(f"setoption name {name} value {value}" for name, value in self._options.items()))

    def _best_move(self, child: Child, seconds: float) -> str:
        replies = map(str.split, child.replies("move", seconds + self._timeout))
        words = next(each for each in replies if "bestmove" in each and each[:2] != ["info", "string"])
        after = words[words.index("bestmove") + 1 :]
        if not after:
            raise Forfeit("moved illegally: no action follows bestmove")
        return after[0]
