"""Moves with no tags, numbers or results between them: one game, or one in each line or paragraph?"""

from collections.abc import Callable
from dataclasses import replace

from horsemill.morris.formats.records.record import Record
from horsemill.morris.formats.records.tokens import Token, is_placement
from horsemill.morris.rules.rule_set import MOST_STONES

_FEWEST_MOVES = 3  # One or two a line are the columns of a single game.


def split_bare_moves(record: Record, is_legal: Callable[[Record], bool]) -> list[Record]:
    """The record as one game if that is legal, else as several if those are. A close call gets a warning."""
    if record.tags or record.setup or record.error:
        return [record]
    if any(token.kind in ("number", "open") for token in record.tokens):
        return [record]
    placements = sum(map(is_placement, record.tokens))
    for unit, gap in (("paragraph", 2), ("line", 1)):
        parts = _parts(record, gap)
        if len(parts) < 2 or 2 * sum(len(part.tokens) >= _FEWEST_MOVES for part in parts) <= len(parts):
            continue
        legal = sum(map(is_legal, parts))
        if placements > 2 * MOST_STONES and 2 * legal > len(parts):
            return parts
        if legal < len(parts):
            continue
        line = parts[1].tokens[0].line
        if is_legal(record):
            record.warn(
                line, f"read as one game, but each {unit} could be a game: end each with a result or *"
            )
            break
        parts[1].warn(line, f"each {unit} was read as a game, since together they make no legal one")
        return parts
    return [record]


def _parts(record: Record, gap: int) -> list[Record]:
    """Cut before each placement that stands at least `gap` lines below the token before it."""
    groups: list[list[Token]] = []
    for token in record.tokens:
        if not groups or (
            token.line >= groups[-1][-1].line + gap and is_placement(token) and _has_move(groups[-1])
        ):
            groups.append([])
        groups[-1].append(token)
    return [
        replace(
            record,
            tokens=tokens,
            result=record.result if tokens is groups[-1] else None,
            warnings=list(record.warnings) if tokens is groups[0] else [],
        )
        for tokens in groups
    ]


def _has_move(tokens: list[Token]) -> bool:
    return any(token.kind == "word" for token in tokens)
