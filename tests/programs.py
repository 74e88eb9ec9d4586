"""Running the installed programs as a user would."""

import os
import shutil
import subprocess
import sys
import sysconfig


def locate(program):
    """The path of a program installed beside this Python."""
    path = (
        sys.executable if program == "python" else shutil.which(program, path=sysconfig.get_path("scripts"))
    )
    assert path, f"{program} is not installed in this environment"
    return path


def run_program(program, *arguments, stdin=b"", cwd=None, env=None):
    """The finished process, with its output as text that has `\\n` line endings."""
    done = subprocess.run(
        [locate(program), *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=900,
    )
    done.stdout, done.stderr = (data.decode().replace("\r\n", "\n") for data in (done.stdout, done.stderr))
    return done
