"""A report in words and tables, for the terminal and for the page alike."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from horsemill.morris.analysis.report.advice import TOPICS
from horsemill.morris.analysis.report.entries import OPENING_PLIES
from horsemill.morris.analysis.report.totals import PHASES, Advice, Report, Slip, Turnabout
from horsemill.morris.analysis.review.judgement import ReviewedMove, doubt
from horsemill.morris.rules.rule_set import CLASSIC
from horsemill.morris.rules.wording import counted

#: The rows shown of a long list. The JSON has them all.
MOST_ROWS = 8
MOST_BOARDS = 4
ESTIMATED = "Some judgements are not proven by the tables, so these totals are estimates."
NO_REPEATS = "No position went wrong twice."
_UNPLAYED = "none: the game ended while the win was still on the board"


@dataclass(frozen=True, slots=True)
class Table:
    """`alignment` has a `<` or `>` for each column, and `bars` a size for each row, if any are drawn."""

    title: str
    heads: tuple[str, ...]
    alignment: str
    rows: Sequence[tuple[str, ...]]
    bars: Sequence[float] = ()
    note: str = ""


def title(report: Report) -> str:
    return f"{report.player or 'Both sides'}: {counted(report.games, 'game')}{doubt(report.proven)}"


def figures(report: Report) -> dict[str, str]:
    return {
        "Moves": f"{report.moves:,}",
        "Mistakes": f"{report.mistakes:,}",
        "Accuracy": percent(report.accuracy),
        "Wins let slip": f"{len(report.wins_let_slip):,}",
        "Lost games saved": f"{len(report.losses_saved):,}",
    }


def tables(report: Report) -> list[Table]:
    """Those that have a row."""
    found = [
        _scores(report),
        _phases(report),
        _reasons(report),
        _openings(report),
        _turnabouts("Wins let slip", "The last slip", report.wins_let_slip),
        _turnabouts("Lost games saved", "The opponent's last slip", report.losses_saved),
    ]
    return [table for table in found if table.rows]


def percent(share: float | None, decimals: int = 0) -> str:
    return "-" if share is None else f"{share:.{decimals}%}"


def told(move: ReviewedMove) -> str:
    """A mistake with its reason, as in `12. d6 allows…`."""
    return f"{move.numbered} {move.refutation and move.refutation.reason}{doubt(move.proven)}"


def example(slip: Slip) -> str:
    return f"Game {slip.game}: {told(slip.move)}. {slip.refutation.lines}"


def repeat_heading(slips: Sequence[Slip]) -> str:
    games = list(dict.fromkeys(str(slip.game) for slip in slips))
    shown = ", ".join(games[:MOST_ROWS]) + ", ..." * (len(games) > MOST_ROWS)
    return f"{len(slips)} times, in game{'s' * (len(games) > 1)} {shown}"


def advice_heading(advice: Advice, report: Report) -> str:
    return f"{advice.topic}: {len(advice.slips):,} of {counted(report.mistakes, 'mistake')}"


def exercise(advice: Advice, source: str = "FILE") -> str:
    """The command that practises it. `source` are the arguments that choose the games."""
    if advice.stones:
        rules = advice.slips[0].move.position.rules
        return f"horsemill morris drill {advice.stones[0]}v{advice.stones[1]}" + f" --rules {rules}" * (
            rules != CLASSIC
        )
    reason = f" --reason {advice.reason}" if advice.reason else ""
    return f"horsemill morris mistakes {source}{reason} --solve"


def _scores(report: Report) -> Table:
    rows = [
        (
            side,
            *map(str, (score.games, score.wins, score.draws, score.losses, score.unfinished)),
            percent(score.share),
        )
        for side, score in (("White", report.white), ("Black", report.black))
    ]
    return Table(
        "Score by colour", ("As", "Games", "Won", "Drawn", "Lost", "Unfinished", "Score"), "<>>>>>>", rows
    )


def _phases(report: Report) -> Table:
    counts = [(phase, report.moves_by_phase[phase], report.by_phase[phase]) for phase in PHASES]
    rates = {phase: 100 * mistakes / moves for phase, moves, mistakes in counts if moves}
    rows = [
        (phase.capitalize(), f"{moves:,}", f"{mistakes:,}", f"{rates[phase]:.1f}")
        for phase, moves, mistakes in counts
        if moves
    ]
    return Table(
        "Mistakes by phase", ("Phase", "Moves", "Mistakes", "In 100 moves"), "<>>>", rows, [*rates.values()]
    )


def _reasons(report: Report) -> Table:
    counts = Counter(slip.reason.kind for slip in report.slips).most_common()
    missed = Counter(slip.reason.kind for slip in report.slips if slip.reason.missed)
    rows = [(TOPICS[kind][0], f"{missed[kind]:,}", f"{count:,}") for kind, count in counts]
    heads = ("Reason", "Missed chances", "In all")
    return Table("Mistakes by reason", heads, "<>>", rows, [count for _, count in counts])


def _openings(report: Report) -> Table:
    rows = [
        (
            each.moves,
            str(each.score.games),
            str(each.score),
            f"{each.mistakes:,}",
            f"{each.mistakes / each.score.games:.1f}",
        )
        for each in report.openings[:MOST_ROWS]
    ]
    heads = (
        f"First {OPENING_PLIES} plies",
        "Games",
        "Results" if report.player else "For White",
        "Mistakes",
        "A game",
    )
    return Table("Mistakes by opening", heads, "<><>>", rows, note=_more(report.openings, "opening"))


def _turnabouts(name: str, cause: str, found: Sequence[Turnabout]) -> Table:
    rows = [
        (
            str(each.game),
            each.side.capitalize(),
            each.result,
            told(each.mistake) if each.mistake else _UNPLAYED,
        )
        for each in found[:MOST_ROWS]
    ]
    return Table(name, ("Game", "As", "Result", cause), "><<<", rows, note=_more(found, "game"))


def _more(items: Sequence[object], noun: str) -> str:
    return f"And {counted(len(items) - MOST_ROWS, f'more {noun}')}." if len(items) > MOST_ROWS else ""
