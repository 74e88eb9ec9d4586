"""A reader of reasons: it takes each claim from the words, and checks it on the line by the plain rules.

It shares nothing with the code that finds the reasons, and uses only `legal_moves`, `play` and the mills.
"""

import re
from itertools import accumulate

from horsemill.morris import Position

POINT = r"[a-i]\d"
MOVE = r"[a-i]\d[-x\w]*"
AFTER = rf"after (?P<way>\d+ plies|{MOVE}(?: {MOVE})*)"
CLAIMS = []


def claim(*patterns):
    def register(check):
        CLAIMS.extend((re.compile(pattern), check) for pattern in patterns)
        return check

    return register


class Case:
    """`at[n]` is the position after n `moves` of the line that the reason speaks of."""

    def __init__(self, reviewed):
        refutation = reviewed.refutation
        self.reviewed, self.position, self.move = reviewed, reviewed.position, reviewed.move
        self.best, self.after = refutation.better[0], self.position.play(self.move)
        self.moves = refutation.better if refutation.reason.missed else refutation.line
        start = self.position if refutation.reason.missed else self.after
        self.at = list(accumulate(self.moves, Position.play, initial=start))

    def name(self, point):
        return self.position.board.names[point]

    def ends_with_mill_at(self, *names):
        return len(self.moves) % 2 and self.moves[-1].captures and self.name(self.moves[-1].target) in names


def check_reason(reviewed):
    """Fails unless the words are understood and true. Gives the names of the claims that they make."""
    return _check(reviewed.refutation.reason.text, Case(reviewed))


def _check(text, case):
    for pattern, check in CLAIMS:
        if match := pattern.fullmatch(text):
            words = match.groupdict()
            assert words.pop("foe", case.after.turn).lower() == case.after.turn
            assert words.pop("best", str(case.best)) == str(case.best)
            if way := words.pop("way", None):
                words["plies"] = int(way.split()[0]) if way.endswith("plies") else len(way.split())
                assert way.endswith("plies") or way.split() == list(map(str, case.moves[: words["plies"]]))
            more = _check(rest, case) if (rest := words.pop("rest", None)) else set()
            assert check(case, **words), f"{case.position}: {case.move} {text}: {case.moves}"
            return {check.__name__, *more}
    raise AssertionError(f"no check for: {text}")


def passed(position):
    return position.replace(white_to_move=not position.white_to_move)


def gaps(position):
    """Where the side to move can close a mill."""
    return {
        position.board.names[move.target]
        for move in position.legal_moves()
        for mill in position.board.mills
        if mill >> move.target & 1 and position.play(move).other & mill == mill
    }


def is_helpless(position):
    return all(gaps(position.play(move)) for move in position.legal_moves())


def steps(position):
    return len({move.step for move in position.legal_moves()})


def stands_in_mill(stones, point, board):
    return any(mill >> point & 1 and stones & mill == mill for mill in board.mills)


FOE, MISSES = r"(?P<foe>White|Black)", rf"misses (?P<best>{MOVE}), which"
GAP = rf"(?P<gap>{POINT})"


@claim(rf"gives up the guard of {GAP}, where {FOE} closes a mill at once")
def unguards(case, gap):
    return case.name(case.move.origin) == gap and mill_at_once(case, gap)


def new_gaps(case):
    """Where the better move opens a mill."""
    return gaps(passed(case.position.play(case.best))) - gaps(case.position)


@claim(rf"ignores {FOE}'s open mill, which closes at {GAP}: (?P<remedy>.*)")
def ignores(case, gap, remedy):
    best, stays_open = case.best, gap in gaps(case.position.play(case.best))
    own = " and ".join(re.findall(POINT, remedy.partition(", at ")[2]))
    assert {
        f"{best} blocks it": case.name(best.target) == gap,
        f"{best} stops it": not stays_open,
        f"{best} takes a stone first": stays_open and best.captures,
        f"{best} answers with a threat of your own": own == " and ".join(sorted(new_gaps(case))) != "",
        f"after {best} you could afford that": stays_open,
    }[remedy.partition(", at ")[0]]
    return gap in gaps(passed(case.position)) and mill_at_once(case, gap)


@claim(rf"lets {FOE} close a mill at {GAP} at once", rf"{MISSES} closes the mill at {GAP}")
def mill_at_once(case, gap):
    return len(case.moves) == 1 and case.ends_with_mill_at(gap)


