"""Exits with 42 if the input is exactly as the statement promises, and with 43 if it is not."""

import re
import sys

SHAPE = b"""\
o--o--o
|o-o-o|
||ooo||
ooo.ooo
||ooo||
|o-o-o|
o--o--o
"""

board = sys.stdin.buffer.read()
if not re.fullmatch(re.escape(SHAPE).replace(b"o", b"[WB.]"), board):
    print("not 7 lines of 7 characters with stones on the points only", file=sys.stderr)
    sys.exit(43)
if max(board.count(b"W"), board.count(b"B")) > 9:
    print("more than 9 stones of one colour", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
