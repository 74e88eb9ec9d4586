"""The chase routes. A game is solved once, and each report reads that one solution."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from horsemill.chase.documents import Sheet, sheet
from horsemill.chase.model.board import Board
from horsemill.chase.model.game import Game
from horsemill.chase.model.piece import PIECE_NAMES
from horsemill.chase.reports.bets import parse_payout
from horsemill.chase.reports.odds_report import report_odds
from horsemill.chase.reports.playout import play_out
from horsemill.chase.reports.starts import split_start
from horsemill.chase.solution import Solution
from horsemill.chase.solving import solve
from horsemill.errors import LimitError
from horsemill.machine import Progress
from horsemill.web import chase_json, limits
from horsemill.web.fields import Fields
from horsemill.web.jobs import Jobs, Lane, T

_GAME_FIELDS = ("white", "black", "board", "torus", "holes", "white_policy", "black_policy")
_SOLUTIONS_KEPT = 8
_SMALL_BOARD = 144
_SAMPLE_PLIES = 1_000
# The sheet follows a game for so many updates of a pair, a few seconds at most, and estimates the rest.
_PAIR_UPDATES = 200_000_000
_FEWEST_FOLLOWED = 100


@dataclass(frozen=True)
class _Start:
    game: Game
    white: str | None
    black: str | None


class _Slot:
    """One game's solution. Whoever comes first solves it, and the others wait for that."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._lock = threading.Lock()
        self._solution: Solution | None = None

    def solution(self, progress: Progress) -> Solution:
        with self._lock:
            if self._solution is None:
                progress("Solving", 0.0)
                self._solution = solve(self._game, progress=progress)
            return self._solution


class ChaseRoutes:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._slot_of = lru_cache(_SOLUTIONS_KEPT)(_Slot)

    def routes(self) -> list[Route]:
        return [
            Route("/api/chase/odds", self._odds),
            Route("/_page/chase/setup", _setup),
            Route("/_page/chase/report", self._report, methods=["POST"]),
            Route("/_page/chase/sheet", self._sheet, methods=["POST"]),
            Route("/_page/chase/sheet.html", self._sheet_page, methods=["POST"]),
            Route("/_page/chase/sample", self._sample, methods=["POST"]),
        ]

    async def _odds(self, request: Request) -> Response:
        start = _read_start(Fields.from_query(request, _GAME_FIELDS))
        report = await self._solved(
            request, start, lambda solved, _: report_odds(solved, start.white, start.black)
        )
        return JSONResponse(report.to_json())

    async def _report(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        start, heat = _read_start(fields), fields.choice("heat", ("black", "white", "off"), "black")
        report = await self._solved(
            request, start, lambda solved, _: chase_json.report(solved, start.white, start.black, heat)
        )
        return JSONResponse(report)

    async def _sheet(self, request: Request) -> Response:
        return JSONResponse(await self._from_sheet(request, chase_json.sheet))

    async def _sheet_page(self, request: Request) -> Response:
        page = await self._from_sheet(request, Sheet.html)
        return HTMLResponse(page, headers={"Content-Disposition": 'attachment; filename="sheet.html"'})

    async def _sample(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        start, seed = _read_start(fields), fields.integer("seed", 0, 0, 2**32)
        cap = min(_read_cap(fields) or _SAMPLE_PLIES, _SAMPLE_PLIES)
        sample = await self._solved(
            request, start, lambda solved, _: play_out(solved, start.white, start.black, seed=seed, cap=cap)
        )
        return JSONResponse(sample.to_json())

    async def _from_sheet(self, request: Request, render: Callable[[Sheet], T]) -> T:
        fields = await Fields.from_body(request)
        start, cap, payout = _read_start(fields), _read_cap(fields), parse_payout(fields.text("payout", "1"))
        follow = min(max(_PAIR_UPDATES // start.game.board.size**2, _FEWEST_FOLLOWED), limits.CAP_PLIES)

        def make(solved: Solution, progress: Progress) -> T:
            return render(
                sheet(
                    solved, start.white, start.black, cap=cap, payout=payout, follow=follow, progress=progress
                )
            )

        return await self._solved(request, start, make)

    async def _solved(self, request: Request, start: _Start, read: Callable[[Solution, Progress], T]) -> T:
        slot = self._slot_of(start.game)
        lane: Lane = "small solve" if start.game.board.size <= _SMALL_BOARD else "large solve"
        return await self._jobs.run(request, lane, lambda progress: read(slot.solution(progress), progress))


async def _setup(request: Request) -> Response:
    return JSONResponse(
        {"pieces": PIECE_NAMES, "longest_side": limits.BOARD_SIDE, "most_squares": limits.BOARD_SQUARES}
    )


def _read_start(fields: Fields) -> _Start:
    (white, white_start), (black, black_start) = (
        split_start(fields.text(side)) for side in ("white", "black")
    )
    board = Board.parse(fields.text("board", "8x8"), fields.flag("torus"), fields.text("holes", ""))
    if board.files * board.ranks > limits.BOARD_SQUARES or max(board.files, board.ranks) > limits.BOARD_SIDE:
        raise LimitError(
            f"board {board}: the server's limit is {limits.BOARD_SQUARES:,} squares "
            f"and {limits.BOARD_SIDE} a side; the command line solves larger boards"
        )
    white_policy, black_policy = (fields.text(name, "random") for name in ("white_policy", "black_policy"))
    game = Game(white, black, board, white_policy=white_policy, black_policy=black_policy)
    game.starts(white_start, black_start)
    return _Start(game, white_start, black_start)


def _read_cap(fields: Fields) -> int | None:
    return fields.integer("cap", 1, 1, limits.CAP_PLIES) if fields.has("cap") else None
