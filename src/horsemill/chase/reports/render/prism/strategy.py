"""The moves that horsemill found for a best side, as decision trees on where the pieces are."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from horsemill.chase.deals import deals
from horsemill.chase.model.game import SIDES, Game, Side, opponent
from horsemill.chase.model.rules import OFF, Rules
from horsemill.chase.model.team import Position
from horsemill.chase.numerics.arrays import Indices
from horsemill.chase.reports.render.prism.pieces import FALLEN, Token, all_of, list_tokens
from horsemill.chase.solution import Solution
from horsemill.errors import LimitError

MAX_STRATEGY_MOVES = 300_000
_STAYS = -3

_Moves = tuple[Indices, Indices]
"""[position, piece]: the squares before the move, and after it."""


def fixed_moves(solution: Solution, game: Game) -> dict[tuple[Side, int], list[tuple[str, str]]]:
    """For each side and face: guards and updates, which cover every position that play reaches."""
    found = _pair_moves(solution) if game.is_pair else _reachable_moves(solution, game)
    tokens = [token for side in SIDES for token in list_tokens(game, side)]
    return {(side, face): list(_commands(tokens, side, *moves)) for (side, face), moves in found.items()}


def _pair_moves(solution: Solution) -> dict[tuple[Side, int], _Moves]:
    before, found = np.argwhere(~np.eye(solution.game.board.size, dtype=bool)), {}
    for piece, side in enumerate(SIDES):
        after = before.copy()
        after[:, piece] = solution.policy(side)[tuple(before.T)]
        found[side, 0] = before, after
    return found


def _reachable_moves(solution: Solution, game: Game) -> dict[tuple[Side, int], _Moves]:
    rules, seen = Rules(game), set[tuple[Position, Side]]()
    waiting: list[tuple[Position, Side]] = []
    found = defaultdict[tuple[Side, int], list[tuple[Position, Position]]](list)

    def reach(position: Position, side: Side) -> None:
        if (position, side) not in seen:
            seen.add((position, side))
            waiting.append((position, side))
        if len(seen) > MAX_STRATEGY_MOVES:
            raise LimitError(
                f"the two strategies have more than {MAX_STRATEGY_MOVES:,} moves to write, the limit"
            )

    for batch in deals(game, game.placing(), ordered=True):
        for start in batch.tolist():
            reach(tuple(start), "white")
    while waiting:
        position, side = waiting.pop()
        for face in range(len(rules.faces(side))):
            best = solution.choice(position, side, face)
            found[side, face].append((position, rules.play(position, {side: best})[0]))
            for move in (best, *(rules.moves(position, side, face) if game.team(side).slips else ())):
                after, winner = rules.play(position, {side: move})
                if not winner:
                    reach(after, opponent(side))
    return {turn: (np.array(moves)[:, 0], np.array(moves)[:, 1]) for turn, moves in found.items()}


def _commands(
    tokens: Sequence[Token], side: Side, before: Indices, after: Indices
) -> Iterator[tuple[str, str]]:
    """One for each square of the side's first piece."""
    own = [piece for piece, token in enumerate(tokens) if token.side == side]
    first, size = tokens[own[0]], tokens[0].game.board.size
    values = np.array([*map(first.values, range(size)), (FALLEN[side], 0)[: len(first.variables)]])
    assert values[OFF, 0] == FALLEN[side]
    names = [variable for token in tokens for variable in token.variables]
    for square in np.unique(before[:, own[0]]).tolist():
        rows = before[:, own[0]] == square
        columns, updates = values[before[rows]].reshape(-1, len(names)), []
        for piece in own:
            for variable, old, new in zip(
                tokens[piece].variables,
                values[before[rows, piece]].T,
                values[after[rows, piece]].T,
                strict=True,
            ):
                tree = _tree(names, columns, np.where(old == new, _STAYS, new), variable)
                updates += [f"({variable}'={tree})"] * (tree != variable)
        yield first.at(first.values(square)), all_of(updates)


def _tree(names: Sequence[str], columns: Indices, wanted: Indices, variable: str) -> str:
    """An expression with the wanted value for each row of the variables' values."""
    if wanted.min() == wanted.max():
        return variable if wanted[0] == _STAYS else str(wanted[0])
    low, high = columns.min(axis=0), columns.max(axis=0)
    widest = int((high - low).argmax())
    middle = (low[widest] + high[widest] + 1) // 2
    below = columns[:, widest] < middle
    first, second = (_tree(names, columns[rows], wanted[rows], variable) for rows in (below, ~below))
    return f"({names[widest]}<{middle} ? {first} : {second})"
