"""A match between another program and ours."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from horsemill import __version__
from horsemill.errors import InputError
from horsemill.morris.analysis.analyst import OnCompile
from horsemill.morris.analysis.player import Player
from horsemill.morris.analysis.review.judgement import ReviewedMove
from horsemill.morris.analysis.review.reviewer import review
from horsemill.morris.analysis.values import MOST_SECONDS
from horsemill.morris.engine import Engine
from horsemill.morris.protocol.guest import Forfeit, Guest
from horsemill.morris.protocol.openings import openings
from horsemill.morris.rules.game import BLACK_WINS, WHITE_WINS, Game
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase


@dataclass(frozen=True, slots=True)
class Terms:
    games: int
    seconds: float
    timeout: float
    opening_plies: int
    rules: Rules = CLASSIC
    level: str = "perfect"
    seed: int = 0
    options: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 < self.timeout <= MOST_SECONDS:
            raise InputError(
                f"the timeout must be above 0 and at most {MOST_SECONDS:,.0f} s, not {self.timeout:g}"
            )


@dataclass(frozen=True, slots=True)
class MatchGame:
    """One game, seen from the guest. `proven` says whether every move of the guest was judged by proof."""

    number: int
    game: Game
    side: str
    outcome: Value
    reason: str
    forfeited: bool
    mistakes: tuple[ReviewedMove, ...]
    proven: bool

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "side": self.side,
            "outcome": self.outcome,
            "reason": self.reason,
            "forfeited": self.forfeited,
            "plies": len(self.game.moves),
            "mistakes": [each.to_json() for each in self.mistakes],
        }


@dataclass(frozen=True, slots=True)
class MatchReport:
    """The totals, seen from the guest."""

    games: tuple[MatchGame, ...]

    @property
    def wins(self) -> int:
        return sum(each.outcome == "win" for each in self.games)

    @property
    def draws(self) -> int:
        return sum(each.outcome == "draw" for each in self.games)

    @property
    def losses(self) -> int:
        return sum(each.outcome == "loss" for each in self.games)

    @property
    def forfeits(self) -> int:
        return sum(each.forfeited for each in self.games)

    @property
    def mistakes(self) -> int:
        return sum(len(each.mistakes) for each in self.games)

    @property
    def proven(self) -> bool:
        return all(each.proven for each in self.games)

    def to_json(self) -> dict[str, object]:
        totals = ("wins", "draws", "losses", "mistakes", "forfeits", "proven")
        return {
            **{name: getattr(self, name) for name in totals},
            "games": [each.to_json() for each in self.games],
        }


def play_match(
    command: Sequence[str], terms: Terms, tables: "Tablebase | None", on_compile: OnCompile = None
) -> Generator[MatchGame, None, None]:
    """Each game as it ends. An opening is played twice, the guest taking White first."""
    player = Player(terms.level, tables, seconds=terms.seconds, seed=terms.seed, on_compile=on_compile)
    starts = openings(terms.rules, terms.opening_plies, tables, terms.seed, on_compile)
    guest: Guest | None = Guest(command, terms.timeout)
    is_new = True
    try:
        if not (tables and tables.covers(Position.start(terms.rules))):
            Engine(on_compile)  # A guest that is horsemill too then finds the kernels compiled.
        for number in range(1, terms.games + 1):
            if number % 2:
                opening = next(starts)
            game, side = opening.copy(), "white" if number % 2 else "black"
            guest = guest or Guest(command, terms.timeout)
            fault = None
            try:
                if is_new:
                    guest.greet({**_rule_options(terms.rules), **terms.options})
                _play(game, guest, side, player, terms.seconds)
            except Forfeit as forfeit:
                fault = str(forfeit)
            _add_tags(game, number, side, guest.name or "Guest", terms.level, fault)
            if is_new := fault is not None:
                guest.close()
                guest = None
            yield _judged(number, game, side, fault, terms, tables)
    finally:
        if guest:
            guest.close()


def _rule_options(rules: Rules) -> dict[str, str]:
    """The options in which a rule set differs from the protocol's default."""
    return {
        **({} if rules.flying else {"MayFly": "false"}),
        **({"MayRemoveMultiple": "true"} if rules.double_capture else {}),
    }


def _play(game: Game, guest: Guest, side: str, player: Player, seconds: float) -> None:
    guest.new_game()
    while not game.is_over():
        if game.position.turn == side:
            guest.move(game, seconds)
        else:
            game.push(player.choose(game))


def _add_tags(game: Game, number: int, side: str, name: str, level: str, fault: str | None) -> None:
    names = [name, f"horsemill {__version__} ({level})"]
    white, black = names if side == "white" else names[::-1]
    game.tags.update(Event="horsemill match", Round=str(number), White=white, Black=black)
    if fault:
        game.tags["Result"] = BLACK_WINS if side == "white" else WHITE_WINS
        game.tags["Termination"] = f"{side.capitalize()} {fault}"


def _judged(
    number: int, game: Game, side: str, fault: str | None, terms: Terms, tables: "Tablebase | None"
) -> MatchGame:
    reviewed = review(game, tables, seconds=terms.seconds)
    chosen = [each for each in reviewed.moves[terms.opening_plies :] if each.side == side]
    result = game.result()
    outcome: Value = "draw" if result.winner is None else "win" if result.winner == side else "loss"
    mistakes = tuple(each for each in chosen if each.is_mistake)
    proven = all(each.proven for each in chosen)
    return MatchGame(
        number, reviewed.annotated(), side, outcome, result.reason, bool(fault), mistakes, proven
    )
