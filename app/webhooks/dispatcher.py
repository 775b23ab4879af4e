"""Watches each game, and decides when each of its webhooks is sent a notice.

Only the server that ran a command sends its notices, so nothing is sent twice.
"""

from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from pydantic_core import from_json

from app.core.tasks import NamedTasks
from app.games.live import LiveGame
from app.settings import Settings
from app.storage.log import Update
from app.storage.tallies import Tallies
from app.webhooks.notices import Notice, NoticeWriter, Prompt, prompts_in
from app.webhooks.outbox import Outboxes
from engine.core.actor import Audience
from engine.core.record import without
from engine.core.values import Id

_Prompts = dict[Id, Prompt]


class WebhookDispatcher:
    def __init__(self, settings: Settings, tallies: Tallies, tasks: NamedTasks) -> None:
        self._outboxes = Outboxes(settings, tallies, tasks)
        self._prompts = WeakKeyDictionary[LiveGame, dict[Audience, _Prompts]]()
        """Whom each battle was waiting for before the game's latest change."""

    def __call__(self, live: LiveGame, updates: Sequence[Update]) -> None:
        if not live.metadata.webhooks:
            return
        before = self._prompts.get(live, {})
        now = self._prompts[live] = _prompts_by_audience(live)
        for audience, _, events, _ in updates:
            if audience in now:
                writer = _writer(live, audience)
                self._post(live, audience, writer.event_notices(from_json(events)))
                turns = writer.turn_notices(before.get(audience, {}), now[audience])
                self._post(live, audience, turns)

    def notify_turn(self, live: LiveGame, battle: Id) -> None:
        """Say whose turn it is in a battle that the computer gave back, which makes no update."""
        for audience, prompts in _prompts_by_audience(live).items():
            others = without(prompts, battle)
            self._post(live, audience, _writer(live, audience).turn_notices(others, prompts))

    def send_test(self, live: LiveGame, audience: Audience) -> None:
        self._post(live, audience, [_writer(live, audience).test_notice()])

    def remind(self, live: LiveGame) -> list[Audience]:
        """Queue "orders due", and return the audiences that had anyone to remind."""
        reminded = []
        for audience in _audiences(live):
            if notices := list(_writer(live, audience).orders_due()):
                self._post(live, audience, notices)
                reminded.append(audience)
        return reminded

    def _post(self, live: LiveGame, audience: Audience, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self._outboxes.post(live, audience, notice)


def _audiences(live: LiveGame) -> list[Audience]:
    """The audiences with a webhook, except those whose faction has been removed."""
    return [audience for audience in live.projections if audience in live.metadata.webhooks]


def _prompts_by_audience(live: LiveGame) -> dict[Audience, _Prompts]:
    finishing = live.metadata.finishing
    return {
        audience: prompts_in(live.projections[audience].world, finishing)
        for audience in _audiences(live)
    }


def _writer(live: LiveGame, audience: Audience) -> NoticeWriter:
    metadata, world = live.metadata, live.projections[audience].world
    return NoticeWriter(audience, world, metadata.players(), metadata.chat_ids)
