"""The log: a JSON object to a line, on stderr.

An exception's own words may quote anything that the code held: a token, a webhook's URL, a secret
order. So the log gives its type and where it was raised, and its words only where they are safe.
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
    """The level is for War Council's own lines. Libraries stay at warnings: below, they quote."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("app").setLevel(level.upper())


class JsonLines(logging.Formatter):
    """A message that says "game ID" gets a `game` field. Others come as `extra={"fields": ...}`."""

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
            line["exception"] = _named(error)
            line["traceback"] = "".join(_traceback(error, set()))
        return json.dumps(line)


def _message(record: logging.LogRecord) -> str:
    text = _named(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    if isinstance(record.args, tuple) and record.args:
        text %= tuple(_named(it) if isinstance(it, BaseException) else it for it in record.args)
    return _first_line(text)  # Under it, asyncio quotes the task and its exception.


def _named(error: BaseException) -> str:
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
    """As Python prints it, causes first."""
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (error.__cause__ or error.__context__, *members):
        if cause and id(cause) not in seen:
            yield from _traceback(cause, seen)
    yield "Traceback (most recent call last):\n"
    # A worker's frames come back as the text of an exception that was never raised.
    yield from format_tb(error.__traceback__) or _FRAME.findall(str(error))
    yield f"{_named(error)}\n"


class LoggedBugs:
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
