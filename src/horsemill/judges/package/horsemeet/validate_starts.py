"""Exits with 42 if the input is two different squares, a line each, and with 43 if it is not."""

import re
import sys

squares = re.fullmatch(rb"([1-8] [1-8])\n([1-8] [1-8])\n", sys.stdin.buffer.read())
if not squares or squares[1] == squares[2]:
    print("not two different lines of two numbers from 1 to 8", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
