"""Text to positions and games and back. Nothing here touches a file.

    lines.py      any source as numbered lines, and the limits
    positions/    one module a form of a position, and the reader that tells them apart
    records/      lines to tokens, tokens to records, records to games
    pasted.py     decides between those two readers, for text that may be either
    writing/      games as PGN, PlayOK records and move lists

Readers and writers share tags.py, notation.py (moves and their numbers), and sanmill.py and settings.py (that
program's names for rules). other_rules.py finds the rule sets under which a refused text would be read.

Other packages import the names of `__init__.pyi`. They load on first use, so the rules import no format.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
