"""Finding puzzles: in the tables, in self-play, or in a user's games."""

from __future__ import annotations

import random
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from horsemill.errors import InputError, LimitError, MissingTableError
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.judgement import numbered
from horsemill.morris.analysis.perfect import natural_order
from horsemill.morris.analysis.puzzle import THEMES, Puzzle, line_positions, proven_puzzle
from horsemill.morris.analysis.selfplay import (
    Stones,
    careless_game,
    promising_stones,
    quick_look,
    random_position,
)
from horsemill.morris.analysis.values import Evaluation, check_seconds
from horsemill.morris.board import FEWEST_STONES, STONES_EACH
from horsemill.morris.game import Game
from horsemill.morris.position import Position
from horsemill.morris.rules import CLASSIC, Rules
from horsemill.morris.wording import listed, quote

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

__all__ = ["THEMES", "Puzzle", "find_puzzles"]

MOST_PUZZLES = 10_000
MIN_PLIES = 3
MAX_PLIES = 15

#: After this many games without a first-rate puzzle, a second-rate one will do.
_PATIENCE = 40
_WINS_PER_DEFENCE = 3
_USER_GAME_NODES = 50_000


def find_puzzles(
    tables: Tablebase | None = None,
    *,
    rules: Rules | str = CLASSIC,
    count: int = 10,
    theme: str | None = None,
    min_plies: int = MIN_PLIES,
    max_plies: int = MAX_PLIES,
    stones: Stones | None = None,
    games: Iterable[Game] | None = None,
    seed: int = 0,
    seconds: float = 60.0,
    on_compile: OnCompile = None,
) -> Iterator[Puzzle]:
    """Up to `count` puzzles, no two of them symmetric. Fewer come if the `games` or the `seconds` run out.

    `stones` are those of the solver and of the opponent, in hand included. Each of the `games` brings its
    own rules. The time that the caller spends between two puzzles does not count.
    """
    check_seconds(seconds)
    if count < 1:
        raise InputError(f"the number of puzzles must be at least 1, not {count}")
    if count > MOST_PUZZLES:
        raise LimitError(f"at most {MOST_PUZZLES:,} puzzles can be asked for, not {count:,}")
    wish = _Wish(theme, range(min_plies, max_plies + 1), stones)
    hunt = _Hunt(wish, Analyst(tables, on_compile), random.Random(seed), seconds)
    found = hunt.in_self_play(Rules.named(rules)) if games is None else hunt.in_games(list(games))
    return islice(found, count)


@dataclass(frozen=True, slots=True)
class _Wish:
    """The kind of puzzle asked for."""

    theme: str | None
    lengths: range
    stones: Stones | None

    def __post_init__(self) -> None:
        if self.theme is not None and self.theme not in THEMES:
            raise InputError(f"unknown theme {quote(str(self.theme))}: choose {listed(list(THEMES))}")
        span = f"from {self.lengths.start} to {self.lengths.stop - 1} plies"
        if self.lengths.start < 1 or not self.lengths:
            raise InputError(f"no puzzle is {span} long")
        if len(self.lengths) == 1 and self.lengths[0] % 2 == 0 and self.theme not in (None, "only-defence"):
            raise InputError(f"no win is {span} long: a win takes an odd number")
        if self.stones and not all(FEWEST_STONES <= each <= STONES_EACH for each in self.stones):
            raise InputError(
                f"a side has from {FEWEST_STONES} to {STONES_EACH} stones, not {self._matchup()}"
            )
        if self.stones and self.theme == "flying" and FEWEST_STONES not in self.stones:
            raise InputError(f"nobody flies with {self._matchup()}: one side needs {FEWEST_STONES} stones")
        if self.stones and self.theme == "double-mill" and self.stones[0] < 5:
            raise InputError(f"a double mill needs 5 stones, and the solver would have {self.stones[0]}")

    def _matchup(self) -> str:
        return " against ".join(map(str, self.stones or ()))

    def allows(self, position: Position, known: Evaluation) -> bool:
        if self.theme == "only-defence" and known.value != "draw":
            return False
        if self.theme == "placing" and not position.mover_in_hand:
            return False
        return self.stones in (None, _stones(position))

    def is_past(self, position: Position) -> bool:
        """Whether no later position of a game can be of this kind."""
        if self.theme == "placing" and not position.mover_in_hand:
            return True
        now, wanted = sorted(_stones(position)), sorted(self.stones or (0, 0))
        return now[0] < wanted[0] or now[1] < wanted[1]


