"""The Morris routes. The page keeps the game, so each request brings all that its answer needs."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from horsemill.errors import InputError, LimitError
from horsemill.machine import Progress
from horsemill.morris.analysis.analyze import analyze
from horsemill.morris.analysis.player import LEVELS, Player
from horsemill.morris.analysis.puzzles.hunt import find_puzzles
from horsemill.morris.analysis.puzzles.puzzle import THEMES, Puzzle
from horsemill.morris.analysis.review.reviewer import review
from horsemill.morris.rules.boards import NINE
from horsemill.morris.rules.position import Position
from horsemill.morris.rules.rule_set import CLASSIC, RULE_SETS, Rules
from horsemill.morris.tables import Tablebase
from horsemill.text import decode
from horsemill.web import limits, morris_json
from horsemill.web.fields import Fields, read_body
from horsemill.web.jobs import Jobs
from horsemill.web.pasted import read_pasted

LINES = NINE.lines
POINT_NAMES = NINE.names

_REPLY_SECONDS = 1.0
_REVIEW_SECONDS_A_PLY = 0.1


class MorrisRoutes:
    def __init__(self, tables: Tablebase, jobs: Jobs) -> None:
        self._tables = tables
        self._jobs = jobs

    def routes(self) -> list[Route]:
        posts = (_view, _check, _read, _pgn, _svg, self._review, self._reply, self._puzzle)
        return [
            Route("/api/morris/analyze", self._analyze),
            Route("/_page/morris/setup", _setup),
            *(Route(f"/_page/morris/{post.__name__[1:]}", post, methods=["POST"]) for post in posts),
        ]

    async def _analyze(self, request: Request) -> Response:
        fields = Fields.from_query(request, ("position", "rules", "seconds"))
        position = Position.parse(fields.text("position"), rules=fields.text("rules", CLASSIC.name))
        seconds = fields.number("seconds", 1.0, 0.001, limits.SEARCH_SECONDS)
        analysis = await self._jobs.run(
            request, "search", lambda _: analyze(position, self._tables, seconds=seconds)
        )
        return JSONResponse(analysis.to_json())

    async def _review(self, request: Request) -> Response:
        game = morris_json.read_line(await Fields.from_body(request))
        seconds = min(_REVIEW_SECONDS_A_PLY, limits.REVIEW_SECONDS / max(1, len(game.moves)))
        judged = await self._jobs.run(
            request,
            "search",
            lambda progress: review(game, self._tables, seconds=seconds, progress=progress).to_json(),
        )
        return JSONResponse(judged)

    async def _reply(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        game = morris_json.read_line(fields)
        player = Player(fields.text("level", LEVELS[-1]), self._tables, seconds=_REPLY_SECONDS)
        move = await self._jobs.run(request, "search", lambda _: player.choose(game))
        return JSONResponse({"move": str(move)})

    async def _puzzle(self, request: Request) -> Response:
        fields = await Fields.from_body(request)
        rules, seed = Rules.named(fields.text("rules")), fields.integer("seed", 0, 0, 2**32)
        theme = fields.choice("theme", THEMES) if fields.has("theme") else None

        def find(progress: Progress) -> list[Puzzle]:
            found = find_puzzles(
                self._tables,
                rules=rules,
                count=1,
                theme=theme,
                seed=seed,
                seconds=limits.PUZZLE_SECONDS,
                progress=progress,
            )
            return list(found)

        puzzles = await self._jobs.run(request, "search", find)
        if not puzzles:
            raise LimitError(
                f"no such puzzle turned up within {limits.PUZZLE_SECONDS:g} seconds; "
                "try again or choose another theme"
            )
        return JSONResponse(puzzles[0].to_json())


async def _setup(request: Request) -> Response:
    return JSONResponse(
        {
            "points": POINT_NAMES,
            "lines": [morris_json.names(line) for line in LINES],
            "start": str(Position.start()),
            "rules": [rules.name for rules in RULE_SETS],
            "levels": LEVELS,
            "themes": THEMES,
        }
    )


async def _view(request: Request) -> Response:
    return JSONResponse(morris_json.view(morris_json.read_line(await Fields.from_body(request))))


async def _check(request: Request) -> Response:
    """Whether every move of a record is legal, which a change of rules may undo."""
    fields = await Fields.from_body(request)
    try:
        await run_in_threadpool(morris_json.read_record, fields)
    except InputError:
        return JSONResponse(False)
    return JSONResponse(True)


async def _pgn(request: Request) -> Response:
    fields = await Fields.from_body(request)
    text = await run_in_threadpool(lambda: morris_json.read_record(fields).pgn())
    return Response(text, media_type="application/x-chess-pgn")


async def _svg(request: Request) -> Response:
    game = morris_json.read_line(await Fields.from_body(request))
    return Response(game.position.svg(game.moves[-1] if game.moves else None), media_type="image/svg+xml")


async def _read(request: Request) -> Response:
    rules = Rules.named(Fields.from_query(request, ("rules",)).text("rules", CLASSIC.name))
    text = decode(await read_body(request), "the record")
    return JSONResponse(await run_in_threadpool(read_pasted, text, rules))
