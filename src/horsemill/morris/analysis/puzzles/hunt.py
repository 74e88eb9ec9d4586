"""Finding puzzles: in the tables, in self-play, or in a user's games."""

from __future__ import annotations

import random
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from horsemill.errors import InputError, LimitError, MissingTableError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyst import Analyst, OnCompile
from horsemill.morris.analysis.instinct import natural_order
from horsemill.morris.analysis.puzzles.puzzle import Puzzle, likely_wins, line_positions, proven_puzzle
from horsemill.morris.analysis.puzzles.selfplay import careless_game, quick_look
from horsemill.morris.analysis.puzzles.setups import (
    cramped_opening,
    mixed_themes,
    nudged,
    promising_stones,
    random_position,
    sealed_opening,
)
from horsemill.morris.analysis.puzzles.wish import Stones, Wish, stones_of
from horsemill.morris.analysis.review.judgement import numbered
from horsemill.morris.analysis.review.reviewer import standings
from horsemill.morris.analysis.values import Evaluation, check_seconds
from horsemill.morris.rules.draws import DrawRules, Standing
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.outcome import Value
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, Rules
from horsemill.morris.rules.stones import FEWEST_STONES

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

MOST_PUZZLES = 10_000
MIN_PLIES = 3
MAX_PLIES = 15
#: The default for kinds that are hardly ever short: defences, the placing phase, and real games.
MAX_PLIES_IF_RARE = 41

#: After looking at this many positions in the tables for a first-rate puzzle, a second-rate one will do.
_PATIENCE = 1000
_EFFORT_OF_A_SEARCH = 20
#: The chance of trying one more neighbour of a win that was no puzzle.
_LOYALTY = 0.9
#: A win that is longer than wanted by more than this is not followed up.
_LONGEST_RUN_UP = 8
_WINS_PER_DEFENCE = 3
_WORTHWHILE_PLIES = 5
_USER_GAME_NODES = 50_000
_SURE_NODES = 500_000
_SAMPLES = 20

#: The numbers of stones to try, for each theme that random positions are bent toward.
_Choices = dict[str | None, list[Stones]]


def find_puzzles(
    tables: Tablebase | None = None,
    *,
    rules: Rules | str = CLASSIC,
    count: int = 10,
    theme: str | None = None,
    min_plies: int = MIN_PLIES,
    max_plies: int | None = None,
    stones: Stones | None = None,
    games: Iterable[Game] | None = None,
    seed: int = 0,
    seconds: float = 60.0,
    progress: Progress | None = None,
    on_compile: OnCompile = None,
    draws: DrawRules | None = None,
    stop: threading.Event | None = None,
) -> Iterator[Puzzle]:
    """Up to `count` puzzles, no two of them symmetric. Fewer come if the `games` or the `seconds` run out.

    `stones` are those of the solver and of the opponent, in hand included. Each of the `games` brings its
    own rules, and its own draw rules unless `draws` are given. Loading the engine, and what the caller does
    between two puzzles, do not count as time spent. `progress` gets the share of the time that is gone, and
    setting `stop` ends the hunt.
    """
    check_seconds(seconds)
    if count < 1:
        raise InputError(f"the number of puzzles must be at least 1, not {count}")
    if count > MOST_PUZZLES:
        raise LimitError(f"at most {MOST_PUZZLES:,} puzzles can be asked for, not {count:,}")
    usual_most = MAX_PLIES if games is None and theme != "placing" else MAX_PLIES_IF_RARE
    wins, defences = (
        range(min_plies, 1 + (max(most, min_plies + 1) if max_plies is None else max_plies))
        for most in (usual_most, MAX_PLIES_IF_RARE)
    )
    wish = Wish(theme, wins, defences, stones)
    hunt = _Hunt(wish, draws, Analyst(tables, on_compile, stop), random.Random(seed), seconds, progress)
    found = hunt.in_self_play(Rules.named(rules)) if games is None else hunt.in_games(list(games))
    return islice(found, count)


def puzzle_at(
    position: Position,
    tables: Tablebase | None = None,
    *,
    draws: DrawRules | None = None,
    on_compile: OnCompile = None,
    stop: threading.Event | None = None,
) -> Puzzle | None:
    """The puzzle, of any length, that this position is."""
    if position.is_over():
        return None
    start, analyst = Standing(position, draws or DrawRules()), Analyst(tables, on_compile, stop)
    known, _ = quick_look(start, analyst, _SURE_NODES)
    return proven_puzzle(start, known, range(1, sys.maxsize), analyst)