class _Hunt:
    def __init__(self, wish: _Wish, analyst: Analyst, chance: random.Random, seconds: float) -> None:
        self._wish = wish
        self._analyst = analyst
        self._chance = chance
        self._seconds_left = seconds
        self._resumed = 0.0
        self._used: set[Position] = set()

    def in_self_play(self, rules: Rules) -> Iterator[Puzzle]:
        if self._wish.theme == "flying" and not rules.flying:
            raise InputError(f"nobody flies under the {rules} rules")
        choices = [self._wish.stones] if self._wish.stones else promising_stones(self._wish.theme)
        covered = [pair for pair in choices if self._analyst.tables_for(_sample(pair, rules))]
        if self._wish.theme == "only-defence" and not covered:
            raise _defence_needs_tables(max(self._wish.stones or (5,)), rules)
        return self._timed(self._self_play(covered or choices, rules))

    def in_games(self, games: list[Game]) -> Iterator[Puzzle]:
        if self._wish.theme == "only-defence" and games:
            rules = games[0].rules
            if not self._analyst.tables_for(_sample((FEWEST_STONES, FEWEST_STONES), rules)):
                raise _defence_needs_tables(STONES_EACH, rules)
        return self._timed(self._user_games(games))

    def _self_play(self, choices: list[Stones], rules: Rules) -> Iterator[Puzzle]:
        reserve: deque[Puzzle] = deque()
        wins = defences = barren = 0
        while self._has_time():
            puzzle = self._first_in(self._opening(choices, rules))
            wants_defence = self._wish.theme == "only-defence" or wins >= _WINS_PER_DEFENCE * (defences + 1)
            if puzzle and not (_is_first_rate(puzzle) and (puzzle.value == "win" or wants_defence)):
                # Of the second-rate ones, wins go first.
                (reserve.appendleft if puzzle.value == "win" else reserve.append)(puzzle)
                puzzle = None
            barren += 1
            if puzzle is None and barren >= _PATIENCE and reserve:
                puzzle = reserve.popleft()
            if puzzle:
                wins, defences, barren = (
                    wins + (puzzle.value == "win"),
                    defences + (puzzle.value == "draw"),
                    0,
                )
                yield puzzle
        yield from reserve

    def _opening(self, choices: list[Stones], rules: Rules) -> Position:
        if self._wish.theme == "placing":
            return Position.start(rules)
        return random_position(self._chance.choice(choices), self._wish.theme, rules, self._chance)

    def _first_in(self, opening: Position) -> Puzzle | None:
        """The first win of a careless game that makes a puzzle, else its first defence."""
        defence = None
        for position, known in careless_game(opening, self._analyst, self._chance):
            if self._wish.is_past(position) or not self._has_time():
                break
            if (known.value == "win" or defence is None) and (puzzle := self._puzzle_at(position, known)):
                if puzzle.value == "win" or self._wish.theme == "only-defence":
                    return puzzle
                defence = puzzle
        return defence

    def _user_games(self, games: list[Game]) -> Iterator[Puzzle]:
        """First the puzzles that the player missed, then those solved at the board."""
        solved = []
        for number, game in self._chance.sample(list(enumerate(games, start=1)), len(games)):
            for ply, (position, move) in enumerate(zip(game.positions, game.moves, strict=False), start=1):
                if self._wish.is_past(position) or not self._has_time():
                    break
                if puzzle := self._puzzle_at(
                    position, quick_look(position, self._analyst, _USER_GAME_NODES)[0]
                ):
                    puzzle = replace(
                        puzzle, origin=f"game {number}, where {numbered(ply, position, move)} was played"
                    )
                    if move == puzzle.solution:
                        solved.append(puzzle)
                    else:
                        yield puzzle
        yield from solved

    def _puzzle_at(self, position: Position, known: Evaluation) -> Puzzle | None:
        if not self._wish.allows(position, known):
            return None
        puzzle = proven_puzzle(position, known, self._wish.lengths, self._analyst)
        if puzzle is None or self._wish.theme not in (None, *puzzle.themes) or _shape(position) in self._used:
            return None
        # The rest of a solution is no new puzzle.
        self._used.update(map(_shape, line_positions(position, puzzle.line)[::2]))
        return puzzle

    def _timed(self, puzzles: Iterator[Puzzle]) -> Iterator[Puzzle]:
        self._resumed = time.monotonic()
        for puzzle in puzzles:
            self._seconds_left -= time.monotonic() - self._resumed
            yield puzzle
            self._resumed = time.monotonic()

    def _has_time(self) -> bool:
        return time.monotonic() - self._resumed < self._seconds_left


def _is_first_rate(puzzle: Puzzle) -> bool:
    """Whether every other move is proven to fail, and the solution is not the first that one would try."""
    return (
        puzzle.only_move
        and puzzle.solution != natural_order(puzzle.position, puzzle.position.legal_moves())[0]
    )


def _stones(position: Position) -> Stones:
    return (
        position.mover.bit_count() + position.mover_in_hand,
        position.other.bit_count() + position.other_in_hand,
    )


def _shape(position: Position) -> Position:
    """What a position shares with its symmetric images and with its twin of swapped colours."""
    return Position(
        position.mover, position.other, True, position.mover_in_hand, position.other_in_hand
    ).canonical()


def _sample(stones: Stones, rules: Rules) -> Position:
    """Some unfinished position with these stones, to ask the tables whether they hold its kind."""
    own, other = stones
    return Position((1 << own) - 1, ((1 << other) - 1) << 15, rules=rules)


def _defence_needs_tables(stones: int, rules: Rules) -> MissingTableError:
    option = "" if rules is CLASSIC else f" --rules {rules}"
    return MissingTableError(
        "only tables can prove that a move saves a draw: "
        f"build them with horsemill morris solve --stones {stones}{option}"
    )
