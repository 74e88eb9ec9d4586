"""The whole file: variables, the deal of open starts, the turns, who has won, and the properties."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from math import lcm
from typing import Literal

from horsemill.chase.model.arguments import expect
from horsemill.chase.model.board import Board
from horsemill.chase.model.game import SIDES, Game, Side, Start, opponent
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.render.prism.pieces import Token, all_of, any_of, list_tokens
from horsemill.chase.reports.render.prism.turns import (
    Strategies,
    command,
    left_behind,
    rolls,
    turn,
    turn_order,
)
from horsemill.chase.reports.render.wording import headline
from horsemill.chase.solution import Solution
from horsemill.errors import LimitError

MAX_STRATEGY_SQUARES = 1024
MAX_BLOCKING_TESTS = 1_000_000
_DEALING = 2
_CHAIN_PROPERTIES = (
    '"white": P=? [F "white_wins"];',
    '"black": P=? [F "black_wins"];',
    '"never": P=? [G !"over"];',
    '"expected_plies": R=? [F "over"];',
)
_FRAME = """\
{head}

{kind}

{legend}
formula over = {over};
formula white_wins = over & {white_wins};

module chase
{body}

  [] over -> true;
endmodule

label "over" = over;
label "white_wins" = white_wins;
label "black_wins" = over & !white_wins;

rewards "plies"
  {ply_begins} : 1;
