"""Notices on their way. They are in memory only, so a restart sends nothing twice."""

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
from app.core.allow_list import vet_url
from app.core.tasks import Errands
from app.games.live import LiveGame
from app.games.metadata import Channel
from app.settings import Settings
from app.storage.tallies import Tallies
from app.webhooks.notice import Notice
from app.webhooks.queries import note_outcome
from app.webhooks.sender import Courier, Undelivered
from app.webhooks.services import SERVICES
from engine.core.actor import Audience
from engine.core.refusal import Refusal

logger = logging.getLogger(__name__)

MOST_WAITING = 50

# Maps and long reports must not use up the threads that every game's commands need.
_SCRIBE = ThreadPoolExecutor(1, "scribe")


def notices_for(audience: Audience) -> str:
    """The topic under which those that wait are tallied."""
    return f"notices for {audience}"


class _Address(NamedTuple):
    live: LiveGame
    audience: Audience
    channel: Channel

    @property
    def is_current(self) -> bool:
        return self.live.arrangements.webhooks.get(self.audience) == self.channel


class PostOffice:
    """An outbox for each webhook, for as long as it has something to send."""

    def __init__(self, settings: Settings, tallies: Tallies, errands: Errands) -> None:
        self._settings, self._tallies, self._errands = settings, tallies, errands
        self._courier = Courier()
        self._outboxes: dict[_Address, deque[Notice]] = {}
        self._opened = 0

    def post(self, live: LiveGame, audience: Audience, notice: Notice) -> None:
        """It returns at once."""
        to = _Address(live, audience, live.arrangements.webhooks[audience])
        if to not in self._outboxes:
            self._opened += 1
            self._errands.start(f"outbox {self._opened}", partial(self._send_all, to))
        waiting = self._outboxes.get(to, ())
        kept = deque(it for it in waiting if not notice.topic or it.topic != notice.topic)
        if len(kept) >= MOST_WAITING:
            kept.popleft()
            why = "Too many notices were waiting, so the oldest was dropped."
            self._errands.start(f"an overflow in game {live.id}", partial(self._note, to, why))
        kept.append(notice)
        self._outboxes[to] = kept
        self._tally(to, len(kept) - len(waiting))

    def _tally(self, to: _Address, amount: int) -> None:
        self._tallies.add(to.live.id, notices_for(to.audience), amount)

    async def _send_all(self, to: _Address) -> None:
        while waiting := self._outboxes[to]:
            notice = waiting.popleft()
            if to.is_current:
                await self._note(to, await self._failure_to_send(to, notice))
            self._tally(to, -1)
        del self._outboxes[to]

    async def _note(self, to: _Address, failure: str | None) -> None:
        live, audience, channel = to
        with suppress(SQLAlchemyError):  # The notices that wait matter more.
            await note_outcome(live.log.database, live.id, audience, channel.url, failure)

    async def _failure_to_send(self, to: _Address, notice: Notice) -> str | None:
        try:
            # The list may have been shortened since the GM saved the URL.
            url = vet_url(to.channel.url, self._settings.webhook_hosts)
            requests = await asyncio.wrap_future(_SCRIBE.submit(self._write, to, url, notice))
            pace = self._courier.pace_of(to.channel.url, SERVICES[to.channel.service])
            async with pace.turn:
                for request in requests:
                    await self._courier.deliver(request, pace, wanted=lambda: to.is_current)
        except (Undelivered, Refusal) as failure:
            return str(failure)
        except Exception as error:  # Only its kind, since its words may quote the URL.
            logger.error("A notice of game %s hit %s", to.live.id, type(error).__name__)
            return "The server hit a bug while sending a notice."
        return None

    def _write(self, to: _Address, url: httpx.URL, notice: Notice) -> list[httpx.Request]:
        service, origin = SERVICES[to.channel.service], self._settings.public_origin
        picture = None
        if notice.map_of and service.largest_picture:
            drawn = draw_map(notice.map_of, to.audience)
            picture = drawn if len(drawn) <= service.largest_picture else None
        *most, last = service.messages(notice, origin and f"{origin}/games/{to.live.id}")
        return [
            *(service.request(url, it, None) for it in most),
            service.request(url, last, picture),
        ]
