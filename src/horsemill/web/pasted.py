"""Whatever a user pastes or drops on the Morris page, read into games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.morris.formats import has_tags, read_games
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.web import limits, morris_json

_PROBLEMS_SHOWN = 5


@dataclass
class _Reading:
    games: list[Game] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)

    def faults(self) -> tuple[int, int]:
        """Overriding a Rules tag gives a warning, so the reading that honours it has fewer."""
        return len(self.errors), sum(len(game.warnings) for game in self.games)

    def is_bare(self) -> bool:
        return all(game.rules == CLASSIC and not has_tags(game) for game in self.games)


def read_pasted(text: str, chosen: Rules) -> dict[str, object]:
    """The good games of a text, and what is wrong or doubtful in it.

    A record keeps its own rules. Those `chosen` on the page serve a bare position or list of moves, and a
    game that is legal only under them.
    """
    reading = _read(text, None)
    if chosen != CLASSIC and (reading.errors or reading.is_bare()):
        reading = min(_read(text, chosen), reading, key=_Reading.faults)
    problems = list(_problems(reading))
    if not reading.games:
        raise ParseError(problems[0])
    if len(problems) > _PROBLEMS_SHOWN:
        problems[_PROBLEMS_SHOWN:] = [f"and {len(problems) - _PROBLEMS_SHOWN:,} more"]
    return {"games": [morris_json.record(game) for game in reading.games], "problems": problems}


def _read(text: str, rules: Rules | None) -> _Reading:
    reading = _Reading()

    def keep(item: Game | InputError) -> None:
        if len(reading.games) + len(reading.errors) == limits.GAMES_IN_RECORD:
            raise LimitError(f"the record holds more games than the page's limit of {limits.GAMES_IN_RECORD}")
        if isinstance(item, Game):
            reading.games.append(item)
        else:
            reading.errors.append(item)

    for game in read_games(text, rules, on_error=keep):
        keep(game)
    return reading


def _problems(reading: _Reading) -> Iterator[str]:
    for error in reading.errors:
        yield re.sub(r" \(--rules [a-z-]+\)", ": choose those and read it again", str(error))
    for game in reading.games:
        yield from game.warnings
