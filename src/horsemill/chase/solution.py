"""A solved game, as every report reads it. Each solver fills in the abstract methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from horsemill.chase.model.arguments import whole
from horsemill.chase.model.game import Game, Side, Start
from horsemill.chase.odds import Odds
from horsemill.errors import InvalidGameError
from horsemill.machine import Progress

if TYPE_CHECKING:
    from fractions import Fraction

    from horsemill.chase.chain import Chain
    from horsemill.chase.model.rules import Move
    from horsemill.chase.model.team import Position
    from horsemill.chase.numerics.arrays import Floats, Indices


class Starts(NamedTuple):
    """Some starts, one of each symmetry class, in the order of the squares."""

    positions: Indices
    """[start, piece]: the squares, White's pieces first."""
    counts: Indices
    """How many of the starts asked for are this one up to symmetry."""
    states: Indices
    """Its number in the first ply of `chain`, for the same starts."""
    white: Floats
    black: Floats
    never: Floats
    expected_plies: Floats


class Solution(ABC):
    """What `solve` returns.

    The arrays have an axis for each piece, White's first, in the order of `game.board.squares`, with White
    to move. They hold NaN where no open start could put the pieces, are read-only, and are built on use.

    A side's start is a square, or for each piece a square or None for open. Left out, it is the game's own.
    """

    _as_html: Callable[[Solution], str] | None = None

    def __init__(self, game: Game, exact: bool) -> None:
        self._game, self._exact = game, exact

    def __repr__(self) -> str:
        return f"solve({self._game!r}{', exact=True' if self._exact else ''})"

    def _repr_html_(self) -> str | None:
        return self._as_html(self) if self._as_html else None

    @property
    def game(self) -> Game:
        """The game that was solved."""
        return self._game

    @property
    def exact(self) -> bool:
        """Whether `odds` gives fractions."""
        return self._exact

    @property
    @abstractmethod
    def error_bound(self) -> float:
        """A proven bound on the absolute error of every chance in the arrays."""

    @property
    @abstractmethod
    def near_ties(self) -> bool:
        """Whether some of a best player's moves were too close to tell apart, and were taken as tied.

        Its chance to win keeps its proof. The expected plies, though, are then proven only for this policy;
        and so, but for one plain piece a side, is how the rest divides into losses and endless games.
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
    def odds(self, white: Start = None, black: Start = None) -> Odds:
        """The odds from a start. Open pieces are dealt to free squares, every way being equally likely."""

    @abstractmethod
    def possible_winners(self, white: Start = None, black: Start = None) -> tuple[Side, ...]:
        """The sides with any chance at all, however small. The moves decide this, so no bound is involved."""

    @abstractmethod
    def slice(self, white: Start = None, black: Start = None) -> tuple[Floats, Floats, Floats, Floats]:
        """With just one piece open, the four arrays along its axis, without building them."""

    @abstractmethod
    def starts(self, white: Start = None, black: Start = None) -> Iterator[Starts]:
        """Every way to deal the open pieces, up to symmetry, in batches."""

    @abstractmethod
    def chain(self, white: Start = None, black: Start = None) -> Chain:
        """The game from a start as a Markov chain, with the best moves fixed."""

    @abstractmethod
    def plies_by_winner(
        self, white: Start = None, black: Start = None, progress: Progress | None = None
    ) -> tuple[float | None, float | None]:
        """The expected plies of the games that White wins and of those that Black wins. They carry no proof.

        None stands for a side whose chance is 0, or too small to tell from the error.
        """

    @abstractmethod
    def exact_endings(self, white: Start = None, black: Start = None) -> Iterator[tuple[Fraction, Fraction]]:
        """For ply 1, 2 and so on without end, the chances that White and that Black have won by then."""

    @abstractmethod
    def choice(self, position: Position, side: Side = "white", face: int = 0) -> Move | None:
        """What a best player does in its turn, after rolling a face of its die; None if it has to pass."""

    def best_move(self, white: Start, black: Start = None, side: Side = "white", face: int = 0) -> str | None:
        """The square that `choice` moves to, "off" for off the board, or None for a pass."""
        placing = self._game.placing(white, black)
        position = tuple(square for square in placing if square is not None)
        if position != placing:
            raise InvalidGameError("a best move needs both starts")
        move = self.choice(position, side, face)
        if move is None:
            return None
        return "off" if move.target < 0 else self._game.board.squares[move.target]

    def policy(self, side: Side = "white") -> Indices:
        """A best player's destination for each [White's square, Black's square]; -1 on the diagonal.

        A piece that has to pass has its own square. Only for one plain piece a side; else see `choice`.
        """
        raise InvalidGameError("policy needs one plain piece a side on a grid; ask choice for each position")

    def advance(self, mass: Floats, side: Side) -> tuple[Floats, float]:
        """Play one ply from a distribution over pairs: the distribution after it, and the share taken.

        Only for one plain piece a side.
        """
        raise InvalidGameError("advance needs one plain piece a side on a grid")

    def _check_chooser(self, side: Side, face: int = 0) -> None:
        if self._game.policy(side) != "best":
            raise InvalidGameError(f"{side} plays at random in this game, so it has no best move")
        faces = len(self._game.team(side).weights)
        if not 0 <= whole(face, "face") < faces:
            raise InvalidGameError(f"face {face}: those of {side} are numbered from 0 to {faces - 1}")
