"""Whatever a user pastes, as games: a position is a game without moves."""

from collections.abc import Iterator
from itertools import chain, islice

from horsemill.errors import ParseError
from horsemill.morris.formats.lines import OnError, Source, numbered_lines
from horsemill.morris.formats.positions.reader import is_entry, read_setups, unbroken
from horsemill.morris.formats.records.reader import read_games
from horsemill.morris.formats.records.titles import MOVE_LIKE
from horsemill.morris.formats.records.tokens import Token, tokenize
from horsemill.morris.rules.board import Board
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.rule_set import CLASSIC, Rules

_LINES_AHEAD = 200


def read_pasted(
    source: Source,
    rules: Rules | str | None = None,
    on_error: OnError | None = None,
    *,
    default: Rules | str = CLASSIC,
    encoding: str | None = None,
    at_once: bool = False,
) -> Iterator[Game]:
    """Each game in positions, move lists or records. The arguments are those of `read_games`.

    A FEN's count of quiet plies is in `game.standing()`. With `at_once`, a source that opens with a position
    is a list of positions, and each comes before the next line is asked for.
    """
    assumed = Rules.named(rules or default)
    lines = (
        line for _, line in numbered_lines(unbroken(source) if isinstance(source, str) else source, encoding)
    )
    head = []
    for line in islice(lines, _LINES_AHEAD):
        head.append(line)
        if at_once and is_entry(line, assumed.board):
            break
    if not _is_list_of_positions(head, assumed.board):
        yield from read_games(chain(head, lines), rules, on_error, default=default)
        return
    for position, quiet_plies in read_setups(chain(head, lines), assumed, on_error):
        game = Game(position)
        game.root.quiet_plies = quiet_plies
        yield game


def read_game(source: Source, rules: Rules | str | None = None) -> Game:
    games = read_pasted(source, rules)
    game = next(games)
    if next(games, None):
        raise ParseError("the text holds more than one game: read it with read_games")
    return game


def _is_list_of_positions(lines: list[str], board: Board) -> bool:
    return any(is_entry(line, board) for line in lines) and not any(
        map(_is_of_a_record, tokenize(enumerate(lines, 1), board))
    )


def _is_of_a_record(token: Token) -> bool:
    if token.kind == "word":
        return token.text[0].isdigit() or bool(MOVE_LIKE.match(token.text))
    return token.kind in ("tag", "bad tag", "setting", "number", "result", "comment", "remark")
