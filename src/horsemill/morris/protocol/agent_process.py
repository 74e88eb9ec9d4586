"""The process in which an agent runs. It reads a position a line, and answers each with a line of JSON."""

import json
import os
import pkgutil
import random
import signal
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from horsemill.errors import InputError
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import Rules

MARK = "agent "
_LONGEST_MESSAGE = 200
_LONGEST_TRACEBACK = 20_000

Chooser = Callable[[Position], object]


def _load(name: str) -> Chooser:
    module, _, function = name.rpartition(":")
    sys.path.insert(0, os.fspath(Path.cwd()))
    if module.endswith(".py"):
        module = _import_file(Path(module).resolve(strict=True))
    chooser: Chooser = pkgutil.resolve_name(f"{module}:{function}")
    if not callable(chooser):
        raise TypeError(f"{function} is not a function")
    return chooser


def _import_file(path: Path) -> str:
    """Returns the module's name: the file's own, unless that is taken or is no identifier."""
    name = path.stem if path.stem.isidentifier() and path.stem not in sys.modules else "_horsemill_agent"
    sys.path.insert(0, os.fspath(path.parent))
    spec = spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path.name} is not a Python file")
    sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return name


def _answer(chooser: Chooser, position: Position) -> dict[str, str]:
    try:
        move = chooser(position)
    except (Exception, SystemExit) as error:
        error.__traceback__ = error.__traceback__ and (error.__traceback__.tb_next or error.__traceback__)
        return _fault(f"raised {_summary(error)}", error, position)
    try:
        if not isinstance(move, Move | str):
            raise InputError(f"it returned {type(move).__name__}, and not a Move or its text")
        return {"move": str(position.check(move))}
    except InputError as error:
        return _fault(f"moved illegally: {error}", error, position)


def _fault(message: str, error: BaseException, position: Position) -> dict[str, str]:
    error.add_note(f"The agent was given {position!r}")
    return {"fault": message, "traceback": "".join(traceback.format_exception(error))[-_LONGEST_TRACEBACK:]}


def _summary(error: BaseException) -> str:
    message = "".join(filter(str.isprintable, " ".join(str(error).split())))[:_LONGEST_MESSAGE]
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _place(error: BaseException) -> str:
    """The line of the user's module at which its import failed."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.name == "<module>"]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""


def main(name: str, rules: Rules, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the match, which then ends this process.
    # The agent gets no input, and what it prints goes to standard error.
    with os.fdopen(os.dup(0), encoding="utf-8") as questions, os.fdopen(os.dup(1), "w") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr

        def say(reply: dict[str, str]) -> None:
            print(MARK + json.dumps(reply), file=answers, flush=True)

        random.seed(seed)
        del sys.argv[1:]
        try:
            chooser = _load(name)
        except (Exception, SystemExit) as error:
            return say({"fault": _summary(error) + _place(error)})
        say({})
        for line in questions:
            if line.strip() == "quit":
                break
            say(_answer(chooser, Position.parse(line, rules)))
    return None


if __name__ == "__main__":
    main(sys.argv[1], Rules.named(sys.argv[2]), int(sys.argv[3]))
