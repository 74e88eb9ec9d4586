"""The reports that can also draw themselves: a value from `reports`, joined to what renders it."""

from dataclasses import dataclass

from horsemill.chase.reports.design_sheet import SheetValues
from horsemill.chase.reports.render.text_map import map_csv
from horsemill.chase.reports.start_map import MapValues


@dataclass(frozen=True)
class Sheet(SheetValues):
    """The designer's page: odds, length, the result under a cap, and bets."""

    def html(self) -> str:
        """One self-contained page."""
        from horsemill.chase.reports.render.pages import sheet_page

        return sheet_page(self)

    def _repr_html_(self) -> str:
        from horsemill.chase.reports.render.pages import sheet_fragment

        return sheet_fragment(self)


@dataclass(frozen=True)
class StartMap(MapValues):
    """Every start is given but one, and `cells` has each square that the open piece can take."""

    def csv(self) -> str:
        """A header and a row for each square, in full doubles. An unbounded length is `inf`."""
        return map_csv(self)

    def svg(self, show: str = "white") -> str:
        """The board as a picture of `white`, `black`, `never` or `plies`."""
        from horsemill.chase.reports.render import figures

        return figures.as_svg(figures.map_figure(self, show))

    def png(self, show: str = "white") -> bytes:
        from horsemill.chase.reports.render import figures

        return figures.as_png(figures.map_figure(self, show))

    def _repr_svg_(self) -> str:
        return self.svg()


sheet = Sheet.of
start_map = StartMap.of
