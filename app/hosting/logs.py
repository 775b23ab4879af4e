"""The server's log: one JSON object on each line of stderr.

An exception's message may quote a token, a webhook's URL or a secret order. So the log gives an
exception's type and traceback, and its message only where that is known to be safe.
"""

import json
import logging
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from traceback import format_tb

from starlette.types import ASGIApp, Receive, Scope, Send

from engine.core.refusal import Refusal

logger = logging.getLogger(__name__)

_GAME = re.compile(r"\b[Gg]ame ([0-9a-f]{16})\b")
_FRAME = re.compile(r'^  File ".+", line \d+, in \S+\n', re.MULTILINE)


def start_logging(level: str) -> None:
    """`level` is for War Council. Libraries stay at warning, since lower levels quote secrets."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("app").setLevel(level.upper())


class JsonLines(logging.Formatter):
    """Adds a `game` field if the message says "game ID", and any `extra={"fields": ...}`."""

    def format(self, record: logging.LogRecord) -> str:
        message = _message(record)
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": message,
            **getattr(record, "fields", {}),
        }
        if game := _GAME.search(message):
            line["game"] = game[1]
        if record.exc_info and (error := record.exc_info[1]):
            line["exception"] = _summary(error)
            line["traceback"] = "".join(_traceback(error, set()))
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    text = _summary(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    if isinstance(record.args, tuple) and record.args:
        text %= tuple(
            _summary(arg) if isinstance(arg, BaseException) else arg for arg in record.args
        )
    return _first_line(text)  # On later lines, asyncio quotes the task and its exception.


def _summary(error: BaseException) -> str:
    kind = type(error).__name__
    if isinstance(error, Refusal):
        return f"{kind}: {error.code}"
    if isinstance(error, OSError) and error.strerror:
        return f"{kind}: {error.strerror}"
    if kind == "OperationalError":  # Every driver's name for trouble with the database itself.
        return f"{kind}: {_first_line(str(error))}"
    return kind


def _first_line(text: str) -> str:
    return text.partition("\n")[0]


def _traceback(error: BaseException, seen: set[int]) -> Iterator[str]:
    """A traceback as Python prints it, causes first, but without unsafe messages."""
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *members):
        if cause and id(cause) not in seen:
            yield from _traceback(cause, seen)
    yield "Traceback (most recent call last):\n"
    # A worker's frames come back as the text of an exception that was never raised.
    yield from format_tb(error.__traceback__) or _FRAME.findall(str(error))
    yield f"{_summary(error)}\n"


class ErrorLoggingMiddleware:
    """Logs an exception that nothing handled, with the route and the game that uvicorn lacks."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception:
            game = f"game {scope.get('path_params', {}).get('game')}"
            where = game if _GAME.fullmatch(game) else "the server"  # A path may hold anything.
            fields = {"route": route_of(scope), "method": scope.get("method", scope["type"])}
            logger.exception("A bug in %s", where, extra={"fields": fields})


def route_of(scope: Scope) -> str:
    """The template that a request matched, which holds nothing that the caller wrote."""
    return scope["route"].path if "route" in scope else "none"