class _Hunt:
    def __init__(
        self,
        wish: Wish,
        draws: DrawRules | None,
        analyst: Analyst,
        chance: random.Random,
        seconds: float,
        progress: Progress | None,
    ) -> None:
        self._wish = wish
        self._draws = draws
        self._analyst = analyst
        self._chance = chance
        self._seconds = seconds
        self._progress = progress
        self._spent = 0.0
        self._resumed = 0.0
        self._effort = 0
        self._recent_win: Position | None = None
        self._its_solutions = 0
        self._used: set[Position] = set()

    def in_self_play(self, rules: Rules) -> Iterator[Puzzle]:
        self._wish.check(rules)
        theme, stones = self._wish.theme, self._wish.stones
        styles = [theme] if theme else mixed_themes(rules)
        choices = {style: [stones] if stones else promising_stones(style, rules) for style in styles}
        covered = {
            style: built
            for style, pairs in choices.items()
            if (built := [pair for pair in pairs if self._analyst.tables_for(_sample(pair, rules))])
        }
        if theme == "only-defence" and not covered:
            raise self._defence_needs_tables(max(stones or (min(6, rules.stones),)), rules)
        if not covered:
            styles = [theme] if theme else mixed_themes(rules, by_search=True)
            choices = {
                style: [stones] if stones else promising_stones(style, rules, by_search=True)
                for style in styles
            }
        return self._timed(self._self_play(covered or choices, rules))

    def in_games(self, games: list[Game]) -> Iterator[Puzzle]:
        if self._wish.stones and games:
            self._wish.check(max((game.rules for game in games), key=lambda rules: rules.stones))
        if self._wish.theme == "only-defence" and games:
            rules = games[0].rules
            if not self._analyst.tables_for(_sample((FEWEST_STONES, FEWEST_STONES), rules)):
                raise self._defence_needs_tables(rules.stones, rules)
        return self._timed(self._user_games(games))

    def _self_play(self, choices: _Choices, rules: Rules) -> Iterator[Puzzle]:
        reserve: list[Puzzle] = []
        wins = defences = 0
        last_stones = None
        while self._has_time():
            style = self._style(list(choices), wins >= _WINS_PER_DEFENCE * (defences + 1))
            preferred: Value = "draw" if style == "only-defence" else "win"
            is_impatient = self._effort > _PATIENCE and self._wish.theme != "only-defence"
            wanted: set[Value] = {"win", "draw"} if is_impatient else {preferred}
            # Long wins are the commonest, so every other puzzle is sought among the shorter ones first.
            lengths = self._wish.lengths
            if wins % 2 == 0 and not is_impatient and style != "placing":
                lengths = lengths[: len(lengths) // 2 + 1]
            puzzle = self._first_in(self._opening(style, choices[style], rules), wanted, lengths)
            if puzzle and not self._is_first_rate(puzzle, last_stones):
                reserve.append(puzzle)
                puzzle = None
            if puzzle is None and reserve and self._effort > _PATIENCE:
                puzzle = max(
                    reserve, key=lambda each: (each.only_move, min(len(each.line), _WORTHWHILE_PLIES))
                )
                reserve.remove(puzzle)
            if puzzle:
                wins, defences = wins + (puzzle.value == "win"), defences + (puzzle.value == "draw")
                self._effort, last_stones = 0, stones_of(puzzle.position)
                yield puzzle
        yield from reserve

    def _is_first_rate(self, puzzle: Puzzle, last_stones: Stones | None) -> bool:
        """Whether it is fully proven, not solved at a glance, and a change from the puzzle before."""
        position = puzzle.position
        is_obvious = puzzle.solution == natural_order(position, position.legal_moves())[0]
        is_slight = puzzle.plies is not None and puzzle.plies < _WORTHWHILE_PLIES <= self._wish.lengths[-1]
        is_like_the_last = self._wish.stones is None and stones_of(position) == last_stones
        return puzzle.only_move and not (is_obvious or is_slight or is_like_the_last)

    def _style(self, styles: list[str | None], defence_is_due: bool) -> str | None:
        """The theme toward which the next game's first position is bent."""
        attacks = [style for style in styles if style != "only-defence"]
        if not attacks or (attacks != styles and defence_is_due and self._effort <= _PATIENCE):
            return "only-defence"
        return self._chance.choice(attacks)

    def _opening(self, style: str | None, choices: list[Stones], rules: Rules) -> Position:
        """A fresh position, or a neighbour of a recent win: one good move is typical of the edge of a win."""
        if style == "placing":
            has_tables = self._analyst.tables_for(Position.start(rules)) is not None
            if has_tables or self._wish.stones not in (None, (rules.stones, rules.stones)):
                return cramped_opening(rules, self._chance)
            return sealed_opening(rules, self._chance)
        if self._recent_win and style != "only-defence" and self._chance.random() < _LOYALTY:
            return nudged(self._recent_win, self._chance)
        self._recent_win = None
        return random_position(self._chance.choice(choices), style, rules, self._chance)

    def _first_in(self, opening: Position, wanted: set[Value], lengths: range) -> Puzzle | None:
        """A puzzle in a game from the opening, which is played up to its first win of a fitting length."""
        is_neighbour = self._recent_win is not None
        first = Standing(opening, self._draws or DrawRules())
        for start, known in careless_game(first, self._analyst, self._chance):
            position = start.position
            is_searched = self._analyst.tables_for(position) is None
            self._effort += _EFFORT_OF_A_SEARCH if is_searched else 1
            if self._wish.is_past(position) or not self._has_time():
                break
            fits = known.value != "win" or known.plies in lengths
            is_lead = fits and known.value == "win" and self._wish.allows(position, known)
            # A flyer has too many moves for a glance to tell its wins from its mere threats.
            is_counted = is_lead and is_searched and min(stones_of(position)) > FEWEST_STONES
            solutions = likely_wins(start, self._analyst) if is_counted else 1
            is_candidate = fits and known.value in wanted and solutions <= 1
            if is_candidate and (puzzle := self._puzzle_at(start, known)):
                self._recent_win = None
                return puzzle
            if position.mover_in_hand:
                continue
            if is_lead:
                # A win that a search can see has many solutions as a rule, so the walk heads for fewer.
                if not is_neighbour or solutions <= self._its_solutions:
                    self._recent_win, self._its_solutions = position, solutions
                break
            # Best play never turns a decided game into a draw that needs saving.
            if is_neighbour or "win" not in wanted or (known.plies or 0) > lengths[-1] + _LONGEST_RUN_UP:
                break
        return None

    def _user_games(self, games: list[Game]) -> Iterator[Puzzle]:
        """First the puzzles that the player missed, then those solved at the board."""
        solved = []
        for number, game in self._chance.sample(list(enumerate(games, start=1)), len(games)):
            for ply, (standing, move) in enumerate(zip(standings(game), game.moves, strict=True), start=1):
                position = standing.position
                if self._wish.is_past(position) or not self._has_time():
                    break
                start = Standing(position, self._draws or game.draws)
                known, _ = quick_look(start, self._analyst, _USER_GAME_NODES)
                puzzle = self._puzzle_at(start, known)
                if puzzle is None or not self._holds_in(replace(standing, draws=start.draws), start, known):
                    continue
                origin = f"game {number}, where {numbered(ply, position, move)} was played"
                if move == puzzle.solution:
                    solved.append(replace(puzzle, origin=origin))
                else:
                    yield replace(puzzle, origin=origin)
        yield from solved

    def _holds_in(self, game: Standing, start: Standing, known: Evaluation) -> bool:
        """Whether the chance was there in the game too, where a draw rule may have spoilt it."""
        if game == start:
            return True
        there, _ = quick_look(game, self._analyst, _USER_GAME_NODES)
        return not game.is_over() and (there.value, there.plies) == (known.value, known.plies)

    def _puzzle_at(self, start: Standing, known: Evaluation) -> Puzzle | None:
        position = start.position
        if not self._wish.allows(position, known):
            return None
        lengths = self._wish.defence_lengths if known.value == "draw" else self._wish.lengths
        puzzle = proven_puzzle(start, known, lengths, self._analyst)
        if puzzle is None or self._wish.theme not in (None, *puzzle.themes) or _shape(position) in self._used:
            return None
        # The rest of a solution is no new puzzle.
        self._used.update(map(_shape, line_positions(position, puzzle.line)[::2]))
        return puzzle

    def _timed(self, puzzles: Iterator[Puzzle]) -> Iterator[Puzzle]:
        self._resumed = time.monotonic()
        for puzzle in puzzles:
            self._spent += time.monotonic() - self._resumed
            yield puzzle
            self._resumed = time.monotonic()

    def _has_time(self) -> bool:
        spent = self._spent + time.monotonic() - self._resumed - self._analyst.seconds_loading
        share = max(spent, 0.0) / self._seconds
        if self._progress:
            self._progress("looking for puzzles", min(share, 1.0))
        stop = self._analyst.stop
        return share < 1 and not (stop and stop.is_set())

    def _defence_needs_tables(self, stones: int, rules: Rules) -> MissingTableError:
        from horsemill.morris.tables.format.folder import solve_command, tables_folder
        from horsemill.morris.tables.format.subspace import Subspace

        command = solve_command(tables_folder(self._analyst.folder), Subspace(stones, stones, rules=rules))
        return MissingTableError(f"only tables can prove that a move saves a draw: `{command}` builds them")


def _shape(position: Position) -> Position:
    """What a position shares with its symmetric images and with its twin of swapped colours."""
    return Position(
        position.mover, position.other, True, position.mover_in_hand, position.other_in_hand, position.rules
    ).canonical()


def _sample(stones: Stones, rules: Rules) -> Position:
    """Some unfinished position with these stones, to ask the tables whether they hold its kind."""
    chance = random.Random(0)
    samples = (random_position(stones, None, rules, chance) for _ in range(_SAMPLES))
    return next((each for each in samples if not each.is_over()), Position.start(rules))
