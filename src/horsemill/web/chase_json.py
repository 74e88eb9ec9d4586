"""Chase reports as the page's scripts see them (static/chase/types.js): only proven digits become text."""

from dataclasses import asdict, replace

from horsemill.chase.documents import Sheet
from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game
from horsemill.chase.model.maps import Hexagon, Map
from horsemill.chase.model.team import Placing
from horsemill.chase.odds import Number, Odds
from horsemill.chase.reports.fairness import fair_starts
from horsemill.chase.reports.fields import odds_fields
from horsemill.chase.reports.odds_report import report_odds
from horsemill.chase.reports.playout import PlayOut
from horsemill.chase.reports.render.digits import percent, supported, upper_bound
from horsemill.chase.reports.render.sections import sheet_sections
from horsemill.chase.reports.render.text import advice_text
from horsemill.chase.reports.render.wording import spell_start
from horsemill.chase.reports.starts import StartName, as_starts, listed
from horsemill.chase.reports.verdict import word_near_ties
from horsemill.chase.solution import Solution

_FAIREST_SHOWN = 5


def layout(game: Game) -> dict[str, object]:
    """What to draw: the places, the ways between those of a map, the special squares and the pieces."""
    board, names = game.board, game.board.squares
    places = zip((*names, *board.holes), (*board.points, *board.hole_points), strict=True)
    links = set(board.links) if isinstance(board, Map) else set()
    teams = list(zip(game.sides, game.teams, strict=True))
    return {
        "kind": "grid" if isinstance(board, Board) else "hexagon" if isinstance(board, Hexagon) else "map",
        "torus": isinstance(board, Board) and board.torus,
        "places": [{"name": name, "x": x, "y": y} for name, (x, y) in places],
        "holes": board.holes,
        "links": [
            {"from": names[a], "to": names[b], "one_way": (b, a) not in links}
            for a, b in sorted(links)
            if a < b or (b, a) not in links
        ],
        "marks": [
            {"side": side, "kind": kind, "square": names[square]}
            for side, team in teams
            for kind, squares in (("goal", team.goals), ("trap", team.traps), ("barred", team.barred))
            for square in sorted(squares)
        ],
        "pieces": [
            {"side": side, "name": "" if team.die else piece.name, "start": "" if at is None else names[at]}
            for side, team in teams
            for piece, at in zip(team.pieces, team.starts, strict=True)
        ],
    }


def report(solution: Solution, placing: Placing, varied: int | None) -> dict[str, object]:
    """The odds of one start, those of every start of the piece `varied`, and the fairest starts."""
    game = solution.game
    found = report_odds(solution, *as_starts(game, placing))
    # Where one solve covers every start, all are candidates.
    candidates = (None, None) if game.is_pair else opened(placing, varied)
    return {
        "odds": _odds(found.odds),
        "summary": found.summary,
        "error_bound": upper_bound(odds_fields(found.odds)["error_bound"]),
        "best_moves": [advice_text(advice) for advice in found.best_moves],
        "near_ties": word_near_ties(game) if solution.near_ties else None,
        "heat": {} if varied is None else _heat(solution, opened(placing, varied), varied),
        "fairest": [
            {
                "name": " v ".join(map(spell_start, (fair.white_start, fair.black_start)[: len(game.sides)])),
                "starts": _squares(fair.white_start, fair.black_start),
                "odds": _odds(fair.odds),
            }
            for fair in fair_starts(solution, *as_starts(game, candidates), count=_FAIREST_SHOWN)
        ],
    }


def opened(placing: Placing, piece: int | None) -> Placing:
    return tuple(None if at == piece else square for at, square in enumerate(placing))


def sheet(designers: Sheet) -> dict[str, object]:
    return {
        "bins": [asdict(each) for each in designers.length.bins] if designers.length else [],
        "no_length": designers.no_length,
        "sections": [asdict(replace(section, length=None)) for section in sheet_sections(designers)],
    }


def sample(played: PlayOut) -> dict[str, object]:
    """Pieces are numbered as in the layout, White's first."""
    whites = len(listed(played.white_start))
    return {
        "starts": _squares(played.white_start, played.black_start),
        "moves": [
            {"piece": move.piece + whites * (move.side == "black"), "target": move.target, "ply": move.number}
            for move in played.moves
        ],
        "winner": played.winner,
    }


def _squares(white: StartName, black: StartName) -> list[str]:
    return [square for square in (*listed(white), *listed(black)) if square is not None]


def _heat(solution: Solution, placing: Placing, piece: int) -> dict[str, object]:
    game = solution.game
    owner = game.teams[piece >= len(game.team("white").pieces)]
    return {
        name: _odds(solution.odds(*as_starts(game, (*placing[:piece], square, *placing[piece + 1 :]))))
        for square, name in enumerate(game.board.squares)
        if square not in placing and square not in owner.barred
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
