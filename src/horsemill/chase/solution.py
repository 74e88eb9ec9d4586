"""A solved game, as every report reads it. Each solver fills in the abstract methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING

from horsemill.chase.model.board import Square
from horsemill.chase.model.game import Game, Side
from horsemill.chase.odds import Odds
from horsemill.machine import Progress

if TYPE_CHECKING:
    from horsemill.chase.numerics.arrays import Floats, Indices


class Solution(ABC):
    """What `solve` returns."""

    _as_html: Callable[[Solution], str] | None = None

    def _repr_html_(self) -> str | None:
        return self._as_html(self) if self._as_html else None

    @property
    @abstractmethod
    def game(self) -> Game:
        """The game that was solved."""

    @property
    @abstractmethod
    def exact(self) -> bool:
        """Whether `odds` gives fractions."""

    @property
    @abstractmethod
    def error_bound(self) -> float:
        """A proven bound on the absolute error of every chance in the arrays."""

    @property
    @abstractmethod
    def near_ties(self) -> bool:
        """Whether some of a best player's moves were too close to tell apart, and were taken as tied.

        `error_bound` allows for that. The expected plies, though, are then proven only for this policy.
        """

    @property
    @abstractmethod
    def white(self) -> Floats:
        """The chance that White wins."""

    @property
    @abstractmethod
    def black(self) -> Floats:
        """The chance that Black wins."""

    @property
    @abstractmethod
    def never(self) -> Floats:
        """The chance that the game never ends."""

    @property
    @abstractmethod
    def expected_plies(self) -> Floats:
        """The expected length; infinite where the game may never end."""

    @abstractmethod
    def odds(self, white: Square | None = None, black: Square | None = None) -> Odds:
        """The odds from two squares. A start left out is drawn at random, all distinct pairs alike."""

    @abstractmethod
    def slice(
        self, white: Square | None = None, black: Square | None = None
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """With one start given, a row or a column of each of the four arrays, without building them."""

    @abstractmethod
    def plies_by_winner(
        self, white: Square | None = None, black: Square | None = None, progress: Progress | None = None
    ) -> tuple[float | None, float | None]:
        """The expected plies of the games that White wins and of those that Black wins. They carry no proof.

        None stands for a side whose chance is 0, or too small to tell from the error.
        """

    @abstractmethod
    def best_move(self, white: Square, black: Square, side: Side = "white") -> str | None:
        """The square that a best player moves to when it is its turn; None if it has to pass."""

    @abstractmethod
    def policy(self, side: Side = "white") -> Indices:
        """A best player's destination for each [White's square, Black's square]; -1 on the diagonal.

        A piece that has to pass has its own square.
        """

    @abstractmethod
    def advance(self, mass: Floats, side: Side) -> tuple[Floats, float]:
        """Play one ply from a distribution over pairs: the distribution after it, and the share taken."""
