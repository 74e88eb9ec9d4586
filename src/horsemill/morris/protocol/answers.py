"""The lines that answer `go`."""

import random
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from horsemill.morris.analysis.perfect import table_move
from horsemill.morris.analysis.valuation import value_of
from horsemill.morris.engine import Engine
from horsemill.morris.engine.results import END, PROVEN
from horsemill.morris.protocol.actions import ActionGame
from horsemill.morris.protocol.settings import Limits
from horsemill.morris.rules.move import Move

if TYPE_CHECKING:
    from horsemill.morris.tables import Tablebase

_TRAP_SECONDS = 0.2


def answer(
    state: ActionGame,
    limits: Limits,
    engine: Callable[[], Engine],
    tables: "Tablebase | None",
    chance: random.Random | None,
    stop: threading.Event,
) -> list[str]:
    game = state.game
    if not state.begun and (result := game.result()).by_rules:
        ending = "mate 0 nodes 0 bestmove none" if result.winner else "cp 0 nodes 0 bestmove draw"
        return [f"info depth 0 score {ending}"]
    moves = list(dict.fromkeys(state.turns().values()))
    depth = nodes = 0
    scores = _from_tables(state, moves, tables, limits, chance) if tables else None
    if scores is None:
        if chance:
            chance.shuffle(moves)
        found = engine().search(
            game,
            seconds=limits.seconds,
            nodes=limits.nodes,
            depth=limits.depth,
            all_moves=limits.top > 0,
            moves=moves,
            stop=stop,
        )
        scores, depth, nodes = {each.move: each.score for each in found.moves}, found.depth, found.nodes
    by_action: dict[str, str] = {}
    for move, score in scores.items():
        by_action.setdefault(state.next_action(move), score_text(score, game.position.white_to_move))
    ranks = list(by_action.items())
    return [
        *(
            f"info topn rank {n} move {action} score {text}"
            for n, (action, text) in enumerate(ranks[: limits.top], 1)
        ),
        f"info depth {depth} score {ranks[0][1]} nodes {nodes} bestmove {ranks[0][0]}",
    ]


def score_text(score: int, white_to_move: bool) -> str:
    """A score for the mover, as seen from White's side. A forced end counts the winner's moves."""
    score = score if white_to_move else -score
    if abs(score) < PROVEN:
        return f"cp {score}"
    moves = (END - abs(score) + 1) // 2
    return f"mate {moves if score > 0 else -moves}"


def _from_tables(
    state: ActionGame, moves: list[Move], tables: "Tablebase", limits: Limits, chance: random.Random | None
) -> dict[Move, int] | None:
    """The score of each move, best first, if the tables know them all."""
    # The position before a FEN's pending capture is made up, so only those after each move are looked up.
    scores = {}
    for move in moves:
        after = value_of(state.game.standing().play(move), tables)
        if after.value is None:
            return None
        forced = 0 if after.plies is None else END - after.plies - 1
        scores[move] = forced if after.value == "loss" else -forced
    seconds = _TRAP_SECONDS if limits.seconds is None else min(limits.seconds / 2, _TRAP_SECONDS)
    chosen = None if state.begun else table_move(state.game, tables, seconds=seconds, chance=chance)
    return dict(sorted(scores.items(), key=lambda item: (item[0] != chosen, -item[1])))
