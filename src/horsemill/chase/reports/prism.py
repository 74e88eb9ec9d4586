"""A game as a model in the PRISM language, so that a model checker can check our answers."""

from dataclasses import dataclass
from math import lcm
from typing import TYPE_CHECKING, Literal

from horsemill.chase.model.board import Board, Square
from horsemill.chase.model.game import SIDES, Game, Side, opponent
from horsemill.chase.reports.fields import Report
from horsemill.chase.reports.prism_moves import Step, list_steps
from horsemill.chase.reports.wording import headline, start_names
from horsemill.errors import LimitError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from horsemill.chase.solution import Solution

MAX_STRATEGY_SQUARES = 1024
MAX_BLOCKING_TESTS = 1_000_000
_MOST_COUNTED_STEPS = 32
_TURN = {"white": 0, "black": 1}
_DRAW_WHITE, _DRAW_BLACK = 2, 3
_CHAIN_PROPERTIES = (
    '"white": P=? [F "white_wins"];',
    '"black": P=? [F "black_wins"];',
    '"never": P=? [G !"over"];',
    '"expected_plies": R=? [F "over"];',
)
_FRAME = """\
// {title}.
// Properties:
{properties}

{kind}

// White is on (wx, wy) and Black on (bx, by); a1 is (0, 0).
// t is 0 when White is to move, and 1 when Black is.{start_note}
formula over = {over};

module chase
{body}

  [] over -> true;
endmodule

label "over" = over;
label "white_wins" = over & t=1;
label "black_wins" = over & t=0;

rewards "plies"
  {playing} : 1;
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
    if not game.white_policy == game.black_policy == "best":
        return False
    if game.board.size > MAX_STRATEGY_SQUARES:
        raise LimitError(
            f"two strategies on {game.board.size:,} squares are {2 * game.board.size**2:,} moves to write; "
            f"the limit is {MAX_STRATEGY_SQUARES:,} squares"
        )
    return True


def export(subject: "Game | Solution", white: Square | None = None, black: Square | None = None) -> Export:
    """A Markov chain, or for one best side a decision process. Two best sides play our strategies."""
    game = subject if isinstance(subject, Game) else subject.game
    white, black = start_names(game, white, black)
    starts = game.starts(white, black)
    best = [side for side in SIDES if game.policy(side) == "best"]
    kind: Literal["dtmc", "mdp"] = "mdp" if len(best) == 1 else "dtmc"
    if needs_strategies(game):
        from horsemill.chase.solving import solve

        solution = solve(subject) if isinstance(subject, Game) else subject
        turns = [_fixed_strategy(game.board, side, solution.policy(side)) for side in SIDES]
    else:
        _check_blocking(game)
        turns = [_turn(game, side, kind) for side in SIDES]
    properties = (f'"{best[0]}": Pmax=? [F "{best[0]}_wins"];',) if kind == "mdp" else _CHAIN_PROPERTIES
    is_open = None in starts
    sections = [_variables(game.board, *starts), _draws(game.board, *starts), *turns]
    model = _FRAME.format(
        title=headline(game, white, black),
        properties="\n".join(f"//   {line}" for line in properties),
        kind=kind,
        start_note=" At 2 and 3, a start is being drawn." * is_open,
        over="t<2 & " * is_open + "wx=bx & wy=by",
        body="\n\n".join("\n".join(f"  {line}" for line in section) for section in sections if section),
        playing="t<2 & " * is_open + "!over",
    )
    return Export(kind, model, "".join(f"{line}\n" for line in properties))


def _check_blocking(game: Game) -> None:
    """A guard has a test for each hole at each square of its ride, which a long ride multiplies."""
    board = game.board
    longest = (lcm if board.torus else max)(board.files, board.ranks)
    reaches = [min(reach, longest) for side in SIDES for _, reach in game.piece(side).rides]
    tests = (len(board.holes) + board.torus) * sum(reach * (reach + 1) // 2 for reach in reaches)
    if tests > MAX_BLOCKING_TESTS:
        raise LimitError(
            f"the model needs up to {tests:,} tests for blocked rides; the limit is {MAX_BLOCKING_TESTS:,}"
        )


def _variables(board: Board, white: int | None, black: int | None) -> list[str]:
    first = _DRAW_WHITE if white is None else _DRAW_BLACK if black is None else 0
    lines = [f"t : [0..{_DRAW_BLACK if first else 1}] init {first};"]
    for letter, start in (("w", white), ("b", black)):
        for axis, at, size in zip(
            "xy", board.coordinates[start or 0], (board.files, board.ranks), strict=True
        ):
            # A range of one value is not allowed.
            lines.append(f"{letter}{axis} : [0..{max(size - 1, 1)}] init {at};")
    return lines


def _draws(board: Board, white: int | None, black: int | None) -> list[str]:
    """The commands that draw open starts, every pair of distinct squares being equally likely."""

    def draw(turn: int, letter: str, then: int, chances: dict[int, str]) -> list[str]:
        branches = [
            "{} : ({letter}x'={}) & ({letter}y'={}) & (t'={})".format(
                chance, *board.coordinates[square], then, letter=letter
            )
            for square, chance in chances.items()
        ]
        return _command(f"t={turn}", branches)

    fixed = black if white is None else white
    free = [square for square in range(board.size) if square != fixed]
    even = dict.fromkeys(free, f"1/{len(free)}")
    if fixed is None:
        apart = {
            square: f"(wx={file} & wy={rank} ? 0 : 1/{board.size - 1})"
            for square, (file, rank) in enumerate(board.coordinates)
        }
        return draw(_DRAW_WHITE, "w", _DRAW_BLACK, even) + draw(_DRAW_BLACK, "b", 0, apart)
    if white is None:
        return draw(_DRAW_WHITE, "w", 0, even)
    return draw(_DRAW_BLACK, "b", 0, even) if black is None else []


def _command(guard: str, branches: list[str]) -> list[str]:
    lines = [f"[] {guard} ->", f"    {branches[0]}", *(f"  + {branch}" for branch in branches[1:])]
    return [*lines[:-1], lines[-1] + ";"]


def _turn(game: Game, side: Side, kind: str) -> list[str]:
    steps = list_steps(game, side)
    to_move, hand_over = f"t={_TURN[side]} & !over", f"(t'={_TURN[opponent(side)]})"
    # The other piece never leaves a piece without a move: where it blocks a ride, it can be taken.
    can_move = " | ".join(step.guard for step in steps if step.is_one_leap) or "false"
    gets_stuck = any(not any(game.routes(side, square)) for square in range(game.board.size))
    if kind == "mdp" and game.policy(side) == "random" and steps:
        lines = _lottery(f"{to_move} & ({can_move})" if gets_stuck else to_move, steps, hand_over)
    else:
        how = "chooses" if kind == "mdp" else "takes, with equal chances,"
        lines = [f"// {side.title()} {how} one of the enabled commands."]
        lines += [f"[] {to_move} & {step.guard} -> {step.update} & {hand_over};" for step in steps]
    return lines + [f"[] {to_move} & !({can_move}) -> {hand_over}; // a pass"] * gets_stuck


def _lottery(guard: str, steps: list[Step], hand_over: str) -> list[str]:
    """A random move as one command, as in a decision process several would be a choice."""
    legal = " + ".join(f"({step.guard} ? 1 : 0)" for step in steps)
    if len(steps) <= _MOST_COUNTED_STEPS:
        branches = [f"({step.guard} ? 1/({legal}) : 0) : {step.update} & {hand_over}" for step in steps]
        return ["// Each legal move has the same chance.", *_command(guard, branches)]
    # Counting the legal moves again in every branch would take time in the square of their number.
    branches = [f"({step.guard} ? 1/{len(steps)} : 0) : {step.update} & {hand_over}" for step in steps]
    note = "// One offset is drawn. If it is no legal move, nothing changes and it is drawn again."
    return [note, *_command(guard, [*branches, f"({len(steps)} - ({legal}))/{len(steps)} : true"])]


def _fixed_strategy(board: Board, side: Side, policy: "NDArray[np.integer]") -> list[str]:
    """For each square of the mover, its destination as a decision tree on the other's square."""
    import numpy as np

    own, other = side[0], opponent(side)[0]
    files, ranks = np.array(board.coordinates).T
    lines = [f"// {side.title()} plays the strategy that horsemill found."]
    for square, targets in enumerate(policy if side == "white" else policy.T):
        updates = []
        for axis, places in (("x", files), ("y", ranks)):
            grid = np.full((board.files, board.ranks), -1)
            grid[files, ranks] = places[targets]
            grid[files[square], ranks[square]] = -1
            updates.append(f"({own}{axis}'={_tree(grid, other, 0, 0)})")
        guard = f"t={_TURN[side]} & !over & {own}x={files[square]} & {own}y={ranks[square]}"
        lines.append(f"[] {guard} -> {' & '.join(updates)} & (t'={_TURN[opponent(side)]});")
    return lines


def _tree(grid: "NDArray[np.integer]", other: str, file: int, rank: int) -> str:
    """An expression for a part of a grid, whose corner is at a file and rank. Where it is -1, any will do."""
    values = grid[grid >= 0]
    if not values.size or values.min() == values.max():
        return str(values[0]) if values.size else ""
    if grid.shape[0] >= grid.shape[1]:
        half = grid.shape[0] // 2
        test = f"{other}x<{file + half}"
        low, high = _tree(grid[:half], other, file, rank), _tree(grid[half:], other, file + half, rank)
    else:
        half = grid.shape[1] // 2
        test = f"{other}y<{rank + half}"
        low, high = _tree(grid[:, :half], other, file, rank), _tree(grid[:, half:], other, file, rank + half)
    return f"({test} ? {low} : {high})" if low and high else low or high
