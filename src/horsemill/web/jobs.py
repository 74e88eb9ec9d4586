"""Long work, run beside the event loop and given up when nobody waits for it any more."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Literal, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from horsemill.errors import LimitError
from horsemill.web import limits
from horsemill.web.fields import Fields

T = TypeVar("T")
Lane = Literal["search", "small solve", "large solve"]

# Each kind of work queues apart, so that a crowd of one kind holds up no other.
_AT_ONCE: dict[Lane, int] = {"search": 8, "small solve": 8, "large solve": 3}
_WATCH_SECONDS = 0.1


class _Abandoned(BaseException):
    """Raised from the progress callback. Not an Exception, so that no solver's fallback catches it."""


class Job:
    """The progress callback of one piece of work. `stop` tells a search that nobody waits for it."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self.stage = ""
        self.fraction = 0.0

    def __call__(self, stage: str, fraction: float) -> None:
        if self.stop.is_set():
            raise _Abandoned
        self.stage, self.fraction = stage, fraction


class Jobs:
    def __init__(self) -> None:
        self.closing = False
        self._lanes = {lane: threading.Semaphore(count) for lane, count in _AT_ONCE.items()}
        self._by_ticket: dict[str, Job] = {}

    async def run(self, request: Request, lane: Lane, work: Callable[[Job], T]) -> T:
        """The result of `work`, which is stopped at its next progress report if the client leaves."""
        job, result = Job(), Future[T]()
        ticket = request.headers.get("x-ticket", "")
        self._by_ticket[ticket] = job
        # A daemon, so that Ctrl-C need not wait for a solve.
        threading.Thread(target=self._work, args=(lane, job, work, result), daemon=True).start()
        waiting = asyncio.wrap_future(result)
        started = time.monotonic()
        try:
            while not (await asyncio.wait([waiting], timeout=_WATCH_SECONDS))[0]:
                await self._check_wanted(request, started)
            return waiting.result()
        finally:
            job.stop.set()
            waiting.cancel()
            self._by_ticket.pop(ticket, None)

    def route(self, game: str, answer: Callable[[Fields, Job], object]) -> Route:
        """A search for the page, named after `answer`, which turns the request's fields into JSON."""

        async def respond(request: Request) -> Response:
            fields = await Fields.from_body(request)
            return JSONResponse(await self.run(request, "search", lambda job: answer(fields, job)))

        return Route(f"/_page/{game}/{answer.__name__.lstrip('_')}", respond, methods=["POST"])

    def progress(self, ticket: str) -> dict[str, object]:
        job = self._by_ticket.get(ticket, Job())
        return {"stage": job.stage, "fraction": job.fraction}

    async def _check_wanted(self, request: Request, started: float) -> None:
        if self.closing:
            raise HTTPException(503, "the server is stopping")
        if await request.is_disconnected():
            raise ClientDisconnect
        if time.monotonic() - started > limits.JOB_SECONDS:
            raise LimitError(
                f"no answer within the server's limit of {limits.JOB_SECONDS:g} seconds; "
                "the command line has no such limit"
            )

    def _work(self, lane: Lane, job: Job, work: Callable[[Job], T], result: Future[T]) -> None:
        with self._lanes[lane], contextlib.suppress(_Abandoned):
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(work(job))
                except Exception as error:
                    result.set_exception(error)
