"""One request to a service: at its pace, at most once, and again only after a 429."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable
from contextlib import aclosing, suppress
from importlib.metadata import version
from time import monotonic

import httpx
from pydantic_core import from_json

from app.webhooks.services import Service

PATIENCE_S = 15
MOST_TRIES = 5
LONGEST_HOLD_S = 3600
USUAL_HOLD_S = 5

# Its debugging lines list each answer's headers, and a redirect's may repeat the URL.
logging.getLogger("httpcore").setLevel(logging.WARNING)


class Undelivered(Exception):
    """Says why, for the GM. It quotes neither httpx nor the service: both may give the URL."""


class Pace:
    """When one URL may next be called."""

    def __init__(self, service: Service) -> None:
        self.turn = asyncio.Lock()
        self._rates = service.rates
        self._calls = deque[float](maxlen=max(count for count, _ in service.rates))
        self._held_until = 0.0

    def free_at(self) -> float:
        calls = self._calls
        windows = (calls[-count] + span for count, span in self._rates if len(calls) >= count)
        return max([self._held_until, *windows])

    def is_spent(self) -> bool:
        """Whether a new one would do as well."""
        last_felt = max(self._calls, default=0) + max(span for _, span in self._rates)
        return not self.turn.locked() and monotonic() > max(last_felt, self._held_until)

    def note_call(self, at: float, hold: float) -> None:
        self._calls.append(at)
        self._held_until = at + hold


class Courier:
    """It uses httpx's bare transport. Logging URLs and following redirects are the client's."""

    def __init__(self) -> None:
        self._transport: httpx.AsyncHTTPTransport | None = None
        self._paces = dict[str, Pace]()
        self._agent = f"WarCouncil/{version('warcouncil')}"

    def pace_of(self, url: str, service: Service) -> Pace:
        """Games and factions that share a URL share its limits."""
        self._paces = {at: it for at, it in self._paces.items() if not it.is_spent()}
        return self._paces.setdefault(url, Pace(service))

    async def deliver(self, request: httpx.Request, pace: Pace, wanted: Callable[[], bool]) -> None:
        request.headers["user-agent"] = self._agent
        for _ in range(MOST_TRIES):
            await asyncio.sleep(pace.free_at() - monotonic())
            if not wanted():
                return
            hold = 0.0
            try:
                status, hold = await self._call(request)
            finally:
                pace.note_call(monotonic(), hold)
            if httpx.codes.is_success(status):
                return
            if status != httpx.codes.TOO_MANY_REQUESTS:
                break
        raise Undelivered(_explained(status))

    async def _call(self, request: httpx.Request) -> tuple[int, float]:
        """The status, and how long the service asks to be left alone."""
        if not self._transport:  # Reading the certificates would stall the games.
            # An idle connection may have been closed, and what failed on it could not be resent.
            limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
            self._transport = await asyncio.to_thread(httpx.AsyncHTTPTransport, limits=limits)
        try:
            async with (
                asyncio.timeout(PATIENCE_S),
                aclosing(await self._transport.handle_async_request(request)) as response,
            ):
                return response.status_code, await _hold(response)
        except TimeoutError:
            raise Undelivered(f"The service gave no answer in {PATIENCE_S} seconds.") from None
        except (httpx.HTTPError, OSError):
            raise Undelivered("The service could not be reached, or hung up.") from None


async def _hold(response: httpx.Response) -> float:
    headers = response.headers
    spent = headers.get("x-ratelimit-remaining") == "0"
    asked = [headers.get("x-ratelimit-reset-after")] if spent else []
    limited = response.status_code == httpx.codes.TOO_MANY_REQUESTS
    if limited:
        asked.append(headers.get("retry-after"))
        with suppress(ValueError, TypeError, KeyError):  # Only Discord says it in the body too.
            asked.append(from_json(await anext(response.aiter_raw(4096), b""))["retry_after"])
    seconds = []
    for it in asked:
        with suppress(ValueError, TypeError, OverflowError):
            if it is not None and math.isfinite(float(it)):
                seconds.append(float(it))
    return min(max(seconds, default=USUAL_HOLD_S if limited else 0), LONGEST_HOLD_S)


def _explained(status: int) -> str:
    if httpx.codes.is_redirect(status):
        return f"The service answered with a redirect ({status}), and those are not followed."
    if status in (401, 403, 404, 410):
        return f"The service no longer accepts this webhook ({status}). Make a new one."
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return f"The service asked for a slower pace (429), {MOST_TRIES} times running."
    return f"The service refused the notice ({status})."
