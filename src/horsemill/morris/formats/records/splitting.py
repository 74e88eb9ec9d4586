"""Moves with no tags, numbers or results between them: one game, or one in each line or paragraph?"""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby, starmap

from horsemill.morris.formats.records.record import Record
from horsemill.morris.formats.records.tokens import Token, is_placement, number_of
from horsemill.morris.rules.rule_set import MOST_STONES

_FEWEST_MOVES = 3  # One or two a line are the columns of a single game.


def split_bare_moves(record: Record, is_legal: Callable[[Record], bool]) -> list[Record]:
    """The record as one game if that is legal, else as several if those are. A close call gets a warning."""
    if record.tags or record.setup or record.error:
        return [record]
    if listed := _numbered_games(record):
        return listed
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


def _numbered_games(record: Record) -> list[Record]:
    """The lines, if their numbers count games: each has too many moves for a turn, and starts by placing."""
    lines = [list(line) for _, line in groupby(record.tokens, lambda token: token.line)]
    if len(lines) < 2 or not all(starmap(_is_listed_game, enumerate(lines, 1))):
        return []
    return _parts(replace(record, tokens=[token for line in lines for token in line[1:]]), 1)


def _is_listed_game(count: int, line: list[Token]) -> bool:
    number, *moves = line
    return (
        number.kind == "number"
        and number_of(number) == count
        and len(moves) > _FEWEST_MOVES
        and all(move.kind == "word" for move in moves)
        and is_placement(moves[0])
    )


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
