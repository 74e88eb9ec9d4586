"""Which rule sets have tables, which subspaces those are, and which subspace a file's name stands for."""

import re
from collections.abc import Iterator
from itertools import product
from urllib.parse import unquote

from horsemill.errors import InputError
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.rules.stones import FEWEST_STONES
from horsemill.morris.rules.wording import listed
from horsemill.morris.tables.format.subspace import FLYING, RING_BOARDS, Subspace, slide_closes_two

MOST_DENSE_POINTS = 16


def _obstacle(rules: Rules) -> str | None:
    if len(rules.board.names) <= MOST_DENSE_POINTS:
        return None
    if rules.board not in RING_BOARDS:
        return f"a board of your own may have at most {MOST_DENSE_POINTS} points"
    if not rules.swing_back:
        return "swing-back=no gives a position a memory, which the tables of 24 points lack"
    if rules.double_capture and slide_closes_two(rules.board):
        return "with diagonals and double-capture=yes a slide can take two stones"
    return None


def why_unsolvable(rules: Rules) -> str | None:
    """A sentence that says so, if there are no tables for these rules."""
    obstacle = _obstacle(rules)
    solvable = listed([each.name for each in RULE_SETS if not _obstacle(each)], "and")
    return obstacle and (
        f"{rules} rules cannot be solved: {obstacle}. "
        f"There are tables for {solvable}, and for the other house rules on their boards"
    )


def all_subspaces(rules: Rules, stones: int | None = None, quiet_plies: int | None = None) -> list[Subspace]:
    """The whole game, or its endings with at most so many stones a side. Each follows all that it leads to.

    Endings have empty hands, unless a side may slide with stones in hand.
    """
    found = list(_sliding(rules, stones or rules.stones))
    if stones is None and not rules.slide_early:
        found += _placing(rules)
    limited = (subspace._replace(quiet_plies=quiet_plies) for subspace in found)
    return [subspace for subspace in limited if subspace.has_file]


def _sliding(rules: Rules, stones: int) -> Iterator[Subspace]:
    """In pairs that slide into each other, the one that is stored on every board first."""
    for more in range(FEWEST_STONES, stones + 1):
        for fewer in range(FEWEST_STONES, more + 1):
            hands = product(range(fewer + 1), range(more + 1)) if rules.slide_early else [(0, 0)]
            for mover_hand, other_hand in hands:
                subspace = Subspace(fewer - mover_hand, more - other_hand, mover_hand, other_hand, rules)
                if fewer < more or subspace.mover <= subspace.other:
                    yield from dict.fromkeys([subspace, subspace.opposite])


def _placing(rules: Rules) -> Iterator[Subspace]:
    """Each directly after the one that its placements without a capture lead to."""
    totals = range(FEWEST_STONES, rules.stones + 1)
    for white, black in product(totals, totals):
        for ply in reversed(range(2 * rules.stones)):
            white_hand, black_hand = rules.stones - (ply + 1) // 2, rules.stones - ply // 2
            sides = [(white - white_hand, white_hand), (black - black_hand, black_hand)]
            (mover, mover_hand), (other, other_hand) = sides[::-1] if ply % 2 else sides
            if mover >= 0 and other >= 0:
                yield Subspace(mover, other, mover_hand, other_hand, rules)


def subspace_named(file_name: str, quiet_plies: int | None) -> Subspace | None:
    """The subspace with this `file_name`, if it is a table's."""
    parts = re.fullmatch(r"([^/]+)/(\d\d?)-(\d\d?)-(\d\d?)-(\d\d?)\.hmt", file_name, re.ASCII)
    if not parts:
        return None
    mover, other, mover_hand, other_hand = map(int, parts.groups()[1:])
    try:
        rules = CLASSIC if parts[1] == FLYING else Rules.named(unquote(parts[1]))
        if max(mover, other) > rules.stones:
            rules = Rules(rules.name, stones=max(mover, other))
    except InputError:
        return None
    subspace = Subspace(mover, other, mover_hand, other_hand, rules, quiet_plies)
    fits = all(FEWEST_STONES <= total <= rules.stones for total in subspace.totals)
    return subspace if fits and subspace.has_file and subspace.file_name == file_name else None
