"""The Morris routes. The page keeps the game, so each request brings all that its answer needs."""

from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from horsemill.morris.analysis.analyze import analyze
from horsemill.morris.analysis.player import LEVELS, Player
from horsemill.morris.analysis.puzzles.puzzle import THEMES
from horsemill.morris.analysis.review.reviewer import review, review_move
from horsemill.morris.analysis.values import Subject
from horsemill.morris.rules.draws import DrawRules
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import RULE_SETS
from horsemill.morris.tables import Tablebase
from horsemill.text import decode
from horsemill.web import limits, morris_json
from horsemill.web.fields import Fields, read_body
from horsemill.web.jobs import Job, Jobs
from horsemill.web.pasted import read_records

_REPLY_SECONDS = 1.0
_JUDGE_SECONDS = 0.5


class MorrisRoutes:
    def __init__(self, tables: Tablebase, jobs: Jobs) -> None:
        self._tables = tables
        self._jobs = jobs

    def routes(self) -> list[Route]:
        records = (_rules, _view, _record, _refit, _read, _pgn, _svg)
        searches = (self._analyze, self._review, self._judge, self._reply)
        return [
            Route("/api/morris/analyze", self._analyze_position),
            Route("/_page/morris/setup", _setup),
            *(Route(f"/_page/morris/{post.__name__[1:]}", post, methods=["POST"]) for post in records),
            *(self._jobs.route("morris", search) for search in searches),
        ]

    async def _analyze_position(self, request: Request) -> Response:
        fields = Fields.from_query(request, ("position", "rules", "seconds"))
        position = Position.parse(fields.text("position"), morris_json.read_rules(fields))
        return JSONResponse(
            await self._jobs.run(request, "search", partial(self._analysis, position, fields))
        )

    def _analyze(self, fields: Fields, job: Job) -> object:
        return self._analysis(morris_json.read_line(fields), fields, job)

    def _analysis(self, subject: Subject, fields: Fields, job: Job) -> object:
        seconds = fields.number("seconds", 1.0, 0.001, limits.SEARCH_SECONDS)
        return analyze(subject, self._tables, seconds=seconds, stop=job.stop).to_json()

    def _review(self, fields: Fields, job: Job) -> object:
        game = morris_json.read_line(fields)
        seconds = limits.seconds_a_ply(len(game.moves))
        return review(game, self._tables, seconds=seconds, progress=job, stop=job.stop).to_json()

    def _judge(self, fields: Fields, job: Job) -> object:
        """One more move after a line, as a review would judge it."""
        standing, move = morris_json.read_line(fields).standing(), fields.text("move")
        return review_move(standing, move, self._tables, seconds=_JUDGE_SECONDS, stop=job.stop).to_json()

    def _reply(self, fields: Fields, job: Job) -> object:
        player = Player(fields.text("level", LEVELS[-1]), self._tables, seconds=_REPLY_SECONDS)
        return {"move": str(player.choose(morris_json.read_line(fields), stop=job.stop))}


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
