"""The lines that answer `go`."""

import random

from horsemill.morris.analysis.perfect import table_move
from horsemill.morris.analysis.pressing.pressure import Pressure
from horsemill.morris.analysis.valuation import move_values, value_of
from horsemill.morris.analysis.values import Evaluation, of_move, worth
from horsemill.morris.engine.results import END, LARGEST_ESTIMATE, PROVEN, SURE_WIN
from horsemill.morris.protocol.actions import ActionGame
from horsemill.morris.protocol.settings import Limits
from horsemill.morris.rules.move import Move
from horsemill.morris.tables import Tablebase

_TRAP_SECONDS = 0.2


def answer(
    state: ActionGame,
    limits: Limits,
    pressure: Pressure,
    tables: Tablebase | None,
    chance: random.Random | None,
) -> list[str]:
    """The analyst of `pressure` has the engine, and the event that stops it."""
    game = state.game
    if not state.begun and (result := game.result()).by_rules:
        ending = "mate 0 nodes 0 bestmove none" if result.winner else "cp 0 nodes 0 bestmove draw"
        return [f"info depth 0 score {ending}"]
    moves = list(dict.fromkeys(state.turns().values()))
    depth = nodes = 0
    scores = _from_tables(state, moves, tables, limits, chance, pressure) if tables else None
    if scores is None:
        if chance:
            chance.shuffle(moves)
        found = pressure.analyst.engine.search(
            game,
            seconds=limits.seconds,
            nodes=limits.nodes,
            depth=limits.depth,
            all_moves=limits.top > 0,
            moves=moves,
            stop=pressure.analyst.stop,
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
    state: ActionGame,
    moves: list[Move],
    tables: Tablebase,
    limits: Limits,
    chance: random.Random | None,
    pressure: Pressure,
) -> dict[Move, int] | None:
    """The score of each move, best first, if the tables know them all."""
    standing, chosen, stop = state.game.standing(), None, pressure.analyst.stop
    if not state.begun and tables.covers(standing.position):
        known = move_values(standing, tables)
        seconds = _TRAP_SECONDS if limits.seconds is None else min(limits.seconds / 2, _TRAP_SECONDS)
        chosen = table_move(standing, tables, seconds=seconds, chance=chance, stop=stop, pressure=pressure)
    else:
        # The position before a FEN's pending capture is made up, so only those after each move are looked up.
        afters = {move: standing.play(move) for move in moves}
        if not all(tables.covers(after.position) for after in afters.values()):
            return None
        known = [of_move(move, value_of(after, tables, stop)) for move, after in afters.items()]
    known.sort(key=lambda each: (each.move != chosen, -_score_of(each)))
    return {each.move: _score_of(each) for each in known}


def _score_of(known: Evaluation) -> int:
    """A win whose length under the draw rules is not known can be no `mate`."""
    if known.value is None:
        return round(worth(known) * SURE_WIN)
    return round(worth(known)) * (LARGEST_ESTIMATE if known.plies is None else END - known.plies)
