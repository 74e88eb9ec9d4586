"""The chase routes. A game is solved once, and each report reads that one solution."""

import re
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from horsemill.chase.documents import Sheet, sheet
from horsemill.chase.model.board import Board
from horsemill.chase.model.game import SIDES, Game
from horsemill.chase.model.piece import PIECE_NAMES
from horsemill.chase.reports.bets import parse_payouts
from horsemill.chase.reports.odds_report import report_odds
from horsemill.chase.reports.playout import play_out
from horsemill.chase.reports.starts import as_starts, split_start
from horsemill.chase.solution import Solution
from horsemill.chase.solving import solve
from horsemill.errors import InputError, LimitError
from horsemill.machine import Progress
from horsemill.text import decode
from horsemill.web import chase_files, chase_json, limits
from horsemill.web.fields import Fields, read_body
from horsemill.web.jobs import Jobs, Lane, T

_GAME_FIELDS = ("white", "black", "board", "torus", "holes", "white_policy", "black_policy")
_FILE = "game file"
_SOLUTIONS_KEPT = 8
_SMALL_GAME = 144**2
_SAMPLE_PLIES = 1_000


class _Slot:
    """One game's solution. Whoever comes first solves it, and the others wait for that."""

    def __init__(self, text: str) -> None:
        self._game = Game.parse(text)
        self._lock = threading.Lock()
        self._solution: Solution | None = None

    def read(self, reader: Callable[[Solution, Progress], T], progress: Progress) -> T:
        with self._lock:
            if self._solution is None:
                progress("Solving", 0.0)
                self._solution = solve(self._game, progress=progress)
        # Only a pair's solution is complete. Any other grows when it is asked about a new start.
        with nullcontext() if self._game.is_pair else self._lock:
            return reader(self._solution, progress)


