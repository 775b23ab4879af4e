"""The webhooks of all a server's games: loading them, changing them and telling them of play."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from app.games import Games
from app.live import LiveGame
from app.settings import Settings
from app.storage.log import Update
from app.storage.webhooks import WebhookRow, WebhookStore
from app.webhooks.courier import Courier
from app.webhooks.herald import Herald
from app.webhooks.outbox import Outbox
from engine.actor import Audience

logger = logging.getLogger(__name__)


class Heralds:
    """Whoever changes a game's webhooks or chat ids holds that game's turn."""

    def __init__(self, games: Games, settings: Settings) -> None:
        self._games, self._settings = games, settings
        self._store, self._courier = WebhookStore(games.database), Courier()
        self._of_game = defaultdict[str, Herald](Herald)

    def __call__(self, live: LiveGame, updates: Sequence[Update]) -> None:
        if herald := self._of_game.get(live.id):
            herald.observe(live, updates)

    def of(self, live: LiveGame) -> Herald:
        return self._of_game.get(live.id) or Herald()

    async def put(self, live: LiveGame, row: WebhookRow) -> None:
        await self._store.put(row)
        self._drop(live, row.audience)
        self._adopt(row)
        self(live, ())

    async def remove(self, live: LiveGame, audience: Audience) -> None:
        await self._store.remove(live.id, audience)
        self._drop(live, audience)

    async def put_chat_id(self, live: LiveGame, seat: str, chat_id: str | None) -> None:
        await self._store.put_chat_id(live.id, seat, chat_id)
        chat_ids = self._of_game[live.id].chat_ids
        if chat_id:
            chat_ids[seat] = chat_id
        else:
            chat_ids.pop(seat, None)

    async def load(self) -> None:
        webhooks, chat_ids = await self._store.load()
        for row in webhooks:
            self._adopt(row)
        for it in chat_ids:
            self._of_game[it.game].chat_ids[it.seat] = it.chat_id

    async def watch_deadlines(self) -> None:
        """A reminder is due before the deadline itself would wake its game."""
        for id in await self._store.games_on_the_clock():
            try:
                if live := await self._games.get(id):
                    self(live, ())
            except Exception:
                logger.exception("Game %s could not be loaded for its reminders", id)

    def close(self) -> None:
        for herald in self._of_game.values():
            herald.close()

    def _adopt(self, row: WebhookRow) -> None:
        outbox = Outbox(row, self._settings, self._store, self._courier)
        self._of_game[row.game].outboxes[row.audience] = outbox

    def _drop(self, live: LiveGame, audience: Audience) -> None:
        if outbox := self.of(live).outboxes.pop(audience, None):
            outbox.close()


@asynccontextmanager
async def heralds(games: Games, settings: Settings) -> AsyncIterator[None]:
    every = Heralds(games, settings)
    await every.load()
    games.observers.append(every)
    watching = asyncio.create_task(every.watch_deadlines())
    try:
        yield
    finally:
        games.observers.remove(every)
        watching.cancel()
        every.close()
