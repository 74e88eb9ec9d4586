"""A review written into its game, as marks, comments and variations."""

import re
from collections.abc import Sequence

from horsemill.morris.analysis.review.judgement import ReviewedMove, doubt
from horsemill.morris.analysis.review.verdict import DrawAccount
from horsemill.morris.analysis.values import likeliest
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.node import GameNode

_BAD, _VERY_BAD, _DUBIOUS = 2, 4, 6  # PGN's ?, ?? and ?!
_MOVE_MARKS = range(1, 7)
_SIGNATURE = "horsemill:"
_OWN_COMMENT = re.compile(rf"\s*{_SIGNATURE}.*", re.DOTALL)


def annotate(
    game: Game, moves: Sequence[ReviewedMove], deciding_ply: int | None, draw: DrawAccount | None
) -> Game:
    """A copy of the game that keeps its own notes. Those of an earlier review are replaced."""
    copy = game.copy()
    copy.tags.setdefault("Annotator", "horsemill")
    for node, each in zip(copy.mainline(), moves, strict=True):
        _forget_review(node, copy)
        remarks = _remarks(each, each.ply == deciding_ply)
        if draw and draw.ply == each.ply:
            remarks.append(draw.text)
        if remarks:
            node.comment = f"{node.comment} {_SIGNATURE} {' '.join(remarks)}".strip()
        if (mark := _mark(each)) and node.parent:
            if not any(nag in _MOVE_MARKS for nag in node.nags):
                node.nags.insert(0, mark)
            if all(sibling.move != each.best for sibling in node.parent.children):
                node.parent.add(each.best, f"{_SIGNATURE} {each.before}")
    return copy


def _forget_review(node: GameNode, game: Game) -> None:
    if _SIGNATURE not in node.comment or node.parent is None:
        return
    node.comment = _OWN_COMMENT.sub("", node.comment)
    for variation in node.parent.children[1:]:
        if variation.comment.startswith(_SIGNATURE) and not variation.children:
            game.remove(variation)
            node.nags[:] = [nag for nag in node.nags if nag not in (_BAD, _VERY_BAD, _DUBIOUS)]


def _mark(each: ReviewedMove) -> int | None:
    if each.is_mistake:
        return _VERY_BAD if {likeliest(each.before), likeliest(each.after)} == {"win", "loss"} else _BAD
    return _DUBIOUS if each.is_fault else None


def _remarks(each: ReviewedMove, decides: bool) -> list[str]:
    remarks = []
    if each.is_fault:
        verdict = each.judgement + doubt(each.proven)
        remarks.append(f"{verdict}, from {each.before} to {each.after}. Best was {each.best}.")
    if each.refutation:
        remarks.append(f"It {each.refutation.reason}. {each.refutation.lines}")
    if decides:
        remarks.append("This decided the game.")
    if slide := each.missed_double_mill:
        remarks.append(f"Missed the double mill {slide}.")
    return remarks
