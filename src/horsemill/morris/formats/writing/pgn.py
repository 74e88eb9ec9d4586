"""Write PGN as Sanmill reads it, with a Rules tag. This is the format of saved games."""

import re
from itertools import pairwise

from horsemill.errors import InputError, LimitError
from horsemill.morris.formats.lines import MAX_NESTING
from horsemill.morris.formats.notation import BRACES_AWAY, GLYPHS, move_number
from horsemill.morris.formats.sanmill import variant_name
from horsemill.morris.formats.tags import (
    PLAYOK_ADDRESS,
    PLAYOK_SITE,
    printable,
    tags_to_write,
    write_tags,
)
from horsemill.morris.formats.writing.movetext import wrapped
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.node import GameNode

_LAST_NAG = 999
# Sanmill takes any text with these words for a GoldToken record, unless a line ends between them.
_LIKE_GOLDTOKEN = re.compile("Place to|, take$| ->$")


def write_pgn(game: Game) -> str:
    tags = tags_to_write(game, {"Variant": variant_name(game)})
    if tags["Site"] == PLAYOK_SITE:  # With this tag, Sanmill would expect PlayOK's numbers as moves.
        tags["Site"] = PLAYOK_ADDRESS
    words = _comment(game.root.comment)
    if game.root.children:
        _write_line(game, game.root.children[0], words, 0)
    return f"{write_tags(tags)}\n{wrapped([*words, tags['Result']])}"


def _write_line(game: Game, first: GameNode, words: list[str], depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"variations nested more than {MAX_NESTING} deep, the limit")
    interrupted = True
    for node in [first, *first.line()]:
        before = _comment(node.starting_comment)
        after = _comment(node.comment)
        words += [*before, _turn(game, node, renumber=interrupted or bool(before)), *after]
        # A variation's first move has its siblings written by the line above.
        variations = node.parent.children[1:] if node.parent and not (depth and node is first) else ()
        for variation in variations:
            opening = len(words)
            _write_line(game, variation, words, depth + 1)
            words[opening] = "(" + words[opening]
            words[-1] += ")"
        interrupted = bool(after or variations)


def _turn(game: Game, node: GameNode, *, renumber: bool) -> str:
    number = move_number(game, node.ply - 1)
    by_white = not node.position.white_to_move
    prefix = f"{number}. " if by_white else f"{number}... " if renumber else ""
    if any(not 0 <= nag <= _LAST_NAG for nag in node.nags):
        raise InputError(f"the glyphs of {node.move} must be numbers from 0 to {_LAST_NAG}")
    glyphs = [
        GLYPHS[nag] if nag in GLYPHS and not place else f" ${nag}" for place, nag in enumerate(node.nags)
    ]
    return f"{prefix}{node.move}{''.join(glyphs)}"


def _comment(text: str) -> list[str]:
    words = printable(text).translate(BRACES_AWAY).split()
    if not words:
        return []
    for place, pair in enumerate(pairwise(words)):
        if _LIKE_GOLDTOKEN.search(" ".join(pair)):
            words[place] += "\n"
    words[0] = "{" + words[0]
    words[-1] += "}"
    return words
