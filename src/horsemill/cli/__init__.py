"""The `horsemill` command. Each subcommand's module is imported only when it is used."""

import contextlib
import gc
import io
import os
import sys

import click

from horsemill import __version__
from horsemill.cli.lazy_group import LazyGroup
from horsemill.cli.output import message_of
from horsemill.cli.signals import stop_as_on_ctrl_c
from horsemill.errors import HorsemillError, InputError, system_cause

_INTERRUPTED = 130

chase = LazyGroup(
    "chase",
    package="horsemill.cli.chase",
    names=["odds", "map", "fair", "sheet", "simulate", "export"],
    help="Odds, length and fairness when two pieces hunt each other.",
    example="horsemill chase odds --white knight@a1 --black king@h8",
)
morris = LazyGroup(
    "morris",
    package="horsemill.cli.morris",
    names=[
        *("show", "analyze", "review", "puzzles", "play", "convert", "perft"),
        *("report", "openings", "mistakes", "drill"),
        *("solve", "verify", "stats", "engine", "match", "dataset"),
    ],
    help="Nine Men's Morris: rules, perfect play, review and an opponent.",
    example='horsemill morris analyze ".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"',
)
horsemill = LazyGroup(
    "horsemill",
    package="horsemill.cli",
    names=["cases", "check", "serve"],
    groups=[chase, morris],
    help="Exact answers for two-player board games.",
    example="horsemill serve",
)
click.version_option(__version__, message="horsemill %(version)s")(horsemill)


def run(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit status. Every expected failure is one line on standard error."""
    try:
        status = horsemill.main(arguments, prog_name="horsemill", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return _fail(" ".join(error.format_message().split()), error.exit_code)
    except HorsemillError as error:
        return _fail(message_of(error), 2 if isinstance(error, InputError) else 1)
    except (click.Abort, KeyboardInterrupt) as error:
        if isinstance(error.__cause__, EOFError):  # which click takes for Ctrl-D
            return _fail("a file or the input ended too soon", 1)
        return _fail("stopped", _INTERRUPTED)
    except BrokenPipeError:
        return 1
    except OSError as error:
        return _fail(str(HorsemillError(system_cause(error), error.filename and str(error.filename))), 1)
    except MemoryError:
        return _fail("out of memory", 1)
    return status if isinstance(status, int) else 0


def main() -> None:
    # Left alone, the collector walks NumPy's objects while they are imported and again at exit, which is
    # a fifth of a short command's time.
    gc.set_threshold(100_000)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        # A player's name must not crash a console that is not UTF-8.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    stop_as_on_ctrl_c()
    status = run()
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python flushes again at exit, and would complain of the closed pipe or the full disk.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    gc.freeze()
    sys.exit(status)


def _fail(message: str, status: int) -> int:
    with contextlib.suppress(OSError):
        click.echo(f"horsemill: {message}", err=True)
    return status
