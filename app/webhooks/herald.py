"""One game's webhooks, and when each is sent a notice."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from time import time

from pydantic_core import from_json

from app.live import LiveGame
from app.storage.log import Update
from app.webhooks.notice import Notice
from app.webhooks.outbox import Outbox
from app.webhooks.tidings import TOLD_OF, Call, Tidings, calls_in
from engine.actor import PUBLIC, Audience
from engine.clock.timed import running_deadline
from engine.values import Id

REMINDERS_S = (24 * 3600, 3600)
"""How long before a deadline."""


class Herald:
    def __init__(self) -> None:
        self.outboxes: dict[Audience, Outbox] = {}
        self.chat_ids: dict[str, str] = {}
        """By seat."""
        self._calls: dict[Audience, dict[Id, Call]] = {}
        self._deadline: float | None = None
        self._reminders: asyncio.Task[None] | None = None

    def observe(self, live: LiveGame, updates: Sequence[Update] = ()) -> None:
        """With no updates it only takes note of how things stand, so a restart repeats nothing."""
        heard = {it.audience: it.events for it in updates}
        for audience in self._audiences(live):
            if audience in heard:
                self._post(audience, self._news(self.tidings(live, audience), heard[audience]))
            elif not updates:
                self._calls[audience] = calls_in(live.sights[audience].world)
        self._follow_deadline(live)

    def remind(self, live: LiveGame) -> list[Audience]:
        """Says which webhooks had anyone to remind."""
        due = {it: list(self.tidings(live, it).of_orders()) for it in self._audiences(live)}
        for audience, notices in due.items():
            self._post(audience, notices)
        return [audience for audience, notices in due.items() if notices]

    def tidings(self, live: LiveGame, audience: Audience) -> Tidings:
        return Tidings(audience, live.sights[audience].world, live.players(), self.chat_ids)

    def close(self) -> None:
        if self._reminders:
            self._reminders.cancel()
        for outbox in self.outboxes.values():
            outbox.close()

    def _audiences(self, live: LiveGame) -> list[Audience]:
        """A faction may have been removed."""
        return [it for it in self.outboxes if it in live.sights]

    def _post(self, audience: Audience, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self.outboxes[audience].post(notice)

    def _news(self, tidings: Tidings, events: str) -> Iterator[Notice]:
        if any(f'"type":"{it}"' in events for it in TOLD_OF):  # Most need not be parsed.
            yield from tidings.of_events(from_json(events))
        now = calls_in(tidings.world)
        # Another service may have loaded the game before the webhooks were read.
        before = self._calls.get(tidings.audience, {} if '"type":"turn"' in events else now)
        self._calls[tidings.audience] = now
        yield from tidings.of_turns(before, now)

    def _follow_deadline(self, live: LiveGame) -> None:
        due = running_deadline(live.sights[PUBLIC].world)
        if (ends := due.ends if due else None) != self._deadline:
            if self._reminders:
                self._reminders.cancel()
            self._deadline = ends
            self._reminders = asyncio.create_task(self._remind_before(live, ends)) if ends else None

    async def _remind_before(self, live: LiveGame, deadline: float) -> None:
        for ahead in REMINDERS_S:
            # One whose time is past may have gone out before a restart.
            if (wait := deadline - ahead - time()) > 0:
                await asyncio.sleep(wait)
                self.remind(live)
