"""A blow in a player's words: as one that a move allows, and as one that it misses."""

from horsemill.morris.analysis.reasons.blows import Blow, Line, swings, threatened_points
from horsemill.morris.rules.move import Move
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.wording import counted, listed

_NUMBERS = {2: "two", 3: "three", 4: "four"}
_FORK_PLIES = 3  # the move that makes the threats, the answer, and the mill


def plies(number: int) -> str:
    return "1 ply" if number == 1 else f"{number} plies"


def names_of(blow: Blow, position: Position) -> list[str]:
    return [position.board.names[point] for point in blow.points]


def allowed(blow: Blow, position: Position, move: Move, line: Line, best: Move) -> str:
    """What `move` in `position`, unlike `best`, lets the opponent do in the `line` that follows it."""
    foe, names = line.positions[0].turn.capitalize(), names_of(blow, position)
    after = _after(line, blow.plies - _FORK_PLIES + 1)
    match blow.pattern:
        case "open-mill" if blow.points[0] == move.origin:
            return f"gives up the guard of {names[0]}, where {foe} closes a mill at once"
        case "open-mill" if blow.points[0] in threatened_points(position):
            return f"ignores {foe}'s open mill, which closes at {names[0]}: {_remedy(position, best, blow)}"
        case "open-mill":
            return f"lets {foe} close a mill at {names[0]} at once"
        case "two-open-mills":
            return f"allows {_open_mills(names)}, {after}: you cannot stop {_all(names)}"
        case "unstoppable-mill":
            return (
                f"allows an open mill that you cannot block: {after}, no stone of yours can reach {names[0]}"
            )
        case "double-mill" if _stood_before(blow, position):
            return f"leaves {foe}'s double mill standing: {_swinging(names)}"
        case "double-mill":
            return f"lets {foe} set up a double mill: {_swinging(names)}"
        case "zugzwang":
            return f"runs you out of safe moves: {after}, every move allows a mill, here at {names[0]}"
        case "lost-stone":
            return f"costs a stone in {plies(blow.plies)}, when {foe} closes a mill at {names[0]}"
        case "blocked":
            return f"gets you blocked in {plies(blow.plies)}"
        case "cramped":
            own, other = blow.counts
            when = _after(line, blow.plies)
            return f"leaves you cramped: {when}, you have {counted(own, 'move')} to {foe}'s {other}"
        case "threats":
            when = _after(line, blow.counts[1])
            return f"hands {foe} the initiative: {when}, you must block {_run(blow, names)}"


def achieved(blow: Blow, line: Line) -> str:
    """What the first move of the better `line` does to the opponent."""
    foe, names = line.positions[1].turn.capitalize(), names_of(blow, line.positions[0])
    makes = "makes" if blow.plies == _FORK_PLIES else "leads to"
    match blow.pattern:
        case "open-mill":
            return f"closes the mill at {names[0]}"
        case "two-open-mills":
            return f"{makes} {_open_mills(names)}"
        case "unstoppable-mill":
            return f"{makes} an open mill at {names[0]} that no stone of {foe}'s can reach"
        case "double-mill":
            return (
                f"{'swings' if blow.plies == 1 else 'sets up'} a double mill between {listed(names, 'and')}"
            )
        case "zugzwang":
            return f"runs {foe} out of safe moves, and wins a stone with a mill at {names[0]}"
        case "lost-stone":
            return f"wins a stone in {plies(blow.plies)}, with a mill at {names[0]}"
        case "blocked":
            return f"blocks {foe} in {plies(blow.plies)}"
        case "cramped":
            other, own = blow.counts
            return (
                f"cramps {foe}: {_after(line, blow.plies)}, they have {counted(other, 'move')} to your {own}"
            )
        case "threats":
            when = f"{_after(line, blow.counts[1])}, " * (blow.counts[1] > 1)
            return f"keeps the initiative: {when}{foe} must block {_run(blow, names)}"


def preparing(position: Position, best: Move) -> str:
    """The advice to play `best` before a mill, with the further mill that it opens."""
    gaps = _new_gaps(position, best)
    return f"play {best} first" + f", to open another mill at {listed(gaps, 'and')}" * bool(gaps)


def _remedy(position: Position, best: Move, blow: Blow) -> str:
    """How `best` meets an open mill. It need not block it."""
    gap = blow.points[0]
    if best.target == gap:
        return f"{best} blocks it"
    if all(step.target != gap for step in position.play(best).threats()):
        return f"{best} stops it"
    if best.captures:
        return f"{best} takes a stone first"
    if gaps := _new_gaps(position, best):
        return f"{best} answers with a threat of your own, at {listed(gaps, 'and')}"
    return f"after {best} you could afford that"


def _new_gaps(position: Position, move: Move) -> list[str]:
    old = {step.target for step in position.threats()}
    new = set(threatened_points(position.play(move))) - old
    return sorted(position.board.names[point] for point in new)


def _after(line: Line, length: int) -> str:
    """A short way there is spelled out."""
    if length > _FORK_PLIES:
        return f"after {plies(length)}"
    return "after " + " ".join(map(str, line.moves[:length]))


def _open_mills(names: list[str]) -> str:
    return f"{_NUMBERS.get(len(names), len(names))} open mills at once, at {listed(sorted(names), 'and')}"


def _swinging(names: list[str]) -> str:
    return f"each swing between {listed(names, 'and')} takes a stone"


def _all(names: list[str]) -> str:
    return "both" if len(names) == 2 else "them all"


def _run(blow: Blow, names: list[str]) -> str:
    run = f"{blow.counts[0]} open mills in a row, the first at {names[0]}"
    return f"{run}, and then two come at once" if blow.plies % 2 else run


def _stood_before(blow: Blow, position: Position) -> bool:
    foe = position.replace(white_to_move=not position.white_to_move)
    return any({swing.origin, swing.target} == set(blow.points) for swing in swings(foe))
