"""The odds from one start, with the first moves of whoever plays best."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from horsemill.chase.model.game import Side, Start
from horsemill.chase.model.rules import Move, Rules
from horsemill.chase.model.team import Position
from horsemill.chase.odds import Odds
from horsemill.chase.reports.bets import check_payouts
from horsemill.chase.reports.capped import Capped, cap_exactly, cap_game
from horsemill.chase.reports.fields import GameReport, Report
from horsemill.chase.reports.length import check_plies, follow_game
from horsemill.chase.reports.playout import Ply, name_ply
from horsemill.chase.reports.starts import game_of, start_names
from horsemill.chase.reports.verdict import sum_up
from horsemill.chase.solution import Solution
from horsemill.machine import Progress

PASS, OFF = "pass", "off"


@dataclass(frozen=True)
class Advice(Report):
    """A best side's first move, for one face of its die."""

    move: Ply
    after: Ply | None
    """White's first move, where this is Black's answer to it."""


@dataclass(frozen=True)
class OddsReport(GameReport):
    odds: Odds
    summary: str
    """Who is ahead, as far as that is proven."""
    best_moves: tuple[Advice, ...]
    """Empty if a start is open."""
    near_ties: bool
    """Whether the length is proven only for the moves chosen, as some best moves could not be told apart."""
    capped: Capped | None

    def to_json(self) -> dict[str, Any]:
        fields = super().to_json()
        # With one piece and no die, a destination says all.
        is_simple = all(len(team.pieces) == 1 and not team.die for team in self.game.teams)
        moves = self.best_moves if is_simple else ()
        first = [_destination(advice.move) for advice in moves if advice.move.side == "white"]
        replies = {_destination(advice.after): _destination(advice.move) for advice in moves if advice.after}
        return {**fields.pop("odds"), **fields, "best_move": next(iter(first), None), "best_replies": replies}


def report_odds(
    solution: Solution,
    white: Start = None,
    black: Start = None,
    *,
    cap: int | None = None,
    progress: Progress | None = None,
) -> OddsReport:
    """With a `cap`, also the chances of the game called off there; in fractions if the solution is exact."""
    game, cap, even = game_of(solution, progress), check_plies(cap, "cap"), check_payouts(1.0)
    if cap is None:
        capped = None
    elif solution.exact:
        capped = cap_exactly(solution, white, black, cap, even, progress)
    else:
        capped = cap_game(follow_game(solution, white, black, progress), cap, even)
    placing = game.placing(white, black)
    position = tuple(square for square in placing if square is not None)
    return OddsReport(
        game,
        *start_names(game, white, black),
        odds=solution.odds(white, black),
        summary=sum_up(solution, white, black),
        best_moves=tuple(_advise(solution, position)) if position == placing else (),
        near_ties=solution.near_ties,
        capped=capped,
    )


def _advise(solution: Solution, start: Position) -> Iterator[Advice]:
    game, rules = solution.game, Rules(solution.game)
    best = [side for side in game.sides if game.policy(side) == "best"]

    def choices(position: Position, side: Side, ply: int) -> Iterator[Ply]:
        for face in range(len(rules.faces(side))):
            yield name_ply(rules, position, side, ply, face, solution.choice(position, side, face))

    for side in rules.movers(1):
        if side in best:
            yield from (Advice(move, None) for move in choices(start, side, 1))
    if "black" in best and not game.together:
        for opening in _openings(solution, rules, start):
            position, winner = rules.play(start, {"white": opening})
            if not winner:
                after = name_ply(rules, start, "white", 1, None, opening)
                yield from (Advice(move, after) for move in choices(position, "black", 2))


def _openings(solution: Solution, rules: Rules, start: Position) -> list[Move | None]:
    """Each first move that White may make."""
    team, found = solution.game.team("white"), list[Move | None]()
    for face in range(len(team.weights)):
        if team.policy == "best" and not team.slips:
            found.append(solution.choice(start, "white", face))
        else:
            found += rules.moves(start, "white", face) or [None]
    return list(dict.fromkeys(found))


def _destination(move: Ply) -> str:
    return PASS if move.target == move.origin else move.target or OFF
