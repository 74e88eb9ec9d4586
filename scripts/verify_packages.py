"""Write both problem packages, and have problemtools check them. A warning fails as an error does.

    uv run --with problemtools python scripts/verify_packages.py

problemtools needs Linux, and from apt: pypy3 ghostscript tidy dvisvgm texlive-fonts-recommended
texlive-latex-extra texlive-luatex texlive-plain-generic. That is too much to install for every CI run.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as scratch:
    for problem in ("horsemeet", "cowboy-checkers"):
        folder = Path(scratch, problem.replace("-", ""))
        subprocess.run([sys.executable, "-m", "horsemill", "cases", problem, "--out", folder], check=True)
        verify = [sys.executable, "-m", "problemtools.verifyproblem", "--werror", folder]
        if subprocess.run(verify).returncode:
            sys.exit(f"{problem} does not pass")
