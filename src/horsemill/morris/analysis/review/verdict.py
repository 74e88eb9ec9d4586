"""How a game came to its result: the deciding move, and the part that a draw rule played."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from horsemill.morris.analysis.review.judgement import INACCURACY, ReviewedMove, doubt
from horsemill.morris.analysis.values import WINNING, likeliest
from horsemill.morris.rules.game import BLACK_WINS, DRAW, UNFINISHED, WHITE_WINS

_WHITE_POINTS = {WHITE_WINS: 1, DRAW: 0, BLACK_WINS: -1}


@dataclass(frozen=True, slots=True)
class DrawAccount:
    """A `rule` drew the game at the `ply`th move. `allowed_ply` threw the last win away, if there was one."""

    ply: int
    rule: Literal["repetition", "count"]
    allowed_ply: int | None
    text: str


def draw_account(moves: Sequence[ReviewedMove]) -> DrawAccount | None:
    """The first draw by rule. The players may have gone on past it."""
    for last in moves:
        end = last.standing.play(last.move)
        if reason := end.draw():
            break
    else:
        return None
    rule: Literal["repetition", "count"] = "repetition" if end.repeated() else "count"
    text = f"Drawn by {'repetition' if end.repeated() else 'the move limit'} at {last.numbered}: {reason}."
    played = moves[: last.ply]
    slip = next((each for each in reversed(played) if each.is_mistake), None)
    if slip and likeliest(slip.before) == "win" and likeliest(slip.after) == "draw":
        text += f" {slip.side.capitalize()} let it happen with {slip.numbered}{doubt(slip.proven)}"
        return DrawAccount(last.ply, rule, slip.ply, f"{text}: {slip.best} was a {_win(slip)}.")
    if all(each.proven for each in played):
        text += " No win was thrown away."
    return DrawAccount(last.ply, rule, None, text)


def _win(slip: ReviewedMove) -> str:
    return str(slip.before) if slip.before.value else "likely win"


def deciding_ply(moves: Sequence[ReviewedMove], result: str) -> int | None:
    if not moves or result == UNFINISHED:
        return None
    final = _leader(moves[-1].white_advantage)
    if _WHITE_POINTS[result] != final:
        return None
    mistakes = [each for each in moves if each.is_mistake]
    if mistakes and _leader(mistakes[-1].white_advantage) == final:
        return mistakes[-1].ply
    # Estimates can slide from drawn to lost with no single fall large enough for a mistake.
    since = mistakes[-1].ply if mistakes else 0
    loser = {1: "black", -1: "white"}.get(final)
    slips = [each for each in moves[since:] if each.side == loser and each.fall >= INACCURACY]
    return max(slips, key=lambda each: each.fall).ply if slips else None


def _leader(white_advantage: float) -> int:
    return (white_advantage >= WINNING) - (white_advantage <= -WINNING)


def verdict(moves: Sequence[ReviewedMove], result: str, decider: int | None) -> str:
    if not moves:
        return "It has no moves."
    if decider is None:
        last = moves[-1]
        stood = f"At the end, {last.side.capitalize()} stood at: {last.after}."
        if result == UNFINISHED:
            return f"The game is unfinished. {stood}"
        return f"No move decided the result{doubt(all(each.proven for each in moves))}. {stood}"
    each = moves[decider - 1]
    # A proven mistake is surely the deciding one only if no later move changed the value.
    is_sure = all(later.before.value and later.after.value for later in moves[decider - 1 :])
    return (
        f"Deciding move{doubt(is_sure)}: {each.numbered} by {each.side.capitalize()}, "
        f"from {each.before} to {each.after}. Best was {each.best}."
    )
