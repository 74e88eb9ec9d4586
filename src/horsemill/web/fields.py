"""A request's query or JSON body, read into checked values."""

import json
from collections.abc import Collection, Mapping
from typing import Self

from starlette.exceptions import HTTPException
from starlette.requests import Request

from horsemill.errors import InputError, LimitError, ParseError
from horsemill.web import limits

_FLAGS = {"": True, "1": True, "true": True, "0": False, "false": False}


async def read_body(request: Request) -> bytes:
    too_large = HTTPException(413, f"the request is larger than the limit of {limits.BODY_BYTES:,} bytes")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.BODY_BYTES:
            raise too_large
    return bytes(body)


class Fields:
    """Named values from a client. Each reader raises an InputError whose place is the field."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, Mapping):
            raise ParseError("expected a JSON object")
        self.values: Mapping[str, object] = values

    @classmethod
    def from_query(cls, request: Request, known: Collection[str]) -> Self:
        """A mistyped parameter is refused: ignoring it would answer another question than the one asked."""
        values: dict[str, str] = {}
        for spelling, value in request.query_params.multi_items():
            name = spelling.replace("-", "_")
            if name not in known:
                raise InputError(f"unknown parameter {spelling!r}; this route takes {', '.join(known)}")
            if name in values:
                raise InputError("is given twice", name)
            values[name] = value
        return cls(values)

    @classmethod
    async def from_body(cls, request: Request) -> Self:
        body = await read_body(request)
        try:
            values = json.loads(body)
        except (ValueError, RecursionError):
            raise ParseError("the request is not readable JSON") from None
        return cls(values)

    def has(self, name: str) -> bool:
        return self.values.get(name) not in (None, "")

    def text(self, name: str, default: str | None = None) -> str:
        value = self.values[name] if self.has(name) else default
        if value is None:
            raise InputError("is missing", name)
        return _text(name, value)

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.text(name, default)
        if value not in choices:
            raise InputError(f"must be one of {', '.join(choices)}", name)
        return value

    def flag(self, name: str) -> bool:
        value = _FLAGS.get(str(self.values.get(name, False)).lower())
        if value is None:
            raise InputError("must be true or false", name)
        return value

    def number(self, name: str, default: float, low: float, high: float) -> float:
        try:
            value = float(str(self.values[name])) if self.has(name) else default
        except ValueError:
            raise ParseError("must be a number", name) from None
        if not low <= value <= high:
            raise LimitError(f"must be from {low:,.15g} to {high:,.15g}", name)
        return value

    def integer(self, name: str, default: int, low: int, high: int) -> int:
        value = self.number(name, default, low, high)
        if value != int(value):
            raise ParseError("must be a whole number", name)
        return int(value)

    def limit(self, name: str, default: int | None, low: int, high: int) -> int | None:
        """A whole number, or None for `off` or 0."""
        if not self.has(name):
            return default
        return None if str(self.values[name]).lower() in ("off", "0") else self.integer(name, low, low, high)

    def items(self, name: str) -> list[object]:
        value = self.values.get(name, [])
        if not isinstance(value, list):
            raise ParseError("must be a list", name)
        return value

    def texts(self, name: str) -> list[str]:
        return [_text(name, item) for item in self.items(name)]

    def inner(self, name: str) -> "Fields":
        return Fields(self.values.get(name, {}))

    def text_by_name(self, name: str) -> dict[str, str]:
        inner = self.inner(name)
        return {_text(name, key): inner.text(key, "") for key in inner.values}


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise ParseError("must be text", name)
    # JSON can spell half a surrogate pair, which no answer could then encode.
    return value.encode(errors="replace").decode()