class ChaseRoutes:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._slot_of = lru_cache(_SOLUTIONS_KEPT)(_Slot)
        self._examples = chase_files.examples()

    def routes(self) -> list[Route]:
        posted = {
            "text": _text,
            "toml": _toml,
            "layout": self._layout,
            "report": self._report,
            "sheet": self._sheet,
            "sheet.html": self._sheet_page,
            "sample": self._sample,
        }
        return [
            Route("/api/chase/odds", self._odds),
            Route("/_page/chase/setup", self._setup),
            *(Route(f"/_page/chase/{name}", answer, methods=["POST"]) for name, answer in posted.items()),
        ]

    async def _setup(self, request: Request) -> Response:
        sizes = {"longest_side": limits.BOARD_SIDE, "most_squares": limits.BOARD_SQUARES}
        return JSONResponse({"pieces": PIECE_NAMES, "examples": self._examples, **sizes})

    async def _odds(self, request: Request) -> Response:
        game = _read_game(Fields.from_query(request, _GAME_FIELDS))
        starts = as_starts(game, game.placing())
        report = await self._solved(request, game, None, lambda solved, _: report_odds(solved, *starts))
        return JSONResponse(report.to_json())

    async def _layout(self, request: Request) -> Response:
        game = _read_game(await Fields.from_body(request))
        return JSONResponse(await self._jobs.run(request, "small solve", lambda _: chase_json.layout(game)))

    async def _report(self, request: Request) -> Response:
        game, varied = _read_question(await Fields.from_body(request))
        report = await self._solved(
            request, game, varied, lambda solved, _: chase_json.report(solved, game.placing(), varied)
        )
        return JSONResponse(report)

    async def _sheet(self, request: Request) -> Response:
        return JSONResponse(await self._from_sheet(request, chase_json.sheet))

    async def _sheet_page(self, request: Request) -> Response:
        page = await self._from_sheet(request, Sheet.html)
        return HTMLResponse(page, headers={"Content-Disposition": 'attachment; filename="sheet.html"'})

    async def _sample(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        (game, varied), seed = _read_question(fields), fields.integer("seed", 0, 0, 2**32)
        cap, starts = min(_read_cap(fields) or _SAMPLE_PLIES, _SAMPLE_PLIES), as_starts(game, game.placing())
        played = await self._solved(
            request, game, varied, lambda solved, _: play_out(solved, *starts, seed=seed, cap=cap)
        )
        return JSONResponse(chase_json.sample(played))

    async def _from_sheet(self, request: Request, render: Callable[[Sheet], T]) -> T:
        fields = await Fields.from_body(request)
        (game, varied), cap = _read_question(fields), _read_cap(fields)
        try:
            payouts = parse_payouts(re.split(r"[;,]\s*(?=[A-Za-z])", fields.text("payout", "1")))
        except InputError as error:
            raise InputError(str(error).removeprefix("payout "), "payout") from None

        def make(solved: Solution, progress: Progress) -> T:
            return render(
                sheet(solved, *as_starts(game, game.placing()), cap=cap, payout=payouts, progress=progress)
            )

        return await self._solved(request, game, varied, make)

    async def _solved(
        self, request: Request, game: Game, varied: int | None, read: Callable[[Solution, Progress], T]
    ) -> T:
        """Solves the game with as many starts open as the page may ask about."""
        wider = game.with_starts(
            *as_starts(game, (None, None) if game.is_pair else chase_json.opened(game.placing(), varied))
        )
        # Two plain pieces that start on one square are no pair, though from any other start they would be.
        slot = self._slot_of((wider if wider.is_pair == game.is_pair else game).toml())
        lane: Lane = "small solve" if game.board.size ** len(game.placing()) <= _SMALL_GAME else "large solve"
        return await self._jobs.run(request, lane, lambda progress: slot.read(read, progress))


async def _text(request: Request) -> Response:
    """The text of a file, in whatever encoding it was saved."""
    return JSONResponse({"text": decode(await read_body(request), _FILE)})


async def _toml(request: Request) -> Response:
    """The game as a file; with `starts`, a square or nothing for each piece, from those."""
    fields = await Fields.from_body(request)
    game = _read_game(fields)
    if starts := fields.texts("starts"):
        placing = [game.board.index(square) if square else None for square in starts]
        game = game.with_starts(*as_starts(game, placing))
    return JSONResponse({"text": chase_files.restarted(fields.text("game", ""), game)})


def _read_question(fields: Fields) -> tuple[Game, int | None]:
    """The game, and the piece whose start the heat map varies: a side's first."""
    game, heat = _read_game(fields), fields.choice("heat", (*SIDES, "off"), "black")
    if heat == "off":
        return game, None
    return game, len(game.team("white").pieces) if heat == "black" and heat in game.sides else 0


def _read_game(fields: Fields) -> Game:
    game = Game.parse(fields.text("game"), _FILE) if fields.has("game") else _read_pair(fields)
    board = game.board
    side = max(board.files, board.ranks) if isinstance(board, Board) and game.is_pair else 0
    if board.size + len(board.holes) > limits.BOARD_SQUARES or side > limits.BOARD_SIDE:
        raise LimitError(
            f"board {board}: the server's limit is {limits.BOARD_SQUARES:,} squares "
            f"and {limits.BOARD_SIDE} a side; the command line solves larger boards"
        )
    return game


def _read_pair(fields: Fields) -> Game:
    (white, white_start), (black, black_start) = (split_start(fields.text(side)) for side in SIDES)
    board = Board.parse(fields.text("board", "8x8"), fields.flag("torus"), fields.text("holes", ""))
    white_policy, black_policy = (fields.text(name, "random") for name in ("white_policy", "black_policy"))
    game = Game(white, black, board, white_policy=white_policy, black_policy=black_policy)
    return game.with_starts(white_start, black_start)


def _read_cap(fields: Fields) -> int | None:
    return fields.integer("cap", 1, 1, limits.CAP_PLIES) if fields.has("cap") else None