endrewards
"""


@dataclass(frozen=True)
class Export(Report):
    kind: Literal["dtmc", "mdp"]
    model: str
    properties: str
    """One named property a line. The names are keys of the odds."""


def needs_strategies(game: Game) -> bool:
    """Whether both sides play best, so that the export has to be given the solution."""
    if len(_best_sides(game)) < len(SIDES):
        return False
    if game.board.size > MAX_STRATEGY_SQUARES:
        raise LimitError(
            f"two strategies on {game.board.size:,} squares are {2 * game.board.size**2:,} moves to write; "
            f"the limit is {MAX_STRATEGY_SQUARES:,} squares"
        )
    return True


def export(subject: Game | Solution, white: Start = None, black: Start = None) -> Export:
    """A Markov chain, or for one best side a decision process. Two best sides play our strategies."""
    expect(subject, (Game, Solution), "subject", "a Game or a Solution")
    game = (subject if isinstance(subject, Game) else subject.game).with_starts(white, black)
    best, strategies = _best_sides(game), _strategies(subject, game)
    kind: Literal["dtmc", "mdp"] = "mdp" if len(best) == 1 else "dtmc"
    properties = (f'"{best[0]}": Pmax=? [F "{best[0]}_wins"];',) if kind == "mdp" else _CHAIN_PROPERTIES
    turns = [
        list(turn(game, side, _hand_over(game, side), kind == "mdp", strategies)) for side in turn_order(game)
    ]
    sections = [list(_variables(game)), list(_deal(game)), *turns]
    head = [f"{headline(game)}.", "", *game.toml().splitlines(), "", "Properties:", *properties]
    over, white_wins = _result(game)
    ply_begins = ["t=0" if game.together else f"t<{_DEALING}", *["roll=0"] * (_most_rolls(game) > 1), "!over"]
    model = _FRAME.format(
        head=_comment(head),
        kind=kind,
        legend=_comment(list(_legend(game))),
        over=over,
        white_wins=white_wins,
        body="\n\n".join("\n".join(f"  {line}" for line in section) for section in sections if section),
        ply_begins=all_of(ply_begins),
    )
    return Export(kind, model, "".join(f"{line}\n" for line in properties))


def _best_sides(game: Game) -> list[Side]:
    return [side for side in game.sides if game.policy(side) == "best"]


def _strategies(subject: Game | Solution, game: Game) -> Strategies:
    is_fixed = needs_strategies(game)
    if not is_fixed or any(team.slips for team in game.teams):
        _check_blocking(game)
    if not is_fixed:
        return {}
    from horsemill.chase.reports.render.prism.strategy import fixed_moves
    from horsemill.chase.solving import solve

    is_solved = isinstance(subject, Solution) and (game.is_pair or subject.game == game)
    return fixed_moves(subject if isinstance(subject, Solution) and is_solved else solve(game), game)


def _check_blocking(game: Game) -> None:
    """A guard has a test for each hole at each square of its ride, which a long ride multiplies."""
    if not isinstance(board := game.board, Board):
        return
    longest, tests = (lcm if board.torus else max)(board.files, board.ranks), 0
    for team in game.teams:
        kinds = [kind for face in range(len(team.weights)) for kind in team.kinds(face)]
        reaches = [min(reach, longest) for kind in kinds for _, reach in kind.rides]
        obstacles = len(board.holes) + len(team.barred) + board.torus * (len(game.placing()) - 1)
        tests += obstacles * sum(reach * (reach + 1) // 2 for reach in reaches)
    if tests > MAX_BLOCKING_TESTS:
        raise LimitError(
            f"the model needs up to {tests:,} tests for blocked rides; the limit is {MAX_BLOCKING_TESTS:,}"
        )


def _comment(lines: list[str]) -> str:
    """In ASCII, since a map's names may be in any script and the checkers' parsers need not take them."""
    return "\n".join(f"// {line}".rstrip() for line in lines).encode("ascii", "backslashreplace").decode()


def _tokens(game: Game) -> list[Token]:
    return [token for side in game.sides for token in list_tokens(game, side)]


def _most_rolls(game: Game) -> int:
    return max(len(rolls(game, side)) for side in game.sides)


def _start_needs_grace(game: Game) -> bool:
    """Whether a start could pass for a finished game. The start is not judged."""
    white, *_, last = game.teams[0], *game.teams
    if len(game.teams) > 1 and (set(white.starts) & set(last.starts)) - {None}:
        return True
    return any(
        start in ends or (start is None and bool(ends))
        for team in (game.teams if game.together else [last])
        for ends in [team.goals | team.traps]
        for start in team.starts
    )


def _legend(game: Game) -> Iterator[str]:
    for side in game.sides:
        yield f"{side.title()} is on {', '.join(map(_tuple, list_tokens(game, side)))}."
    if isinstance(game.board, Board):
        yield "a1 is (0, 0)." + " A piece that has fallen off has a negative file." * game.falls
    else:
        yield from textwrap.wrap(f"The squares, numbered from 0: {' '.join(game.board.squares)}", 110)
    yield ", ".join(f"t={number}: {side.title()} moves" for number, side in enumerate(turn_order(game))) + "."
    if game.together:
        yield "The two moves make one ply: the second is made as if the first had not been."
    if None in game.placing():
        yield f"From t={_DEALING} on, the open starts are dealt. A clash deals them all again."


def _tuple(token: Token) -> str:
    return f"({', '.join(token.variables)})"


def _variables(game: Game) -> Iterator[str]:
    placing = game.placing()
    open_starts = placing.count(None)
    yield f"t : [0..{1 + open_starts}] init {_DEALING if open_starts else 0};"
    if _most_rolls(game) > 1:
        yield f"roll : [0..{_most_rolls(game)}] init 0;"
    if _start_needs_grace(game):
        yield "begun : bool init false;"
    for token, start in zip(_tokens(game), placing, strict=True):
        for copy in _with_copy(token):
            yield from copy.declare(start or 0)


def _with_copy(token: Token) -> list[Token]:
    return [token, token.earlier] if token in left_behind(token.game) else [token]


def _deal(game: Game) -> Iterator[str]:
    """Each open piece draws from all its free squares. Avoiding those dealt before would bias the deal."""
    placing = game.placing()
    waiting = [token for token, start in zip(_tokens(game), placing, strict=True) if start is None]
    for number, token in enumerate(waiting):
        closed = {*placing, *game.team(token.side).barred}
        free = [square for square in range(game.board.size) if square not in closed]
        following, copies, branches = (_DEALING + number + 1) * (token != waiting[-1]), _with_copy(token), []
        for values in map(token.values, free):
            clash = any_of(earlier.at(values) for earlier in waiting[:number])
            then = f"({clash} ? {_DEALING} : {following})" if number else following
            branches.append(f"1/{len(free)} : {all_of(copy.put(values) for copy in copies)} & (t'={then})")
        if number == 0:
            # What an earlier deal left would only multiply the states.
            reset = [copy.put(copy.values(0)) for later in waiting[1:] for copy in _with_copy(later)]
            branches = [all_of([branch, *reset]) for branch in branches]
        yield from command(f"t={_DEALING + number}", branches)


def _hand_over(game: Game, side: Side) -> str:
    order = turn_order(game)
    updates = [f"(t'={(order.index(side) + 1) % len(order)})", *["(begun'=true)"] * _start_needs_grace(game)]
    if side == order[-1]:
        updates += [token.earlier.put(token.variables) for token in left_behind(game)]
    return all_of(updates)


def _result(game: Game) -> tuple[str, str]:
    """Whether the game is over and, if so, whether White has won."""
    alternate = len(game.sides) > 1 and not game.together
    judged = [f"t<{_DEALING}" if alternate else "t=0", *["begun"] * _start_needs_grace(game)]
    # In the order in which they are judged: an ending, and whether White wins by it.
    endings = []
    meetings = [
        one.at(other.variables) for one in list_tokens(game, "white") for other in list_tokens(game, "black")
    ]
    if meetings:
        by_mover = "t=1" if alternate else "true"
        endings.append((any_of(meetings), str(game.meeting == "white").lower() if game.meeting else by_mover))
    for side in game.sides:
        team, tokens = game.team(side), list_tokens(game, side)
        has_moved = [f"t={1 - SIDES.index(side)}"] * alternate
        for tests, winner in (
            ([f"{token.variables[0]}<0" for token in tokens if game.falls], opponent(side)),
            ([token.among(team.goals) for token in tokens if team.goals], side),
            ([token.among(team.traps) for token in tokens if team.traps], opponent(side)),
        ):
            if tests:
                endings.append((all_of([*has_moved, any_of(tests)]), str(winner == "white").lower()))
    white_wins = endings[-1][1] if endings else "false"
    for ending, is_white in reversed(endings[:-1]):
        white_wins = f"({ending} ? {is_white} : {white_wins})"
    return all_of([*judged, any_of(ending for ending, _ in endings)]), white_wins
