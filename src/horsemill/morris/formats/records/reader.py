"""Read games from records of any format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from horsemill.errors import InputError, ParseError
from horsemill.morris.formats import tags
from horsemill.morris.formats.lines import OnError, Source, numbered_lines
from horsemill.morris.formats.other_rules import read_under
from horsemill.morris.formats.positions.reader import Setup, read_entry, read_setup
from horsemill.morris.formats.records.gathering import split_records
from horsemill.morris.formats.records.played_on import drop_ignored_draw_rules
from horsemill.morris.formats.records.record import Record
from horsemill.morris.formats.records.replay import replay
from horsemill.morris.formats.records.rules_of import variant_of
from horsemill.morris.formats.records.splitting import split_bare_moves
from horsemill.morris.formats.records.tokens import tokenize
from horsemill.morris.rules.game import UNFINISHED, Game
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.wording import quote

_POINT_ZERO = re.compile(r"(?<![0-9])0++(?![0-9])")
_NUMBERING = "name the points, like d6, or number them in reading order from 1 (a7) to 24 (g1)"


def read_games(
    source: Source,
    rules: Rules | str | None = None,
    on_error: OnError | None = None,
    *,
    default: Rules | str = CLASSIC,
    encoding: str | None = None,
) -> Iterator[Game]:
    """Each game in a text, in the bytes of a file or in a stream of lines, read as it is asked for.

    Without `rules`, a game has those that its record names, else `tournament` if it is from PlayOK, else
    `default`. A bad game raises its error, unless `on_error` is given to receive it: then the rest are read.
    """
    chosen, default = None if rules is None else Rules.named(rules), Rules.named(default)
    tokens = tokenize(numbered_lines(source, encoding), (chosen or default).board)
    is_legal = partial(_is_legal, chosen=chosen, default=default)
    records = (part for record in split_records(tokens) for part in split_bare_moves(record, is_legal))
    number = 0
    for number, record in enumerate(records, 1):
        try:
            game = _game_of(record, chosen, default)
        except InputError as error:
            if on_error is None:
                raise error.at(f"game {number}") from None
            on_error(error.at(f"game {number}"))
        else:
            game.warnings = [f"game {number}, {warning}" for warning in game.warnings]
            yield game
    if not number:
        raise ParseError("no game found: expected PGN, a PlayOK record or moves such as 'd6 d2 f4'")


def _is_legal(record: Record, chosen: Rules | None, default: Rules) -> bool:
    trial = replace(record, tokens=list(record.tokens), warnings=[])
    try:
        numeric = _prepare_numbers(trial)
        _played(trial, variant_of(trial, chosen, default, numeric=numeric).rules, numeric=numeric)
    except InputError:
        return False
    return True


def _game_of(record: Record, chosen: Rules | None, default: Rules) -> Game:
    numeric = _prepare_numbers(record)
    variant = variant_of(record, chosen, default, numeric=numeric)
    if record.error:
        raise record.error
    game = read_under(variant.rules, partial(_played, record, numeric=numeric), "game")
    game.draws = variant.draws
    drop_ignored_draw_rules(game)
    _set_result(game, record)
    _check_final_position(game, record)
    game.warnings = record.warnings + game.warnings
    return game


def _prepare_numbers(record: Record) -> bool:
    """Whether the points are numbers. If so, settle which numbers are points, and doubt whose they are."""
    words = [token for token in record.tokens if token.kind == "word"]
    if 2 * sum(word.text[0].isdigit() for word in words) <= len(words):
        return False
    _drop_dotless_numbers(record, [word.text for word in words])
    if zero := next((word for word in words if _POINT_ZERO.search(word.text)), None):
        # This comes first, since a wrong numbering makes some earlier move look illegal.
        cause = f"{quote(zero.text)} counts the points from 0, in an order that is not certain: {_NUMBERING}"
        record.refuse(ParseError, zero.line, cause)
    # A legal slide or capture bears the numbering out, and so do PlayOK's tags and move numbers.
    if not record.tags and all(token.text.isdigit() and token.kind == "word" for token in record.tokens):
        record.warn(words[0].line, f"the numbers were read as PlayOK's, but programs differ: {_NUMBERING}")
    return True


def _drop_dotless_numbers(record: Record, words: list[str]) -> None:
    """In `1 5 13 2 20 19` every third word counts up, which points hardly do by chance."""
    counts = words[::3]
    if len(counts) < 2 or any(word != str(number) for number, word in enumerate(counts, 1)):
        return
    if any(token.kind in ("number", "open") for token in record.tokens):
        return
    places = [place for place, token in enumerate(record.tokens) if token.kind == "word"][::3]
    record.warn(
        record.tokens[places[0]].line, "1, 2, ... were read as move numbers, though they have no dots"
    )
    for place in places:
        record.tokens[place] = record.tokens[place]._replace(kind="number")


def _warn(record: Record, name: str, doubt: str) -> None:
    record.warn(record.tag_lines[name], doubt)


def _played(record: Record, rules: Rules, *, numeric: bool) -> Game:
    start, quiet_plies = _start_of(record, rules)
    game = Game(start, tags={name: value for name, value in record.tags.items() if name not in tags.SETTINGS})
    game.root.quiet_plies = quiet_plies
    replay(game, record.tokens, numeric=numeric)
    return game


def _start_of(record: Record, rules: Rules) -> Setup:
    tagged = record.read_tag("FEN", lambda text: read_setup(text, rules) if text.strip() else None)
    if record.setup:
        setup = read_entry(record.setup.text, record.setup.line, rules)
        if tagged and tagged[0] != setup[0]:
            raise ParseError("this position differs from that of the FEN tag", f"line {record.setup.line}")
        return setup
    if not tagged and record.tags.get("SetUp") == "1":
        raise ParseError("the game is set up, but it has no FEN tag", f"line {record.tag_lines['SetUp']}")
    return tagged or (Position.start(rules), 0)


def _set_result(game: Game, record: Record) -> None:
    """The rules come first, then the result after the moves, then the tag. A disagreement is a warning."""
    claims = [(tags.read_score(record.result.text), record.result.line)] if record.result else []
    if "Result" in record.tags:
        claims.append((tags.read_score(record.tags["Result"]), record.tag_lines["Result"]))
        if claims[-1][0] is None:
            _warn(record, "Result", f"{quote(record.tags['Result'])} is not a result, and was passed over")
    stated = [(score, line) for score, line in claims if score and score != UNFINISHED]
    if claims:
        game.tags["Result"] = stated[0][0] if stated else UNFINISHED
    result = game.result()
    for score, line in stated:
        if score != result.score:
            other = (
                f"by the rules it is {result}" if result.by_rules else f"the moves end with {result.score}"
            )
            record.warn(line, f"the record gives the result {score}, but {other}")
            break


def _check_final_position(game: Game, record: Record) -> None:
    final = record.tags.get("FinalPosition")
    if final and final.lower().split() != str(game.position).lower().split():
        _warn(record, "FinalPosition", f"the moves end in {game.position}, not in the FinalPosition")
