"""Fair starts and ranked pairings, as tables."""

from collections.abc import Sequence

from horsemill.chase.model.game import Game, Side
from horsemill.chase.odds import Odds
from horsemill.chase.reports.aim import Aim
from horsemill.chase.reports.fairness import FairStart, Pairing
from horsemill.chase.reports.render.digits import percent, supported
from horsemill.chase.reports.render.wording import spell_start, table
from horsemill.chase.reports.starts import describe, describe_board


def starts_text(game: Game, starts: Sequence[FairStart], aim: Aim) -> str:
    sides = [side.title() for side in game.sides]
    rows = [[*sides, "White wins", "Black wins", "Never ends", *_aim_heads(aim), "Plies", "Starts"]]
    for start in starts:
        numbers = *_chances(start.odds, 4), *_aim_cells(start, aim), _plies(start.odds)
        rows.append([*_squares(game, start), *numbers, str(start.equivalent_starts)])
    return f"{describe(game)}\n{_wanted(aim)}\n{table(rows, left=len(sides))}"


def pairings_text(pairings: Sequence[Pairing], aim: Aim) -> str:
    heads = ["Fairest", *_aim_heads(aim), "Plies"]
    rows = [["White", "Black", "Board", *heads, "White*", "Black*", "Never*"]]
    for pairing in pairings:
        game = pairing.started
        row = [_pieces(game, "white"), _pieces(game, "black"), describe_board(game)]
        if start := pairing.fairest:
            row += [" ".join(_squares(game, start)), *_aim_cells(start, aim), _plies(start.odds)]
        else:
            row += ["none", *["-"] * len(heads[1:])]
        rows.append(row + _chances(pairing.odds, 2))
    return f"{_wanted(aim)}{table(rows, left=4)}\n\n* The chances when open starts are drawn at random."


def _wanted(aim: Aim) -> str:
    if aim.edge is None and aim.median is None:
        return ""
    odds = "even chances"
    if aim.edge is not None:
        odds = f"a house edge of {100 * aim.edge:g}% on {aim.bet.title()} at {aim.payout:g} to 1"
    return f"Nearest to {odds}{f', and a median of {aim.median:,} plies' if aim.median else ''}\n"


def _aim_heads(aim: Aim) -> list[str]:
    return ["Imbalance" if aim.edge is None else "House edge", *["Median"] * bool(aim.median)]


def _aim_cells(start: FairStart, aim: Aim) -> list[str]:
    bound = start.odds.error_bound
    if aim.edge is None:
        decided = float(start.odds.white + start.odds.black) - 2 * bound
        measure = percent(start.imbalance, 4 * bound / max(decided, 1e-300), 4)
    else:
        measure = percent(start.house_edge, (1 + aim.payout) * bound, 4)
    return [measure, *[str(start.median)] * bool(aim.median)]


def _squares(game: Game, start: FairStart) -> list[str]:
    return [spell_start(name) for name in (start.white_start, start.black_start)[: len(game.sides)]]


def _pieces(game: Game, side: Side) -> str:
    if side not in game.sides:
        return "-"
    team = game.team(side)
    return ",".join(
        ("die" if team.die else piece.name) + ("" if start is None else f"@{game.board.squares[start]}")
        for piece, start in zip(team.pieces, team.starts, strict=True)
    )


def _chances(odds: Odds, decimals: int) -> list[str]:
    return [percent(chance, odds.error_bound, decimals) for chance in (odds.white, odds.black, odds.never)]


def _plies(odds: Odds) -> str:
    return supported(odds.expected_plies, odds.plies_error_bound, most=1)
