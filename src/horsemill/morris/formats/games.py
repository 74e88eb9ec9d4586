"""Read games from records of any format."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeVar

from horsemill.errors import IllegalMoveError, InputError, ParseError
from horsemill.morris.formats import tags
from horsemill.morris.formats.lines import Source, located, numbered_lines
from horsemill.morris.formats.positions import read_entry, read_setup
from horsemill.morris.formats.records import Record, split_records
from horsemill.morris.formats.replay import replay
from horsemill.morris.formats.tokens import tokenize
from horsemill.morris.rules.game import UNFINISHED, Game
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, TOURNAMENT, Rules
from horsemill.morris.rules.wording import listed, quote

_Value = TypeVar("_Value")


def read_games(
    source: Source, rules: Rules | str | None = None, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Game]:
    """Each game in a text, in the bytes of a file or in a stream of lines, read as it is asked for.

    Without `rules`, a game has those of its Rules tag, else `tournament` if it is from PlayOK, else
    `classic`. A bad game raises its error, unless `on_error` is given to receive it: then the rest are read.
    """
    chosen = None if rules is None else Rules.named(rules)
    number = 0
    for number, record in enumerate(split_records(tokenize(numbered_lines(source))), 1):
        try:
            game = _game_of(record, chosen)
        except InputError as error:
            if on_error is None:
                raise located(error, f"game {number}") from None
            on_error(located(error, f"game {number}"))
        else:
            game.warnings = [f"game {number}, {warning}" for warning in game.warnings]
            yield game
    if not number:
        raise ParseError("no game found: expected PGN, a PlayOK record or moves such as 'd6 d2 f4'")


def read_game(source: Source, rules: Rules | str | None = None) -> Game:
    games = read_games(source, rules)
    game = next(games)
    if next(games, None):
        raise ParseError("the text holds more than one game: read it with read_games")
    return game


def _game_of(record: Record, chosen: Rules | None) -> Game:
    _tag(record, "GameType", tags.check_game_type)
    if _tag(record, "Variant", tags.check_variant) is False:
        _warn(
            record, "Variant", f"unknown variant {quote(record.tags['Variant'])}, read as Nine Men's Morris"
        )
    if record.error:
        raise record.error
    words = [token.text for token in record.tokens if token.kind == "word"]
    numeric = 2 * sum(word[0].isdigit() for word in words) > len(words)
    if numeric:
        _drop_dotless_numbers(record, words)
    rules = _rules_of(record, chosen, numeric)
    try:
        game = _played(record, rules, numeric)
    except IllegalMoveError as error:
        others = [
            other.name for other in RULE_SETS[:3] if other is not rules and _is_legal(record, other, numeric)
        ]
        if not others:
            raise
        hint = f"the game is legal under {listed(others)} rules (--rules {others[0]})"
        raise IllegalMoveError(f"{error}; {hint}") from None
    _set_draw_rules(game, record)
    _set_result(game, record)
    _check_final_position(game, record)
    game.warnings = record.warnings + game.warnings
    return game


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


def _tag(record: Record, name: str, read: Callable[[str], _Value]) -> _Value | None:
    """What `read` makes of a tag, if the record has it. An error names the tag's line."""
    try:
        return read(record.tags[name]) if name in record.tags else None
    except InputError as error:
        raise located(error, f"line {record.tag_lines[name]}") from None


def _warn(record: Record, name: str, doubt: str) -> None:
    record.warn(record.tag_lines[name], doubt)


def _rules_of(record: Record, chosen: Rules | None, numeric: bool) -> Rules:
    if chosen:
        tagged = record.tags.get("Rules", chosen.name)
        if tagged.strip().lower() != chosen.name:
            _warn(
                record,
                "Rules",
                f"read under {chosen} rules as asked, though the Rules tag says {quote(tagged)}",
            )
        return chosen
    from_playok = numeric or "playok" in record.tags.get("Site", "").lower()
    return _tag(record, "Rules", Rules.named) or (TOURNAMENT if from_playok else CLASSIC)


def _played(record: Record, rules: Rules, numeric: bool) -> Game:
    start, quiet_plies = _start_of(record, rules)
    game = Game(start, tags={name: value for name, value in record.tags.items() if name not in tags.SETTINGS})
    game.root.quiet_plies = quiet_plies
    replay(game, record.tokens, numeric=numeric)
    return game


def _start_of(record: Record, rules: Rules) -> tuple[Position, int]:
    tagged = _tag(record, "FEN", lambda text: read_setup(text, rules) if text.strip() else None)
    if record.setup:
        setup = read_entry(record.setup.text, record.setup.line, rules)
        if tagged and tagged[0] != setup[0]:
            raise ParseError(f"line {record.setup.line}: this position differs from that of the FEN tag")
        return setup
    if not tagged and record.tags.get("SetUp") == "1":
        raise ParseError(f"line {record.tag_lines['SetUp']}: the game is set up, but it has no FEN tag")
    return tagged or (Position.start(rules), 0)


def _is_legal(record: Record, rules: Rules, numeric: bool) -> bool:
    try:
        _played(record, rules, numeric)
    except InputError:
        return False
    return True


def _set_draw_rules(game: Game, record: Record) -> None:
    """Take the limits from the tags, and turn off a rule that the players did not stop for."""
    if "Repetitions" in record.tags:
        game.repetitions = _tag(
            record, "Repetitions", lambda text: tags.read_draw_limit("Repetitions", text, 2)
        )
    if "QuietPlies" in record.tags:
        game.quiet_plies = _tag(
            record, "QuietPlies", lambda text: tags.read_draw_limit("QuietPlies", text, 1)
        )
    played_from = [game.root, *game.root.line()][:-1]
    if game.quiet_plies and any(node.quiet_plies >= game.quiet_plies for node in played_from):
        game.quiet_plies = None
    # No position repeats while a stone is in hand.
    seen = Counter([node.position._key() for node in played_from if not node.position.mover_in_hand])
    if game.repetitions and max(seen.values(), default=0) >= game.repetitions:
        game.repetitions = None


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
