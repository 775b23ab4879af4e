"""Queues each webhook's notices. They are kept only in memory, so a restart repeats none."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import httpx
from sqlalchemy.exc import SQLAlchemyError

from app.campaigns.map_picture import draw_map
from app.core.allow_list import check_webhook_url
from app.core.tasks import NamedTasks
from app.games.live import LiveGame
from app.games.metadata import Channel
from app.settings import Settings
from app.storage.tallies import Tallies
from app.webhooks.notices import Notice
from app.webhooks.queries import record_outcome
from app.webhooks.sender import Sender, Undelivered
from app.webhooks.services import SERVICES
from engine.core.actor import Audience
from engine.core.refusal import Refusal

logger = logging.getLogger(__name__)

MOST_WAITING = 50

# Maps and long reports must not use up the threads that every game's commands need.
_FORMATTER = ThreadPoolExecutor(1, "webhook-formatter")


def tally_topic(audience: Audience) -> str:
    """The topic under which an audience's waiting notices are counted across servers."""
    return f"notices for {audience}"


class _Destination(NamedTuple):
    live: LiveGame
    audience: Audience
    channel: Channel

    @property
    def is_current(self) -> bool:
        """False once the GM has replaced or removed the webhook."""
        return self.live.metadata.webhooks.get(self.audience) == self.channel


class Outboxes:
    """A queue and a sending task for each webhook that has notices waiting."""

    def __init__(self, settings: Settings, tallies: Tallies, tasks: NamedTasks) -> None:
        self._settings, self._tallies, self._tasks = settings, tallies, tasks
        self._sender = Sender()
        self._outboxes: dict[_Destination, deque[Notice]] = {}
        self._opened = 0

    def post(self, live: LiveGame, audience: Audience, notice: Notice) -> None:
        """Queue a notice, without waiting for it to be sent."""
        to = _Destination(live, audience, live.metadata.webhooks[audience])
        if to not in self._outboxes:
            self._opened += 1
            self._tasks.start(f"outbox {self._opened}", partial(self._send_all, to))
        waiting = self._outboxes.get(to, ())
        kept = deque(old for old in waiting if not notice.topic or old.topic != notice.topic)
        if len(kept) >= MOST_WAITING:
            kept.popleft()
            why = "Too many notices were waiting, so the oldest was dropped."
            self._tasks.start(f"an overflow in game {live.id}", partial(self._record, to, why))
        kept.append(notice)
        self._outboxes[to] = kept
        self._tally(to, len(kept) - len(waiting))

    def _tally(self, to: _Destination, amount: int) -> None:
        self._tallies.add(to.live.id, tally_topic(to.audience), amount)

    async def _send_all(self, to: _Destination) -> None:
        while waiting := self._outboxes[to]:
            notice = waiting.popleft()
            if to.is_current:
                await self._record(to, await self._try_to_send(to, notice))
            self._tally(to, -1)
        del self._outboxes[to]

    async def _record(self, to: _Destination, failure: str | None) -> None:
        live, audience, channel = to
        with suppress(SQLAlchemyError):  # Sending the remaining notices matters more.
            await record_outcome(live.log.database, live.id, audience, channel.url, failure)

    async def _try_to_send(self, to: _Destination, notice: Notice) -> str | None:
        """Return why the notice could not be sent, or None if it was sent."""
        try:
            # The allow-list may have changed since the GM saved the URL.
            url = check_webhook_url(to.channel.url, self._settings.webhook_hosts)
            requests = await asyncio.wrap_future(
                _FORMATTER.submit(self._build_requests, to, url, notice)
            )
            limiter = self._sender.limiter_for(to.channel.url, SERVICES[to.channel.service])
            async with limiter.lock:
                for request in requests:
                    await self._sender.deliver(request, limiter, wanted=lambda: to.is_current)
        except (Undelivered, Refusal) as failure:
            return str(failure)
        except Exception as error:  # Log only the type, as the message may quote the secret URL.
            logger.error("A notice of game %s hit %s", to.live.id, type(error).__name__)
            return "The server hit a bug while sending a notice."
        return None

    def _build_requests(
        self, to: _Destination, url: httpx.URL, notice: Notice
    ) -> list[httpx.Request]:
        service, origin = SERVICES[to.channel.service], self._settings.public_origin
        picture = None
        if notice.map_of and service.largest_picture:
            drawn = draw_map(notice.map_of, to.audience)
            picture = drawn if len(drawn) <= service.largest_picture else None
        *most, last = service.messages(notice, origin and f"{origin}/games/{to.live.id}")
        requests = [service.request(url, message, None) for message in most]
        return [*requests, service.request(url, last, picture)]
