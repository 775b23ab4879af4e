"""Refuses a request whose body is too large, or too deeply nested, as the body is read."""

from typing import Any

from fastapi import HTTPException, Request
from starlette.types import Message, Receive

from app.core.limits import MEGABYTE, TOO_DEEP, is_too_deep
from engine.core.refusal import Malformed


class LimitedRequest(Request):
    def __init__(self, request: Request, largest_body: int) -> None:
        super().__init__(request.scope, _limited(request, largest_body))

    async def json(self) -> Any:
        if is_too_deep(await self.body()):
            raise Malformed("malformed", TOO_DEEP)
        return await super().json()


def _limited(request: Request, limit: int) -> Receive:
    """Starlette's own limit answers in plain text, where the API promises a problem."""
    declared, received = int(request.headers.get("content-length", 0)), 0

    async def receive() -> Message:
        nonlocal received
        if declared <= limit:
            message = await request.receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"This request's body may be {limit // MEGABYTE} MB at most.")

    return receive
