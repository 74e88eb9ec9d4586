"""The frame of a contest program: arguments, input, errors and exit status."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from horsemill import __version__
from horsemill.errors import HorsemillError, InputError, system_cause
from horsemill.text import read_text, source_name

MAX_INPUT_BYTES = 1_000_000
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; try {self.prog} --help")


@dataclass(frozen=True)
class Program:
    name: str
    respond: Callable[[str, str, bool], str]
    """From the input, its name and whether to explain, the text to print."""
    description: str
    example: str
    what_to_type: str

    def run(self, arguments: list[str]) -> int:
        """Answer, or print one line on standard error. Returns the exit status."""
        try:
            print(self._output(arguments), flush=True)
        except HorsemillError as error:
            return self._fail(str(error), 2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:
            return self._fail("stopped", _INTERRUPTED)
        except OSError as error:
            # Python flushes standard output again at exit, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                return 1
            return self._fail(f"cannot write the answer: {system_cause(error)}", 1)
        return 0

    def _parser(self) -> _Parser:
        parser = _Parser(
            self.name,
            description=self.description,
            epilog=f"Example:\n  {self.example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=False,  # which would exit with status 0 on a closed pipe
        )
        add = parser.add_argument
        add("file", nargs="?", default="-", metavar="FILE", help="without it, or with -, standard input")
        add("--explain", action="store_true", help="give the reason after the answer")
        add("--encoding", metavar="NAME", help="the input's encoding (default: detected)")
        add("--version", action="store_true", help="show the version")
        add("-h", "--help", action="store_true", help="show this message")
        return parser

    def _output(self, arguments: list[str]) -> str:
        parser = self._parser()
        options = parser.parse_args(arguments)
        if options.help:
            return parser.format_help().rstrip()
        if options.version:
            return f"{self.name} (horsemill) {__version__}"
        if options.file == "-" and isinstance(sys.stdin, io.TextIOBase) and sys.stdin.isatty():
            end_of_input = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            print(f"{self.what_to_type} Finish with {end_of_input}.", file=sys.stderr)
        text = read_text(options.file, MAX_INPUT_BYTES, options.encoding)
        return self.respond(text, source_name(options.file), options.explain)

    def _fail(self, message: str, status: int) -> int:
        print(f"{self.name}: {message}", file=sys.stderr)
        return status
