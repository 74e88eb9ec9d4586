"""A side's turn as commands: a roll of its die, a slip, and then a move or a pass."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game, Side, opponent
from horsemill.chase.model.rules import Rules
from horsemill.chase.reports.render.prism.grid_steps import grid_steps
from horsemill.chase.reports.render.prism.pieces import Step, Token, all_of, any_of, list_tokens
from horsemill.chase.reports.render.prism.table_steps import table_steps

_MOST_COUNTED_STEPS = 32

Strategies = Mapping[tuple[Side, int], Sequence[tuple[str, str]]]
"""For a side and a face of its die: guards and updates."""


@dataclass(frozen=True)
class Roll:
    """One way that a turn can begin."""

    face: int
    is_random: bool
    chance: Fraction


def rolls(game: Game, side: Side) -> list[Roll]:
    team = game.team(side)
    shares = {True: Fraction(1)} if team.policy == "random" else {False: 1 - team.slips, True: team.slips}
    return [
        Roll(face, is_random, share * Fraction(weight, sum(team.weights)))
        for is_random, share in shares.items()
        for face, weight in enumerate(team.weights)
        if share
    ]


def turn_order(game: Game) -> tuple[Side, ...]:
    """Sides that move together go one after the other, and a best one first, so that it sees nothing."""
    return game.sides[::-1] if game.together and game.policy("black") == "best" else game.sides


def left_behind(game: Game) -> list[Token]:
    """The pieces whose old squares block the rides of the side that moves at the same time."""
    if not game.together:
        return []
    first, second = turn_order(game)
    team = game.team(second)
    kinds = (kind for face in range(len(team.weights)) for kind in team.kinds(face))
    return list_tokens(game, first) if any(reach > 1 for kind in kinds for _, reach in kind.rides) else []


def command(guard: str, branches: Sequence[str]) -> list[str]:
    lines = [f"[] {guard} ->", f"    {branches[0]}", *(f"  + {branch}" for branch in branches[1:])]
    return [*lines[:-1], lines[-1] + ";"]


def list_steps(game: Game, side: Side, face: int = 0) -> list[Step]:
    own, foes = list_tokens(game, side), list_tokens(game, opponent(side))
    if side == turn_order(game)[-1] and left_behind(game):
        foes = [foe.earlier for foe in foes]
    steps = grid_steps if isinstance(game.board, Board) else table_steps
    return [
        step
        for token, kind in zip(own, game.team(side).kinds(face), strict=True)
        for step in steps(token, kind, [friend for friend in own if friend != token], foes)
    ]


def turn(game: Game, side: Side, hand_over: str, is_mdp: bool, strategies: Strategies) -> Iterator[str]:
    """`hand_over` is the update that ends the turn."""
    to_move, ways = f"t={turn_order(game).index(side)} & !over", rolls(game, side)
    if len(ways) > 1:
        yield f"// {side.title()} rolls."
        branches = [f"{roll.chance} : (roll'={number})" for number, roll in enumerate(ways, start=1)]
        yield from command(f"{to_move} & roll=0", branches)
        hand_over += " & (roll'=0)"
    for number, roll in enumerate(ways, start=1):
        guard = to_move + f" & roll={number}" * (len(ways) > 1)
        die = game.team(side).die
        who = side.title() + (f", with {die[roll.face][0].name}," if die else "")
        if not roll.is_random and not is_mdp:
            yield f"// {who} plays the strategy that horsemill found."
            for test, update in strategies.get((side, roll.face), ()):
                yield f"[] {guard} & {test} -> {f'{update} & {hand_over}'.removeprefix('true & ')};"
            continue
        steps = list_steps(game, side, roll.face)
        can_move = any_of(step.guard for step in steps if step.is_one_leap)
        gets_stuck = _can_get_stuck(game, side, roll.face)
        if is_mdp and roll.is_random and steps:
            yield from _lottery(all_of([guard, *[can_move] * gets_stuck]), who, steps, hand_over)
        elif steps:
            how = "chooses" if is_mdp else "takes, with equal chances,"
            yield f"// {who} {how} one of the enabled commands."
            yield from (f"[] {guard} & {step.guard} -> {step.update} & {hand_over};" for step in steps)
        if gets_stuck:
            yield f"[] {guard} & !{can_move} -> {hand_over}; // a pass"


def _can_get_stuck(game: Game, side: Side, face: int) -> bool:
    """The other side never leaves a piece without a move: where it blocks a ride, it can be taken."""
    kinds, rules = game.team(side).kinds(face), Rules(game)
    return all(
        any(
            len({route[0] for route in rules.routes(side, kind, at)}) < len(kinds)
            for at in range(game.board.size)
        )
        for kind in set(kinds)
    )


def _lottery(guard: str, who: str, steps: list[Step], hand_over: str) -> list[str]:
    """A random move as one command, as in a decision process several would be a choice."""
    legal = " + ".join(f"({step.guard} ? 1 : 0)" for step in steps)
    if len(steps) <= _MOST_COUNTED_STEPS:
        branches = [f"({step.guard} ? 1/({legal}) : 0) : {step.update} & {hand_over}" for step in steps]
        return [f"// {who} takes each legal move with the same chance.", *command(guard, branches)]
    # Counting the legal moves again in every branch would take time in the square of their number.
    branches = [f"({step.guard} ? 1/{len(steps)} : 0) : {step.update} & {hand_over}" for step in steps]
    note = f"// {who} draws a move. If it is not legal, nothing changes and it is drawn again."
    return [note, *command(guard, [*branches, f"({len(steps)} - ({legal}))/{len(steps)} : true"])]
