"""The public surface, one fact a line. `python tests/surface.py` prints it."""

import contextlib
import dataclasses
import inspect
import io
import json
import re
import sys
import tempfile
from pathlib import Path

import click

from horsemill import chase, cli, errors, morris

GAME = ["--white", "king@a1", "--black", "knight@d4", "--board", "4x4"]
POSITION = ".W./.../.../..W.../BBB/.../..W w 0 0"
RECORD = f"{POSITION}\n1. d7-d1 e3-a1 2. c4-a7 a1-e3xa7\n"


def signature(name, function):
    """A line for each parameter, so that adding an optional one removes no line."""
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, parameter in enumerate(parameters):
        where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"argument {place}"
        default = "required" if parameter.default is parameter.empty else f"= {parameter.default!r}"
        yield f"{name}({parameter.name}): {where}, {re.sub(' at 0x[0-9a-fA-F]+', '', default)}"


def python_names():
    for name, error in vars(errors).items():
        if inspect.isclass(error):
            yield from (f"errors.{name} is a {base.__name__}" for base in error.__mro__[1:-2])
    for module in (chase, morris):
        for name in module.__all__:
            full, thing = f"{module.__name__.split('.')[-1]}.{name}", getattr(module, name)
            yield full
            if inspect.isclass(thing):
                yield from members(full, thing)
            elif inspect.isroutine(thing):
                yield from signature(full, thing)


def members(full, kind):
    if full in BUILT_BY_USERS:
        yield from signature(full, kind)
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    own = [name for base in kind.__mro__ if base.__module__.startswith("horsemill") for name in vars(base)]
    for name in {*fields, *own}:
        if not name.startswith("_"):
            yield f"{full}.{name}"
            if inspect.isroutine(member := getattr(kind, name, None)) and name not in fields:
                with contextlib.suppress(TypeError):  # A cached property passes for a routine.
                    yield from signature(f"{full}.{name}", member)


BUILT_BY_USERS = {
    *("chase.Board", "chase.Game"),
    *("morris.Game", "morris.Move", "morris.Outcome", "morris.Player", "morris.Position"),
    *("chase.Aim", "morris.Board", "morris.DrawRules", "morris.GameBatch", "morris.Grader"),
    *("morris.Sparring", "morris.Standing"),
}


def commands(group=cli.horsemill, path="horsemill"):
    for name in group.list_commands(None):
        command, words = group.get_command(None, name), f"{path} {name}"
        yield words
        if isinstance(command, click.Group):
            yield from commands(command, words)
        for parameter in command.params:
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"{words} {flag if flag.startswith('-') else flag.upper()}"
            choices = getattr(parameter.type, "choices", ())
            if parameter.name == "rules":
                choices = [offer.value for offer in parameter.shell_complete(click.Context(command), "")]
            for choice in choices:
                yield f"{words} {parameter.opts[0]} {choice}"


def keys(prefix, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(f"{prefix}[]", item)
    elif isinstance(value, dict) and not prefix.endswith((".tags", ".answers", ".by_opening", ".by_reason")):
        for key, item in value.items():
            yield f"{prefix}.{key}"
            yield from keys(f"{prefix}.{key}", item)


def json_keys(folder):
    tables, record = ["--tables", str(folder / "tables")], folder / "game.txt"
    record.write_text(RECORD)
    rival = f'"{sys.executable}" -c pass'
    runs = [
        ["cases", "horsemeet", "--out", str(folder / "cases"), "--count", "2"],
        ["check", "horsemeet", "--count", "1", "--", sys.executable, "-c", "print('white')"],
        ["chase", "odds", *GAME, "--exact"],
        ["chase", "map", *GAME[:3], "knight", *GAME[4:]],
        ["chase", "fair", "--white", "king", "--black", "knight", "--board", "4x4"],
        ["chase", "fair", "--white", "king", "--white", "rook", "--black", "knight", "--board", "4x4"],
        ["chase", "sheet", *GAME, "--cap", "10"],
        ["chase", "simulate", *GAME, "--games", "10"],
        ["chase", "export", *GAME],
        ["morris", "show", ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"],
        ["morris", "perft", POSITION, "--depth", "1"],
        ["morris", "convert", str(record)],
        ["morris", "solve", "--stones", "3", *tables],
        ["morris", "verify", *tables],
        ["morris", "stats", *tables],
        ["morris", "analyze", POSITION, *tables],
        ["morris", "review", str(record), *tables],
        ["morris", "puzzles", "--count", "1", "--stones", "3v3", *tables],
        ["morris", "report", str(record), *tables],
        ["morris", "openings", POSITION, "--plies", "2", "--games", str(record), *tables],
        ["morris", "mistakes", str(record), *tables],
        ["morris", "drill", "win", "3v3", "--seed", "1", *tables],
        ["morris", "dataset", "--count", "9", "--stones", "3", "--out", str(folder / "d.npz"), *tables],
        [
            "morris",
            "match",
            rival,
            "--games",
            "1",
            "--opening-plies",
            "0",
            "--out",
            str(folder / "m.pgn"),
            *tables,
        ],
    ]
    for arguments in runs:
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
            words = 2 if arguments[0] in ("chase", "morris") else 1
            cli.run([*arguments[:words], "--json", *arguments[words:]])
        name = " ".join(arguments[:words])
        out.seek(0)
        for line in out:
            yield from keys(f"horsemill {name} --json ", json.loads(line))


def routes():
    from horsemill.web.app import create_app
    from horsemill.web.jobs import Jobs

    guard = create_app(morris.Tablebase.open(), Jobs())
    (app,) = (part for part in vars(guard).values() if hasattr(part, "routes"))
    return (
        f"GET {route.path}"
        for route in app.routes
        if route.path.startswith("/api") and "GET" in route.methods
    )


def surface(folder):
    return {*python_names(), *commands(), *json_keys(folder), *routes()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print("\n".join(sorted(surface(Path(scratch)))))
