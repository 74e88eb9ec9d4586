"""The application: static files, routes, and errors as JSON."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from horsemill.errors import HorsemillError, InputError, MissingTableError
from horsemill.morris.tables import Tablebase
from horsemill.web.chase_routes import ChaseRoutes
from horsemill.web.coach_routes import CoachRoutes
from horsemill.web.guard import Guard, refusal
from horsemill.web.jobs import Jobs
from horsemill.web.morris_routes import MorrisRoutes
from horsemill.web.puzzle_routes import PuzzleRoutes

_STATIC = Path(__file__).with_name("static")
# Spelled out because `mimetypes` reads the Windows registry, where .js is often text/plain.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(tables: Tablebase, jobs: Jobs) -> ASGIApp:
    """Routes under /api are public. Those under /_page serve the page alone, and change with it."""

    async def progress(request: Request) -> Response:
        return JSONResponse(jobs.progress(request.query_params.get("ticket", "")))

    app = Starlette(
        routes=[
            *MorrisRoutes(tables, jobs).routes(),
            *PuzzleRoutes(tables, jobs).routes(),
            *CoachRoutes(tables, jobs).routes(),
            *ChaseRoutes(jobs).routes(),
            Route("/_page/progress", progress),
            *(_static_route(file) for file in sorted(_STATIC.rglob("*")) if file.suffix in _MEDIA_TYPES),
        ],
        exception_handlers=dict.fromkeys(
            (HTTPException, HorsemillError, ClientDisconnect, MemoryError, Exception), _explain
        ),
    )
    return Guard(app)


def _static_route(file: Path) -> Route:
    """Files are read once, at the start, so no request ever leads to the disk."""
    content = file.read_bytes()
    # Browsers ask for the icon again whenever the address changes, which is at every move.
    headers = {"Cache-Control": "max-age=86400"} if file.name == "icon.svg" else None

    async def send(request: Request) -> Response:
        return Response(content, headers=headers, media_type=_MEDIA_TYPES[file.suffix])

    name = file.relative_to(_STATIC).as_posix()
    return Route("/" if name == "index.html" else f"/_page/static/{name}", send)


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            response = refusal(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case InputError():
            return refusal(400, error.cause, error.place)
        case ClientDisconnect():
            return refusal(400, "the request was given up")
        case MissingTableError():
            return refusal(409, error.cause, error.place)
        case HorsemillError():
            return refusal(500, error.cause, error.place)
        case MemoryError():
            return refusal(500, "out of memory")
        case _:
            return refusal(500, "internal error; the server's terminal has the details")
