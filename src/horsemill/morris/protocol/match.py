"""A match between another program and ours."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Protocol

from horsemill import __version__
from horsemill.errors import InputError
from horsemill.morris.analysis.analyst import OnCompile
from horsemill.morris.analysis.player import Player
from horsemill.morris.analysis.review.reviewer import review
from horsemill.morris.analysis.values import MOST_SECONDS
from horsemill.morris.engine import Engine
from horsemill.morris.protocol.child import Forfeit
from horsemill.morris.protocol.openings import openings
from horsemill.morris.protocol.score import MatchGame
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.game import BLACK_WINS, WHITE_WINS, Game
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.tables import Tablebase


class Opponent(Protocol):
    """A `Guest` or an `Agent`. After `close`, the next game starts it again."""

    name: str

    def new_game(self) -> None: ...

    def move(self, game: Game, seconds: float) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Terms:
    games: int
    seconds: float
    timeout: float
    opening_plies: int
    rules: Rules = CLASSIC
    level: str = "perfect"
    seed: int = 0
    draws: DrawRules = field(default_factory=DrawRules)

    def __post_init__(self) -> None:
        if not 0 < self.timeout <= MOST_SECONDS:
            raise InputError(
                f"the timeout must be above 0 and at most {MOST_SECONDS:,.0f} s, not {self.timeout:g}"
            )


def play_match(
    opponent: Opponent, terms: Terms, tables: Tablebase | None, on_compile: OnCompile = None
) -> Generator[MatchGame, None, None]:
    """Each game as it ends. An opening is played twice, the opponent taking White first."""
    player = Player(terms.level, tables, seconds=terms.seconds, seed=terms.seed, on_compile=on_compile)
    starts = openings(terms.rules, terms.opening_plies, tables, terms.seed, on_compile, terms.draws)
    if not (tables and tables.covers(Position.start(terms.rules))):
        Engine(on_compile)  # A guest that is horsemill too then finds the kernels compiled.
    with closing(opponent):
        for number in range(1, terms.games + 1):
            if number % 2:
                opening = next(starts)
            game, side = opening.copy(), "white" if number % 2 else "black"
            fault = None
            try:
                _play(game, opponent, side, player, terms.seconds)
            except Forfeit as forfeit:
                fault = forfeit
                if forfeit.traceback is None:  # An agent that can report its fault need not be loaded again.
                    opponent.close()
            _add_tags(game, number, side, opponent.name, terms.level, fault)
            yield _judged(number, game, side, fault, len(opening.moves), terms.seconds, tables)


def _play(game: Game, opponent: Opponent, side: str, player: Player, seconds: float) -> None:
    opponent.new_game()
    while not game.is_over():
        if game.position.turn == side:
            opponent.move(game, seconds)
        else:
            game.push(player.choose(game))


def _add_tags(game: Game, number: int, side: str, name: str, level: str, fault: Forfeit | None) -> None:
    names = [name, f"horsemill {__version__} ({level})"]
    white, black = names if side == "white" else names[::-1]
    game.tags.update(Event="horsemill match", Round=str(number), White=white, Black=black)
    if fault:
        game.tags["Result"] = BLACK_WINS if side == "white" else WHITE_WINS
        game.tags["Termination"] = f"{side.capitalize()} {fault}"


def _judged(
    number: int,
    game: Game,
    side: str,
    fault: Forfeit | None,
    opening_plies: int,
    seconds: float,
    tables: Tablebase | None,
) -> MatchGame:
    reviewed = review(game, tables, seconds=seconds)
    chosen = tuple(each for each in reviewed.moves[opening_plies:] if each.side == side)
    result = game.result()
    outcome: Value = "draw" if result.winner is None else "win" if result.winner == side else "loss"
    traceback = fault.traceback if fault else None
    return MatchGame(
        number, reviewed.annotated(), side, outcome, result.reason, bool(fault), chosen, traceback
    )
