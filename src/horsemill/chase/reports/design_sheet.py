"""The designer's page: odds, length, the result under a cap, and bets."""

import re
from dataclasses import dataclass
from typing import Self

from horsemill.chase.model.game import SIDES, Game, Start
from horsemill.chase.odds import Odds
from horsemill.chase.reports.bets import EVERY_BET, Bet, Payouts, check_payouts, list_bets
from horsemill.chase.reports.capped import Capped, cap_game
from horsemill.chase.reports.fields import GameReport
from horsemill.chase.reports.length import Length, check_plies, follow_game, measure_length
from horsemill.chase.reports.starts import game_of, start_names
from horsemill.chase.reports.verdict import sum_up
from horsemill.chase.solution import Solution
from horsemill.machine import Progress

GAME_FILE = "game.toml"
"""What the sheet's command calls the game file, whose text the sheet holds."""


@dataclass(frozen=True)
class SheetValues(GameReport):
    odds: Odds
    length: Length | None
    payout: float
    """Of the bets that have none of their own."""
    bets: tuple[Bet, ...]
    capped: Capped | None
    summary: str
    no_length: str | None
    """Why `length` is None."""
    command: str
    """What makes this sheet again."""
    near_ties: bool
    """Whether some best moves could not be told apart, so that the lengths hold only for those chosen."""

    @classmethod
    def of(
        cls,
        solution: Solution,
        white: Start = None,
        black: Start = None,
        *,
        cap: int | None = None,
        payout: float | Payouts = 1.0,
        follow: int | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """The sheet for one start. Percentiles are exact up to `follow` plies, and within 1% beyond."""
        game = game_of(solution, progress)
        cap, follow = check_plies(cap, "cap"), check_plies(follow, "follow")
        payouts = check_payouts(payout, capped=cap is not None)
        endings = follow_game(solution, white, black, progress)
        odds, means = solution.odds(white, black), solution.plies_by_winner(white, black, progress)
        capped = None if cap is None else cap_game(endings, cap, payouts)
        length = measure_length(endings, odds, means, follow)
        return cls(
            game,
            *start_names(game, white, black),
            odds=odds,
            length=None if isinstance(length, str) else length,
            payout=payouts[EVERY_BET],
            bets=list_bets(
                float(odds.white), float(odds.black), float(odds.never), payouts, odds.error_bound
            ),
            capped=capped,
            summary=sum_up(solution, white, black),
            no_length=length if isinstance(length, str) else None,
            command=_command(game.with_starts(white, black), cap, payouts, follow),
            near_ties=solution.near_ties,
        )


def _command(game: Game, cap: int | None, payouts: Payouts, follow: int | None) -> str:
    words = ["horsemill", "chase", "sheet", *(_options(game) if game.is_pair else ["--game", GAME_FILE])]
    words += ["--cap", str(cap)] if cap else []
    for name, payout in payouts.items():
        if (name, payout) != (EVERY_BET, 1):
            words += ["--payout", f"{name}={payout!r}".removeprefix(f"{EVERY_BET}=").removesuffix(".0")]
    words += ["--follow", str(follow)] if follow else []
    # Double quotes mean the same in sh, cmd and PowerShell. No word can hold a $, a \, a % or a quote: pieces
    # and a grid's squares have none, and the names on a map stay in the game file.
    return " ".join(word if re.fullmatch(r"[\w@.=-]+", word) else f'"{word}"' for word in words)


def _options(game: Game) -> list[str]:
    board, words = game.grid, []
    for side, start in zip(SIDES, start_names(game, None, None), strict=True):
        words += [f"--{side}", game.piece(side).name + (f"@{start}" if start else "")]
    words += ["--board", str(board), *["--torus"] * board.torus]
    words += ["--holes", ",".join(board.holes)] if board.holes else []
    return words + [f"--{side}-policy=best" for side in SIDES if game.policy(side) == "best"]
