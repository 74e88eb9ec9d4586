"""Values from the Storm model checker and from published puzzles."""

import math
from fractions import Fraction

import pytest
from flint import fmpq
from reference import needs_shared, read_rows

from horsemill.chase import Game, solve


def odds_of(row, policies, exact=False):
    (white, first), (black, second) = row["white"].split("@"), row["black"].split("@")
    rules = {"torus": row["torus"] == "1", "holes": row.get("holes", "")}
    game = Game(white, black, row["board"], white_policy=policies[0], black_policy=policies[1], **rules)
    return solve(game, exact=exact).odds(first, second)


def fraction(text):
    # FLINT reads numbers longer than Python's limit.
    value = fmpq(text)
    return Fraction(int(value.p), int(value.q))


@pytest.mark.parametrize(
    "row", read_rows("chase/reference.tsv"), ids=lambda row: " ".join([*row.values()][:7])
)
def test_reference_row(row):
    policies = row["white_policy"], row["black_policy"]
    odds = odds_of(row, policies)
    expected = [float(row[key]) for key in ("p_white", "p_black", "p_never")]
    assert [odds.white, odds.black, odds.never] == pytest.approx(expected, abs=1e-10)
    assert odds.expected_plies == pytest.approx(float(row["expected_plies"]), rel=1e-10)
    assert odds.error_bound <= 1e-9
    if row["p_white_exact"]:
        exact, plies = odds_of(row, policies, exact=True), row["expected_plies_exact"]
        assert exact.white == fraction(row["p_white_exact"])
        assert exact.expected_plies == (fraction(plies) if plies else math.inf)


@needs_shared
def test_every_published_row():
    rows = read_rows("chase/published.tsv")
    assert len(rows) == 8
    for row in rows:
        odds = odds_of(row, row["policies"].split("/"), exact=True)
        found = {
            "likelier winner": odds.verdict,
            "winner and plies": f"{odds.verdict} {odds.expected_plies}",
            "expected moves of White": (odds.expected_plies + 1) / 2,
        }.get(row["quantity"], odds.expected_plies)
        assert str(found) == row["computed"], row["name"]


def test_known_values_without_the_reference_data():
    odds = solve(Game("king", "knight")).odds("a1", "h8")
    assert (odds.white, odds.expected_plies) == pytest.approx((0.492395298708, 74.7738938988), abs=1e-10)
    assert solve(Game("rook", "target"), exact=True).odds("a1", "h8").expected_plies == 2 * 70 - 1
    horsemeet = solve(Game("knight", "knight")).odds()
    assert horsemeet.white == pytest.approx(32 / 63, abs=horsemeet.error_bound)
    assert round(horsemeet.expected_plies, 1) == 67.0
    cautious = solve(Game("knight", "queen", "4x4", white_policy="best")).odds("a1", "d3")
    assert (cautious.white, cautious.expected_plies) == pytest.approx(
        (0.781932953829, 7.89341702595), abs=1e-10
    )
