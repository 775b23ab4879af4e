"""One webhook's waiting notices. They are in memory only, so a restart sends nothing twice."""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import time

import httpx
from sqlalchemy.exc import SQLAlchemyError

from app.map_picture import draw_map
from app.settings import Settings
from app.storage.webhooks import WebhookRow, WebhookStore
from app.webhooks.allow_list import vet_url
from app.webhooks.courier import Courier, Undelivered
from app.webhooks.notice import Notice
from app.webhooks.services import SERVICES
from engine.refusal import Refusal

logger = logging.getLogger(__name__)

MOST_WAITING = 50

# Maps and long reports must not use up the threads that every game's commands need.
_SCRIBE = ThreadPoolExecutor(1, "scribe")


class Outbox:
    def __init__(
        self, row: WebhookRow, settings: Settings, store: WebhookStore, courier: Courier
    ) -> None:
        self.row = row
        self.service = SERVICES[row.service]
        self._settings, self._store, self._courier = settings, store, courier
        self._pace = courier.pace_of(row.url, self.service)
        self._queue = deque[Notice]()
        self._sender: asyncio.Task[None] | None = None
        self._in_hand = 0

    @property
    def waiting(self) -> int:
        return len(self._queue) + self._in_hand

    def post(self, notice: Notice) -> None:
        """It returns at once."""
        if notice.topic:
            self._queue = deque(it for it in self._queue if it.topic != notice.topic)
        if len(self._queue) >= MOST_WAITING:
            self._queue.popleft()
            self._fail("Too many notices were waiting, so the oldest was dropped.")
        self._queue.append(notice)
        if not self._sender or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())

    def close(self) -> None:
        if self._sender:
            self._sender.cancel()

    def _fail(self, why: str) -> None:
        self.row.failed_at, self.row.failure = time(), why

    async def _send_all(self) -> None:
        while self._queue:
            self._in_hand = 1
            try:
                await self._send(self._queue.popleft())
                self.row.delivered_at = time()
            except (Undelivered, Refusal) as failure:
                self._fail(str(failure))
            except Exception as error:  # Only its kind, since its words may quote the URL.
                logger.error("A notice of game %s hit %s", self.row.game, type(error).__name__)
                self._fail("The server hit a bug while sending a notice.")
            with suppress(SQLAlchemyError):  # The GM still sees it, until the server stops.
                await self._store.note_outcome(self.row)
            self._in_hand = 0

    async def _send(self, notice: Notice) -> None:
        # The list may have been shortened since the GM saved the URL.
        url = vet_url(self.row.url, self._settings.webhook_hosts)
        requests = await asyncio.wrap_future(_SCRIBE.submit(self._write, url, notice))
        async with self._pace.turn:
            for request in requests:
                await self._courier.deliver(request, self._pace)

    def _write(self, url: httpx.URL, notice: Notice) -> list[httpx.Request]:
        service, origin = self.service, self._settings.public_origin
        picture = None
        if notice.map_of and service.largest_picture:
            drawn = draw_map(notice.map_of, self.row.audience)
            picture = drawn if len(drawn) <= service.largest_picture else None
        *most, last = service.messages(notice, origin and f"{origin}/games/{self.row.game}")
        return [
            *(service.request(url, it, None) for it in most),
            service.request(url, last, picture),
        ]
