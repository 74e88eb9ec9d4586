"""How a solution draws itself in a notebook."""

from horsemill.chase.reports.render import figures
from horsemill.chase.reports.render.digits import supported
from horsemill.chase.reports.render.pages import card, section_html
from horsemill.chase.reports.render.sections import Section, chance_rows
from horsemill.chase.reports.render.wording import headline
from horsemill.chase.reports.start_map import MapValues
from horsemill.chase.solution import Solution


def solution_html(solution: Solution) -> str:
    """The odds from the game's own starts, and a map if those are open, or else the board."""
    game, odds = solution.game, solution.odds()
    plies = ("Expected plies", supported(odds.expected_plies, odds.plies_error_bound, most=1))
    summary = section_html(Section("Odds", [*chance_rows(odds), plies]))
    if game.is_pair and game.placing() == (None, None):
        figure = figures.map_figure(MapValues.of(solution, white=0), "white")
    elif game.placing().count(None) == 1:
        figure = figures.map_figure(MapValues.of(solution), "white")
    else:
        figure = figures.game_figure(game)
    return card(headline(game), odds, [summary, figures.as_svg(figure)])
