"""The Morris routes. The page keeps the game, so each request brings all that its answer needs."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from horsemill.morris.analysis.analyze import analyze
from horsemill.morris.analysis.player import LEVELS, Player
from horsemill.morris.analysis.puzzles.puzzle import THEMES
from horsemill.morris.analysis.review.reviewer import review
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import RULE_SETS
from horsemill.morris.tables import Tablebase
from horsemill.text import decode
from horsemill.web import limits, morris_json
from horsemill.web.fields import Fields, read_body
from horsemill.web.jobs import Jobs
from horsemill.web.pasted import read_records

_REPLY_SECONDS = 1.0
_REVIEW_SECONDS_A_PLY = 0.1


class MorrisRoutes:
    def __init__(self, tables: Tablebase, jobs: Jobs) -> None:
        self._tables = tables
        self._jobs = jobs

    def routes(self) -> list[Route]:
        records = (_rules, _view, _record, _refit, _read, _pgn, _svg)
        searches = (self._analyze, self._review, self._reply, self._hint)
        return [
            Route("/api/morris/analyze", self._analyze_position),
            Route("/_page/morris/setup", _setup),
            *(
                Route(f"/_page/morris/{post.__name__[1:]}", post, methods=["POST"])
                for post in records + searches
            ),
        ]

    async def _analyze_position(self, request: Request) -> Response:
        fields = Fields.from_query(request, ("position", "rules", "seconds"))
        position = Position.parse(fields.text("position"), morris_json.read_rules(fields))
        return await self._analysis(request, fields, position)

    async def _analyze(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        return await self._analysis(request, fields, morris_json.read_line(fields).position)

    async def _analysis(self, request: Request, fields: Fields, subject: Position) -> Response:
        seconds = fields.number("seconds", 1.0, 0.001, limits.SEARCH_SECONDS)
        analysis = await self._jobs.run(
            request, "search", lambda job: analyze(subject, self._tables, seconds=seconds)
        )
        return JSONResponse(analysis.to_json())

    async def _review(self, request: Request) -> Response:
        game = morris_json.read_line(await Fields.from_body(request))
        seconds = min(_REVIEW_SECONDS_A_PLY, limits.REVIEW_SECONDS / max(1, len(game.moves)))
        judged = await self._jobs.run(
            request, "search", lambda job: review(game, self._tables, seconds=seconds, progress=job).to_json()
        )
        return JSONResponse(judged)

    async def _reply(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        return await self._move(request, fields, fields.text("level"))

    async def _hint(self, request: Request) -> Response:
        return await self._move(request, await Fields.from_body(request), LEVELS[-1])

    async def _move(self, request: Request, fields: Fields, level: str) -> Response:
        game, player = morris_json.read_line(fields), Player(level, self._tables, seconds=_REPLY_SECONDS)
        move = await self._jobs.run(request, "search", lambda job: player.choose(game))
        return JSONResponse({"move": str(move)})


async def _setup(request: Request) -> Response:
    return JSONResponse(
        {
            "usual": morris_json.header(Position.start(), DrawRules()),
            "rule_sets": {rules.name: rules.switches for rules in RULE_SETS},
            "levels": LEVELS,
            "themes": THEMES,
        }
    )


async def _rules(request: Request) -> Response:
    game = morris_json.read_header(await Fields.from_body(request))
    base, *_ = game.rules.name.split(",")
    header = morris_json.header(game.start, game.draws)
    return JSONResponse({"header": header, "base": base, "switches": game.rules.switches})


async def _view(request: Request) -> Response:
    return JSONResponse(morris_json.view(morris_json.read_line(await Fields.from_body(request))))


async def _record(request: Request) -> Response:
    """The record that was sent, checked, and spelled as the page spells it."""
    fields = await Fields.from_body(request)
    return JSONResponse(await run_in_threadpool(lambda: morris_json.record(morris_json.read_record(fields))))


async def _refit(request: Request) -> Response:
    fields = await Fields.from_body(request)
    return JSONResponse(await run_in_threadpool(lambda: morris_json.record(morris_json.refit(fields))))


async def _pgn(request: Request) -> Response:
    fields = await Fields.from_body(request)
    text = await run_in_threadpool(lambda: morris_json.read_record(fields).pgn())
    return Response(text, media_type="application/x-chess-pgn")


async def _svg(request: Request) -> Response:
    game = morris_json.read_line(await Fields.from_body(request))
    return Response(game.position.svg(game.moves[-1] if game.moves else None), media_type="image/svg+xml")


async def _read(request: Request) -> Response:
    fields = Fields.from_query(request, ("rules", *morris_json.DRAW_FIELDS))
    rules, draws = morris_json.read_rules(fields), morris_json.read_draws(fields)
    text = decode(await read_body(request), "the record")
    return JSONResponse(await run_in_threadpool(read_records, text, rules, draws))
