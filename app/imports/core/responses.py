"""Answering a request from a worker process, so that a large file stalls no game."""

from collections.abc import Callable

from fastapi import Request, Response

from app.api.runtime import runtime_of
from app.storage.log import text
from engine.core.record import Record, dump


async def json_from_worker(
    request: Request, work: Callable[..., Record], *args: object
) -> Response:
    """Run `work(*args)` in a worker. The worker also serializes the result, which may be large."""
    answer = await runtime_of(request).workers.run(_serialized, work, *args)
    return Response(answer, media_type="application/json")


def _serialized(work: Callable[..., Record], *args: object) -> str:
    return text(dump(work(*args)))
