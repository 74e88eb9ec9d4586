"""The door of the server: whom it answers, and the headers on every answer."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from horsemill.web import limits

# Any port, since a tunnel may forward another one here. The name is what DNS rebinding cannot forge.
_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refusal(status: int, cause: str, place: str | None = None) -> Response:
    body = {"error": f"{place}: {cause}" if place else cause, "place": place, "cause": cause}
    # A cause may quote the request, which can hold lone surrogates that UTF-8 cannot carry.
    return JSONResponse(
        {name: text and text.encode(errors="replace").decode() for name, text in body.items()}, status
    )


class Guard:
    """ASGI middleware that turns away other sites and adds the security headers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        refused = _check(scope) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_with_headers)


def _check(scope: Scope) -> Response | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "").lower()
    if not _LOOPBACK_HOST.fullmatch(host):
        return refusal(403, "foreign Host: this server answers only as 127.0.0.1 or localhost")
    if any(origin.lower() != f"http://{host}" for origin in headers.getlist("origin")):
        return refusal(403, "foreign Origin: this server answers only its own page")
    # Another site's image or frame sends no Origin, yet would start a solve. A followed link is welcome.
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if from_elsewhere and headers.get("sec-fetch-dest") != "document":
        return refusal(403, "foreign site: this server answers only its own page")
    if len(scope["path"]) + len(scope["query_string"]) > limits.ADDRESS_BYTES:
        return refusal(414, f"the address is longer than the limit of {limits.ADDRESS_BYTES:,} bytes")
    return None