@claim(
    rf"allows (?P<count>\w+) open mills at once, at (?P<names>.*), {AFTER}: you cannot stop .*",
    rf"{MISSES} (?P<verb>makes|leads to) (?P<count>\w+) open mills at once, at (?P<names>.*)",
)
def fork(case, count, names, plies=None, verb=None):
    names, defender = set(re.findall(POINT, names)), case.at[-3]
    assert plies in (None, len(case.moves) - 2)
    assert verb != "makes" or len(case.moves) == 3
    assert len(names) == {"two": 2, "three": 3, "four": 4}[count]
    return gaps(passed(defender)) == names and is_helpless(defender) and case.ends_with_mill_at(*names)


@claim(
    rf"allows an open mill that you cannot block: {AFTER}, no stone of yours can reach {GAP}",
    rf"{MISSES} (?:makes|leads to) an open mill at {GAP} that no stone of {FOE}'s can reach",
)
def unstoppable(case, gap, plies=None):
    defender = case.at[-3]
    assert plies in (None, len(case.moves) - 2)
    assert gap not in {case.name(move.target) for move in defender.legal_moves()}
    return gap in gaps(passed(defender)) and is_helpless(defender) and case.ends_with_mill_at(gap)


@claim(
    rf"runs you out of safe moves: {AFTER}, every move allows a mill, here at {GAP}",
    rf"{MISSES} runs {FOE} out of safe moves, and wins a stone with a mill at {GAP}",
)
def zugzwang(case, gap, plies=None):
    assert plies in (None, len(case.moves) - 2)
    return not gaps(passed(case.at[-3])) and is_helpless(case.at[-3]) and case.ends_with_mill_at(gap)


@claim(
    rf"(?:lets {FOE} set up a double mill): each swing between (?P<one>..) and (?P<two>..) takes a stone",
    rf"leaves {FOE}'s double mill standing: each swing between (?P<one>..) and (?P<two>..) takes a stone",
    rf"{MISSES} (?:swings|sets up) a double mill between (?P<one>..) and (?P<two>..)",
)
def double_mill(case, one, two):
    swing, before = case.moves[-1], case.at[-2]
    from_mill = stands_in_mill(before.mover, swing.origin, before.board)
    return str(swing.step) == f"{one}-{two}" and from_mill and case.ends_with_mill_at(two)


@claim(
    rf"costs a stone in (?P<length>\d+) plies, when {FOE} closes a mill at {GAP}",
    rf"{MISSES} wins a stone in (?P<length>\d+) plies, with a mill at {GAP}",
)
def lost_stone(case, length, gap):
    taken = [sum(len(move.captures) for move in case.moves[side::2]) for side in (0, 1)]
    return int(length) == len(case.moves) and taken[0] > taken[1] and case.ends_with_mill_at(gap)


@claim(
    r"gets you blocked in (?P<length>\d+) pl(?:y|ies)",
    rf"{MISSES} blocks {FOE} in (?P<length>\d+) pl(?:y|ies)",
)
def blocked(case, length):
    end = case.at[-1]
    is_defenders = int(length) == len(case.moves) and len(case.moves) % 2
    return is_defenders and not end.legal_moves() and end.mover.bit_count() + end.mover_in_hand >= 3


@claim(
    rf"leaves you cramped: {AFTER}, you have (?P<few>\d) moves? to {FOE}'s (?P<many>\d+)",
    rf"{MISSES} cramps {FOE}: {AFTER}, they have (?P<few>\d) moves? to your (?P<many>\d+)",
)
def cramped(case, plies, few, many):
    end = case.at[plies]
    return (
        plies % 2 and (steps(end), steps(passed(end))) == (int(few), int(many)) and int(many) >= 2 * int(few)
    )


THEN = "(?P<then>, and then two come at once)?"
RUN = rf"must block (?P<count>\d+) open mills in a row, the first at {GAP}{THEN}"


@claim(
    rf"hands {FOE} the initiative: {AFTER}, you {RUN}",
    rf"{MISSES} keeps the initiative: (?:{AFTER}, )?{FOE} {RUN}",
)
def threats(case, count, gap, then, plies=1):
    blocks = range(1, len(case.moves), 2)[-int(count) :]
    assert blocks[0] == plies
    assert not then or len(gaps(passed(case.at[-1]))) > 1
    assert all(gaps(passed(case.at[ply])) == {case.name(case.moves[ply].target)} for ply in blocks)
    return len(blocks) == int(count) and case.name(case.moves[blocks[0]].target) == gap


