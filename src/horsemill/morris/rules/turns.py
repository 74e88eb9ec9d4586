"""Which turns the rules allow, on sets of stones: the moves that there are, and why another is not one."""

from horsemill.morris.rules.move import Move
from horsemill.morris.rules.rule_set import Rules
from horsemill.morris.rules.steps import FLIGHT, PLACEMENT, SLIDE, Steps
from horsemill.morris.rules.stones import FEWEST_STONES, mask_of
from horsemill.morris.rules.wording import counted, listed


def kinds_of_step(own: int, in_hand: int, rules: Rules) -> int:
    """The kinds of step that a side may make: none if it has lost too many stones."""
    stones = own.bit_count() + in_hand
    if stones < FEWEST_STONES:
        return 0
    if in_hand and not rules.slide_early:
        return PLACEMENT
    moving = SLIDE | FLIGHT if stones == FEWEST_STONES and rules.flying else SLIDE
    return moving | PLACEMENT if in_hand else moving


def flies(own: int, in_hand: int, rules: Rules) -> bool:
    return bool(kinds_of_step(own, in_hand, rules) & FLIGHT)


def captures_due(mills: int, other: int, rules: Rules) -> int:
    if mills > 1 and rules.double_capture:
        return min(2, other.bit_count())
    return 1 if mills and other else 0


def with_captures(steps: Steps, step: Move, mills: int, other: int, rules: Rules) -> list[Move]:
    """The whole turns of a step that closes this many mills."""
    origin, target = step.origin, step.target
    due = captures_due(mills, other, rules)
    if due == 0:
        return [steps.move(origin, target)]
    firsts = steps.points(rules.takeable(other))
    if due == 1:
        taking = steps.taking_one(origin, target)
        return [taking[first] for first in firsts]
    pairs: dict[int, tuple[int, int]] = {}
    for first in firsts:
        for second in steps.points(rules.takeable(other ^ 1 << first)):
            pairs.setdefault(mask_of((first, second)), (first, second))
    return [steps.move(origin, target, pair) for pair in pairs.values()]


def whole_turns(steps: Steps, candidates: list[Move], own: int, other: int, rules: Rules) -> list[Move]:
    """The legal steps given, each with every choice of its captures."""
    gaps = steps.board.completing(own) & ~(own | other)
    if not gaps:
        return candidates
    moves: list[Move] = []
    victims: tuple[int, ...] = ()
    for step in candidates:
        if not gaps >> step.target & 1:
            moves.append(step)
            continue
        _, _, _, partners, closed = steps.footprints[step.key]
        mills = closed[own & partners]
        if mills == 1 and other:
            victims = victims or steps.points(rules.takeable(other))
            moves += map(steps.taking_one(step.origin, step.target).__getitem__, victims)
        else:
            moves += with_captures(steps, step, mills, other, rules) if mills else (step,)
    return moves


def swings(steps: Steps, own: int, other: int, step: Move) -> bool:
    """Whether the step would take one of these stones from a standing mill and close another."""
    return (
        step.origin is not None
        and bool(steps.board.in_mills(own) >> step.origin & 1)
        and not (own | other) >> step.target & 1
        and steps.mills_closed(own, step) > 0
    )


def step_fault(own: int, other: int, in_hand: int, rules: Rules, move: Move) -> str | None:
    """The rule that the placement, slide or flight breaks, if any."""
    origin, target, names = move.origin, move.target, rules.board.names
    if origin is None:
        if not in_hand:
            return "no stone is left in hand, so one on the board must move"
    elif in_hand and not rules.slide_early:
        return f"no stone moves until all are placed ({in_hand} still in hand)"
    elif not own >> origin & 1:
        return f"{names[origin]} " + ("holds the other side's stone" if other >> origin & 1 else "is empty")
    elif not rules.board.neighbours[origin] >> target & 1 and not flies(own, in_hand, rules):
        why = "only a side with three stones flies" if rules.flying else f"no stone flies under {rules} rules"
        return f"{names[target]} is not next to {names[origin]}, and {why}"
    if (own | other) >> target & 1:
        return f"{names[target]} is occupied"
    return None


def capture_fault(own: int, other: int, mills: int, rules: Rules, move: Move) -> str | None:
    """The rule that the captures break, in the order given, after a step that closes this many mills."""
    due, board = captures_due(mills, other, rules), rules.board
    if len(move.captures) != due:
        return _miscount(mills, due, other, rules, move)
    for point in move.captures:
        name = board.names[point]
        if not other >> point & 1:
            mine = (own ^ move.touched) >> point & 1
            return f"{name} " + ("holds the mover's own stone" if mine else "has no stone to take")
        if not rules.takeable(other) >> point & 1:
            free = listed(board.names_of(rules.takeable(other)))
            return f"{name} is in a mill, and a stone outside the mills must go first ({free})"
        other ^= 1 << point
    return None


def _miscount(mills: int, due: int, other: int, rules: Rules, move: Move) -> str:
    if not mills:
        return "it closes no mill, so it takes no stone"
    if not other:
        return "the other side has no stone on the board to take"
    closes = "it closes " + ("a mill", "two mills", "three mills", "four mills")[mills - 1]
    under = f" under {rules} rules" if mills > 1 and other.bit_count() > 1 else ""
    if len(move.captures) > due:
        return f"{closes} and takes only one stone{under}"
    choices = rules.board.names_of(rules.takeable(other & ~move.taken))
    then = "next " if move.captures else "first " if due > 1 else ""
    return f"{closes} and must take {counted(due, 'stone')}{under} ({then}{listed(choices)})"


def in_legal_order(other: int, rules: Rules, move: Move) -> Move:
    """The move with its two captures swapped, if only the second may be taken first."""
    first, second = move.captures
    for one, then in ((first, second), (second, first)):
        if rules.takeable(other) >> one & 1 and rules.takeable(other ^ 1 << one) >> then & 1:
            return move if one == first else Move(move.origin, move.target, (one, then), move.board)
    return move
