"""The odds, the sheet and a simulation, as the terminal shows them."""

import textwrap
from itertools import groupby

from horsemill.chase.odds import Number
from horsemill.chase.reports.design_sheet import SheetValues
from horsemill.chase.reports.fields import fraction_text
from horsemill.chase.reports.length import Length
from horsemill.chase.reports.odds_report import Advice, OddsReport
from horsemill.chase.reports.playout import Ply
from horsemill.chase.reports.render.digits import percent, supported, upper_bound
from horsemill.chase.reports.render.sections import (
    BEST_UNDER_CAP,
    Section,
    capped_chances,
    capped_title,
    sheet_sections,
)
from horsemill.chase.reports.render.wording import counted, headline, spell_move, spell_start, table
from horsemill.chase.reports.simulation import Simulation

_WIDTH = 100
_PLOT_ROWS, _PLOT_WIDTH = 12, 44
_MOST_MOVES_SHOWN = 200  # numbered moves, of a turn for each side


def odds_text(report: OddsReport) -> str:
    odds = report.odds
    chances = {"White wins": odds.white, "Black wins": odds.black, "Never ends": odds.never}
    rows = [(name, chance, odds.error_bound) for name, chance in chances.items()]
    parts = [
        headline(report.started),
        _numbers([*rows, ("Expected plies", odds.expected_plies, odds.plies_error_bound)]),
        "\n".join([report.summary + _trust(odds.error_bound), *map(advice_text, report.best_moves)]),
    ]
    if capped := report.capped:
        numbers = _numbers([(name, chance, capped.error_bound) for name, chance in capped_chances(capped)])
        parts.append(f"{capped_title(capped)}\n{numbers}")
        parts += [BEST_UNDER_CAP] * any(team.policy == "best" for team in report.game.teams)
    return "\n\n".join(parts)


def advice_text(advice: Advice) -> str:
    def spell(move: Ply) -> str:
        return "a pass" if move.target == move.origin else spell_move(move)

    conditions = [spell(advice.after)] if advice.after else []
    conditions += [f"a roll of {advice.move.roll}"] if advice.move.roll else []
    best = f"{advice.move.side.title()}'s best move is {spell(advice.move)}."
    return f"After {' and '.join(conditions)}, {best}" if conditions else best


def _trust(bound: float) -> str:
    return f" The chances are proven to within {upper_bound(bound)}." if bound else ""


def _numbers(values: list[tuple[str, Number, float]]) -> str:
    """The digits that each bound supports, and from an exact solve the fraction."""
    rows = []
    for name, value, bound in values:
        fraction = "" if isinstance(value, float) else f"exactly {fraction_text(value)}"
        rows.append((name, supported(value, bound), fraction))
    return table(rows, left=3)


def sheet_text(sheet: SheetValues) -> str:
    return "\n\n".join([headline(sheet.started), *map(_section, sheet_sections(sheet))]) + "\n"


def _section(section: Section) -> str:
    if section.is_prose:
        indent = 2 + max(len(title) for title, _ in section.rows)
        body = "\n".join(
            textwrap.fill(text, _WIDTH, initial_indent=title.ljust(indent), subsequent_indent=" " * indent)
            for title, text in section.rows
        )
    else:
        body = table([section.header, *section.rows] if section.header else section.rows)
    blocks = [body, _plot(section.length) if section.length else "", section.listing, section.note]
    return section.title + "\n" + textwrap.indent("\n\n".join(filter(None, blocks)), "  ")


def _plot(length: Length) -> str:
    """A bar for each range of plies, with a W for White's wins and a B for Black's."""
    step = -(-len(length.bins) // _PLOT_ROWS)
    # A bar of three or five plies would favour White and Black in turn.
    step += step > 1 and step * length.bins[0].last % 2
    groups = [length.bins[start : start + step] for start in range(0, len(length.bins), step)]
    sums = [(sum(part.white for part in group), sum(part.black for part in group)) for group in groups]
    scale = _PLOT_WIDTH / max(map(sum, sums))
    rows = [("Plies", "Games", "")]
    for group, (white, black) in zip(groups, sums, strict=True):
        first, last = group[0].first, group[-1].last
        share = f"{'~' * group[-1].estimated}{white + black:.1%}"
        bar = "W" * round(scale * white) + "B" * round(scale * black)
        rows.append(
            (f"{first:.7g}-{last:.7g}" if last > first else str(first), share, bar.ljust(_PLOT_WIDTH + 1))
        )
    return table(rows, left=0)


def simulation_text(result: Simulation) -> str:
    games, limit = counted(result.games, "game", "games"), counted(result.cap, "ply", "plies")
    head = f"{headline(result.started)}\n{games} from seed {result.seed}, each of at most {limit}"
    return f"{head}\n\n{_comparison(result)}\n\n{_story(result)}"


def _comparison(result: Simulation) -> str:
    rows = [("", "Simulated", f"{result.confidence:.0%} interval", "Computed")]
    for name, share in (
        ("White wins", result.white),
        ("Black wins", result.black),
        ("Undecided", result.undecided),
    ):
        computed = percent(share.computed or 0.0, result.error_bound)
        rows.append((name, f"{share.simulated:.2%}", f"{share.low:.2%} to {share.high:.2%}", computed))
    if plies := result.plies:
        mean = (
            "-"
            if plies.computed is None
            else supported(plies.computed, plies.computed * result.error_bound, 2)
        )
        rows.append(
            ("Plies, if decided", f"{plies.simulated:.2f}", f"{plies.low:.2f} to {plies.high:.2f}", mean)
        )
    return table(rows)


def _story(result: Simulation) -> str:
    sample, sides = result.sample, len(result.game.sides)
    plies = [
        spell_move(ply, "x" if sample.meeting and ply is sample.moves[-1] else "-")
        + (f"[{ply.roll}]" if ply.roll else "")
        for ply in sample.moves
    ]
    moves = [
        " ".join([f"{number + 1}.", *(ply for _, ply in turns)])
        for number, turns in groupby(enumerate(plies), lambda turn: turn[0] // sides)
    ]
    if len(moves) > _MOST_MOVES_SHOWN and result.games > 1:
        moves[20:-10] = ["(--games 1 shows every move)"]
    lines = moves[:1]
    for move in moves[1:]:
        if len(lines[-1]) + 2 + len(move) <= 78:
            lines[-1] += f"  {move}"
        else:
            lines.append(move)
    length = counted(sample.moves[-1].number, "ply", "plies")
    end = f"{sample.winner.title()} wins after {length}." if sample.winner else f"Called off after {length}."
    starts = " and ".join(map(spell_start, (sample.white_start, sample.black_start)[:sides]))
    return "\n".join([f"The first game, from {starts}:", *lines, end])