@claim(
    r"takes the wrong stone \((?P<wrong>.*?) instead of (?P<right>.*?)\)"
    r"(?:, and (?P<rest>.*)|: (?P<role>.*))"
)
def wrong_stone(case, wrong, right, role):
    board, after = case.position.board, case.after
    taken, better = (set(map(case.name, move.captures)) for move in (case.move, case.best))
    assert (set(wrong.split(" and ")), set(right.split(" and "))) == (taken - better, better - taken)
    if room := re.fullmatch(rf"taking {right} leaves {FOE} (\d+) moves?, not (\d+)", role or ""):
        assert int(room[2]) == steps(case.position.play(case.best)) < steps(after) == int(room[3])
    elif role and role.startswith(f"taking {right} "):
        # The mill itself is no gain, since the move played closes it too.
        assert len(case.moves) > 1 or "blocks" in role or "cramps" in role
        _check(f"misses {case.best}, which {role.removeprefix(f'taking {right} ')}", case)
    elif role and "stands in the way" in role:
        assert stands_in_mill(after.other | 1 << board.numbers[role[:2]], board.numbers[role[:2]], board)
    elif role and "is part of" in role:
        mill = sum(1 << board.numbers[name] for name in role.split()[-1].split("-"))
        assert (mill in board.mills, (mill & after.mover).bit_count(), mill & after.other) == (True, 2, 0)
        assert role[:2] in set(role.split()[-1].split("-")) & better
    elif role:
        assert re.fullmatch(rf"{case.best} (wins|holds the draw), for a reason that lies deep", role)
    return case.move.step == case.best.step


FIRST = rf"play (?P<best>{MOVE}) first(?:, to open another mill at (?P<opened>.*))?"


@claim(rf"lets {FOE} fly before you are ready: {FIRST}")
def flying(case, opened):
    assert set(re.findall(POINT, opened or "")) == new_gaps(case)
    stones = [
        each.mover.bit_count() + each.mover_in_hand for each in (case.after, case.position.play(case.best))
    ]
    return case.position.rules.flying and stones[0] == 3 < stones[1]


@claim(rf"closes the mill at {GAP} too soon, for it can wait: {FIRST}")
def early_mill(case, gap, opened):
    assert set(re.findall(POINT, opened or "")) == new_gaps(case)
    better = case.reviewed.refutation.better
    mills = [case.name(move.target) for move in (case.move, better[-1]) if move.captures]
    return mills == [gap, gap] and len(better) % 2 and not case.best.captures


@claim(rf"lets {FOE} take {GAP}, a crossing of (?P<paths>\d) paths that you needed yourself")
def crossing(case, gap, paths):
    point = case.best.target
    edges = sum(point in edge for edge in case.position.board.edges)
    return case.name(point) == gap and case.moves[0].target == point and edges == int(paths)


@claim(
    r"draws at once[,:] (?P<cause>.*)",
    rf"lets {FOE} draw with (?P<reply>{MOVE})[,:] (?P<cause>.*)",
    rf"lets {FOE} draw in (?P<length>\d+) plies[,:] (?P<cause>.*)",
)
def drawn(case, cause, length=0, reply=None):
    end = case.reviewed.standing.play(case.move)
    for move in case.moves:
        end = end.play(move)
    assert [str(move) for move in case.moves] == [reply] if reply else len(case.moves) == int(length)
    causes = {"by repetition": end.repeated(), "by the move limit": end.plies_left() == 0}
    return causes.get(cause, cause == end.position.ending())


@claim(rf"is too slow: the draw rules now end the game first. (?P<best>{MOVE}) wins in time")
def too_slow(case):
    return (case.reviewed.after.value, case.reviewed.after.unlimited.value) == ("draw", "win")


@claim(
    rf"is a deep one: it (?:loses|only draws) and (?P<best>{MOVE}) (?:wins|holds the draw), "
    r"but no plain cause shows in \d+ pl(?:y|ies)"
)
def deep(case):
    return not case.reviewed.refutation.reason.is_plain
