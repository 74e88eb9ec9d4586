"""What holds for every command: help, exit statuses, pipes and completion."""

import os
import shlex
import subprocess

import click
import pytest
from programs import locate, run_program

import horsemill
from horsemill import cli
from horsemill.cli import output
from horsemill.errors import InputError, SolverError, StorageError


def command_paths(group=cli.horsemill, path=()):
    yield path
    for name in group.list_commands(click.Context(group)):
        if name in group.commands:
            yield from command_paths(group.commands[name], (*path, name))
        else:
            yield (*path, name)


def find_command(path):
    command = cli.horsemill
    for name in path:
        command = command.get_command(click.Context(command), name)
    return command


every_command = pytest.mark.parametrize(
    "path", list(command_paths()), ids=lambda path: "-".join(path) or "top"
)


@every_command
def test_help_has_an_example_that_uses_real_options(path, capsys):
    assert cli.run([*path, "--help"]) == 0
    text = capsys.readouterr().out
    start = " ".join(["horsemill", *path])
    examples = text.rpartition("Example")[2].splitlines()
    own = [line[line.index(start) :] for line in examples if start in line]
    assert own, text
    command = find_command(path)
    if not isinstance(command, click.Group):
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        for line in own:
            words = shlex.split(line.split(" | ")[0], comments=True)
            assert {word for word in words if word.startswith("--")} - {"--"} <= known, line


@every_command
def test_every_option_is_explained(path):
    options = [option for option in find_command(path).params if isinstance(option, click.Option)]
    assert [option.name for option in options if not option.help] == []


@every_command
def test_an_unknown_option_is_one_line_and_status_2(path, capsys):
    assert cli.run([*path, "--no-such-option"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith("horsemill: ") and err.count("\n") == 1 and "--no-such-option" in err


@pytest.mark.parametrize("start", [["horsemill"], ["python", "-m", "horsemill"]])
def test_version(start):
    done = run_program(*start, "--version")
    assert (done.returncode, done.stdout) == (0, f"horsemill {horsemill.__version__}\n")


def test_no_arguments_show_the_help_and_status_2(capsys):
    assert cli.run([]) == 2
    assert "Commands:" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (InputError("bad square"), 2, "bad square"),
        (SolverError("no proof"), 1, "no proof"),
        (StorageError("disk full"), 1, "disk full"),
        (PermissionError(13, "Permission denied", "f"), 1, "f: permission denied"),
        (OSError(28, "No space left on device"), 1, "the disk is full"),
        (EOFError(), 1, "a file or the input ended too soon"),
        (MemoryError(), 1, "out of memory"),
        (KeyboardInterrupt(), 130, "stopped"),
    ],
)
def test_each_kind_of_failure_has_its_status(error, status, message, monkeypatch, capsys, tmp_path):
    def fail(**options):
        raise error

    monkeypatch.setattr(find_command(["cases"]), "callback", fail)
    assert cli.run(["cases", "horsemeet", "--out", str(tmp_path)]) == status
    assert capsys.readouterr().err.strip() == f"horsemill: {message}"


@pytest.mark.parametrize(
    "words",
    [
        ["horsemill", "chase", "map", "--white", "king@a1", "--black", "knight"],
        ["horsemill", "--version"],
        ["horsemeet", "--help"],
        ["cowboy-checkers", "--help"],
    ],
    ids=" ".join,
)
def test_a_closed_pipe_ends_without_a_traceback(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([locate(words[0]), *words[1:]], stdout=pipe, stderr=subprocess.PIPE)
    assert done.returncode != 0
    # Windows reports a closed pipe as an invalid argument, which gets its one line.
    assert done.stderr == b"" or (os.name == "nt" and b"Traceback" not in done.stderr)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("horsemill cha", "chase"),
        ("horsemill morris show --rules mo", "morabaraba"),
        ("horsemill chase odds --white-p", "--white-policy"),
    ],
)
def test_shell_completion(typed, offered):
    shell = {"_HORSEMILL_COMPLETE": "bash_complete", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert run_program("horsemill", env=shell).stdout.split() == [f"plain,{offered}"]


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from horsemill import cli\n"
        "for group in ([], ['chase'], ['morris']): cli.run([*group, '--help'])\n"
        "print(sorted({'numba', 'scipy', 'matplotlib', 'starlette', 'flint'} & set(sys.modules)))"
    )
    assert run_program("python", "-c", script).stdout.splitlines()[-1] == "[]"


def test_closed_standard_streams_cause_no_traceback():
    program = "import sys; from horsemill.cli import main; sys.stdin = sys.stdout = None; main()"
    done = run_program("python", "-c", program, "morris", "convert", ".../.../.../....../.../.../... w 9 9")
    assert (done.returncode, done.stderr) == (0, "")


def test_a_long_stage_leaves_room_for_the_share_and_the_time_left(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    bar = output._Bar()
    bar.show("solving " + "a long name " * 8, 0.42, "about 120:00 left")
    bar.close()
    shown = capsys.readouterr().err
    assert "solving a long name" in shown
    assert "42%" in shown
    assert "about 120:00 left" in shown
