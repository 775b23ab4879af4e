"""Sends requests to a chat service within its rate limits, retrying only after a 429."""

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

from app.webhooks.formatting import Service

TIMEOUT_S = 15
MOST_TRIES = 5
LONGEST_WAIT_S = 3600
DEFAULT_WAIT_S = 5

# httpcore's debug log lists each response's headers, and a redirect's may hold the secret URL.
logging.getLogger("httpcore").setLevel(logging.WARNING)


class Undelivered(Exception):
    """The reason, for the GM. It never quotes httpx or the service, which may reveal the URL."""


class RateLimiter:
    """Works out when one URL may next be called."""

    def __init__(self, service: Service) -> None:
        self.lock = asyncio.Lock()
        self._rates = service.rates
        self._calls = deque[float](maxlen=max(count for count, _ in service.rates))
        self._held_until = 0.0

    def free_at(self) -> float:
        calls = self._calls
        windows = (calls[-count] + span for count, span in self._rates if len(calls) >= count)
        return max([self._held_until, *windows])

    def is_expired(self) -> bool:
        """Whether this limiter is unused and no longer delays anything, so can be dropped."""
        window_ends = max(self._calls, default=0) + max(span for _, span in self._rates)
        return not self.lock.locked() and monotonic() > max(window_ends, self._held_until)

    def record_call(self, at: float, hold: float) -> None:
        self._calls.append(at)
        self._held_until = at + hold


class Sender:
    """Uses httpx's bare transport, because httpx's client logs URLs and can follow redirects."""

    def __init__(self) -> None:
        self._transport: httpx.AsyncHTTPTransport | None = None
        self._limiters = dict[str, RateLimiter]()
        self._agent = f"WarCouncil/{version('warcouncil')}"

    def limiter_for(self, url: str, service: Service) -> RateLimiter:
        """Games and factions that share a URL share its limits."""
        self._limiters = {at: old for at, old in self._limiters.items() if not old.is_expired()}
        return self._limiters.setdefault(url, RateLimiter(service))

    async def deliver(
        self, request: httpx.Request, limiter: RateLimiter, wanted: Callable[[], bool]
    ) -> None:
        request.headers["user-agent"] = self._agent
        for _ in range(MOST_TRIES):
            await asyncio.sleep(limiter.free_at() - monotonic())
            if not wanted():
                return
            hold = 0.0
            try:
                status, hold = await self._call(request)
            finally:
                limiter.record_call(monotonic(), hold)
            if httpx.codes.is_success(status):
                return
            if status != httpx.codes.TOO_MANY_REQUESTS:
                break
        raise Undelivered(_explain_status(status))

    async def _call(self, request: httpx.Request) -> tuple[int, float]:
        """Return the status, and the seconds that the service asks us to wait."""
        if not self._transport:  # Made in a thread, as loading certificates would stall games.
            # No keep-alive: a request that fails on a stale connection cannot safely be resent.
            limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
            self._transport = await asyncio.to_thread(httpx.AsyncHTTPTransport, limits=limits)
        try:
            async with (
                asyncio.timeout(TIMEOUT_S),
                aclosing(await self._transport.handle_async_request(request)) as response,
            ):
                return response.status_code, await _requested_wait(response)
        except TimeoutError:
            raise Undelivered(f"The service gave no answer in {TIMEOUT_S} seconds.") from None
        except (httpx.HTTPError, OSError):
            raise Undelivered("The service could not be reached, or hung up.") from None


async def _requested_wait(response: httpx.Response) -> float:
    headers = response.headers
    exhausted = headers.get("x-ratelimit-remaining") == "0"
    asked = [headers.get("x-ratelimit-reset-after")] if exhausted else []
    limited = response.status_code == httpx.codes.TOO_MANY_REQUESTS
    if limited:
        asked.append(headers.get("retry-after"))
        with suppress(ValueError, TypeError, KeyError):  # Only Discord says it in the body too.
            asked.append(from_json(await anext(response.aiter_raw(4096), b""))["retry_after"])
    seconds = []
    for value in asked:
        with suppress(ValueError, TypeError, OverflowError):
            if value is not None and math.isfinite(float(value)):
                seconds.append(float(value))
    return min(max(seconds, default=DEFAULT_WAIT_S if limited else 0), LONGEST_WAIT_S)


def _explain_status(status: int) -> str:
    if httpx.codes.is_redirect(status):
        return f"The service answered with a redirect ({status}), and those are not followed."
    if status in (401, 403, 404, 410):
        return f"The service no longer accepts this webhook ({status}). Make a new one."
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return f"The service asked for a slower pace (429), {MOST_TRIES} times running."
    return f"The service refused the notice ({status})."
