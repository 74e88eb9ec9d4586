"""Chase reports as the page's scripts see them (static/chase/types.js): only proven digits become text."""

from dataclasses import asdict

from horsemill.chase.documents import Sheet
from horsemill.chase.odds import Number, Odds
from horsemill.chase.reports.fairness import fair_starts
from horsemill.chase.reports.fields import odds_fields
from horsemill.chase.reports.odds_report import report_odds
from horsemill.chase.reports.render.digits import percent, supported, upper_bound
from horsemill.chase.reports.render.sections import sheet_sections
from horsemill.chase.solution import Solution

_FAIREST_SHOWN = 5


def report(solution: Solution, white: str | None, black: str | None, heat: str) -> dict[str, object]:
    """The odds of one start, those of every start of the side `heat`, and the fairest starts."""
    found = report_odds(solution, white, black)
    others = () if heat == "off" else solution.game.board.squares
    starts: dict[str, tuple[str | None, str | None]]
    if heat == "white":
        starts = {square: (square, found.black_start) for square in others if square != found.black_start}
    else:
        starts = {square: (found.white_start, square) for square in others if square != found.white_start}
    return {
        "odds": _odds(found.odds),
        "verdict": found.odds.verdict,
        "error_bound": upper_bound(odds_fields(found.odds)["error_bound"]),
        "best_move": found.to_json()["best_move"],
        "near_ties": solution.near_ties,
        "heat": {square: _odds(solution.odds(*start)) for square, start in starts.items()},
        "fairest": [
            {"white": fair.white_start, "black": fair.black_start, "odds": _odds(fair.odds)}
            for fair in fair_starts(solution, count=_FAIREST_SHOWN)
        ],
    }


def sheet(designers: Sheet) -> dict[str, object]:
    return {
        "bins": [asdict(each) for each in designers.length.bins] if designers.length else [],
        "sections": [
            {"title": section.title, "header": section.header, "rows": section.rows, "note": section.note}
            for section in sheet_sections(designers)
        ],
    }


def _odds(odds: Odds) -> dict[str, object]:
    def chance(share: Number) -> dict[str, object]:
        brief = percent(share, odds.error_bound, most=1).replace(".0%", "%")
        return {"share": float(share), "text": percent(share, odds.error_bound), "brief": brief}

    return {
        "white": chance(odds.white),
        "black": chance(odds.black),
        "never": chance(odds.never),
        "plies": supported(odds.expected_plies, odds.plies_error_bound, most=1),
    }
