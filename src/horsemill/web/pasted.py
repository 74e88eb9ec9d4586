"""Whatever a user pastes or drops on the Morris page, read into games."""

from dataclasses import dataclass, field

from horsemill.errors import InputError, LimitError
from horsemill.morris.formats import drop_ignored_draw_rules, has_tags, read_pasted
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.web import limits, morris_json

_PROBLEMS_SHOWN = 5


@dataclass
class _Reading:
    games: list[Game] = field(default_factory=list)
    errors: list[InputError] = field(default_factory=list)


def _is_bare(game: Game) -> bool:
    return game.draws == DrawRules() and not has_tags(game)


def read_records(text: str, chosen: Rules, draws: DrawRules) -> dict[str, object]:
    """The good games of a text, and what is wrong or doubtful in it.

    A record keeps its own rules. Those `chosen` on the page serve a bare position or list of moves, and a
    game that names none and is legal only under them. The page's `draws` serve what is bare.
    """
    reading = _read(text, CLASSIC)
    if chosen != CLASSIC and (reading.errors or all(map(_is_bare, reading.games))):
        reading = min(_read(text, chosen), reading, key=lambda each: len(each.errors))
    if not reading.games:
        raise _advised(reading.errors[0])
    for game in filter(_is_bare, reading.games):
        game.draws = draws
        drop_ignored_draw_rules(game)
    problems = [str(_advised(error)) for error in reading.errors]
    problems += [warning for game in reading.games for warning in game.warnings]
    if len(problems) > _PROBLEMS_SHOWN:
        problems[_PROBLEMS_SHOWN:] = [f"and {len(problems) - _PROBLEMS_SHOWN:,} more"]
    return {"games": [morris_json.record(game) for game in reading.games], "problems": problems}


def _read(text: str, default: Rules) -> _Reading:
    reading = _Reading()

    def keep(item: Game | InputError) -> None:
        if len(reading.games) + len(reading.errors) == limits.GAMES_IN_RECORD:
            raise LimitError(f"the record holds more games than the page's limit of {limits.GAMES_IN_RECORD}")
        if isinstance(item, Game):
            reading.games.append(item)
        else:
            reading.errors.append(item)

    for game in read_pasted(text, on_error=keep, default=default):
        keep(game)
    return reading


def _advised(error: InputError) -> InputError:
    if not error.legal_under:
        return error
    return InputError(f"{error.cause}: choose those under Rules, and read it again", error.place)
