"""How a solution draws itself in a notebook."""

from typing import TYPE_CHECKING

from horsemill.chase.reports.digits import supported
from horsemill.chase.reports.pages import card, section_html
from horsemill.chase.reports.sections import Section, chance_rows
from horsemill.chase.reports.start_map import start_map
from horsemill.chase.reports.wording import describe

if TYPE_CHECKING:
    from horsemill.chase.solution import Solution


def solution_html(solution: "Solution") -> str:
    """The odds from random starts, and the map with White on the first square."""
    odds = solution.odds()
    plies = ("Expected plies", supported(odds.expected_plies, odds.plies_error_bound, most=1))
    summary = section_html(Section("From random starts", [*chance_rows(odds), plies]))
    return card(describe(solution.game), odds, [summary, start_map(solution, white=0).svg()])
