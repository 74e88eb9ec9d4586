"""The frame of a contest program: arguments, input, errors and exit status.

Importing click or argparse takes longer than the whole answer, so the two options are read by hand.
"""

import io
import os
import sys

from horsemill import __version__
from horsemill.errors import HorsemillError, InputError
from horsemill.text import read_text, source_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_INPUT_BYTES = 1_000_000
_INTERRUPTED = 130
_OPTIONS = ("--explain", "--version", "--help", "-h")
_HELP = """\
Usage: {name} [--explain] [FILE]

{description}

  Without FILE, or with -, the input is standard input.

Options:
  --explain   Give the reason after the answer.
  --version   Show the version and exit.
  -h, --help  Show this message and exit.

Example:
  {example}"""


class Program:
    """`respond(text, name of the input, whether to explain)` gives the text to print."""

    def __init__(
        self,
        name: str,
        respond: "Callable[[str, str, bool], str]",
        *,
        description: str,
        example: str,
        what_to_type: str,
    ) -> None:
        self._name = name
        self._respond = respond
        self._help = _HELP.format(name=name, description=description, example=example)
        self._what_to_type = what_to_type

    def run(self, arguments: list[str]) -> int:
        """Answer, or print one line on standard error. Returns the exit status."""
        try:
            print(self._output(*self._split(arguments)), flush=True)
        except HorsemillError as error:
            return self._fail(str(error), 2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:
            return self._fail("stopped", _INTERRUPTED)
        except OSError as error:
            # Python flushes standard output again at exit, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                return 1
            return self._fail(f"cannot write the answer: {error.strerror}", 1)
        return 0

    def _split(self, arguments: list[str]) -> tuple[list[str], str]:
        """The options and the file. Whatever follows `--` is a file."""
        end = arguments.index("--") if "--" in arguments else len(arguments)
        options = [word for word in arguments[:end] if word.startswith("-") and word != "-"]
        paths = [word for word in arguments[:end] if word not in options] + arguments[end + 1 :]
        for option in options:
            if option not in _OPTIONS:
                raise InputError(f"no such option {option!r}; try {self._name} --help")
        if len(paths) > 1:
            raise InputError(f"expected one file, not {len(paths)} arguments; try {self._name} --help")
        return options, paths[0] if paths else "-"

    def _output(self, options: list[str], path: str) -> str:
        if "--help" in options or "-h" in options:
            return self._help
        if "--version" in options:
            return f"{self._name} (horsemill) {__version__}"
        if path == "-" and isinstance(sys.stdin, io.TextIOBase) and sys.stdin.isatty():
            end_of_input = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            print(f"{self._what_to_type} Finish with {end_of_input}.", file=sys.stderr)
        return self._respond(read_text(path, MAX_INPUT_BYTES), source_name(path), "--explain" in options)

    def _fail(self, message: str, status: int) -> int:
        print(f"{self._name}: {message}", file=sys.stderr)
        return status
