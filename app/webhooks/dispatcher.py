"""When each webhook is sent a notice.

Only the server that gave a command tells of it, so that nothing is sent twice.
"""

from collections.abc import Iterable, Iterator, Sequence
from weakref import WeakKeyDictionary

from pydantic_core import from_json

from app.core.tasks import Errands
from app.games.live import LiveGame
from app.settings import Settings
from app.storage.log import Update
from app.storage.tallies import Tallies
from app.webhooks.messages import TOLD_OF, Call, Tidings, calls_in
from app.webhooks.notice import Notice
from app.webhooks.outbox import PostOffice
from engine.core.actor import Audience
from engine.core.record import without
from engine.core.values import Id

_Calls = dict[Id, Call]


class Heralds:
    def __init__(self, settings: Settings, tallies: Tallies, errands: Errands) -> None:
        self._post_office = PostOffice(settings, tallies, errands)
        self._calls = WeakKeyDictionary[LiveGame, dict[Audience, _Calls]]()
        """Who was being waited for, before the latest change."""

    def __call__(self, live: LiveGame, updates: Sequence[Update]) -> None:
        if not live.arrangements.webhooks:
            return
        before = self._calls.get(live, {})
        now = self._calls[live] = _calls_by_audience(live)
        for audience, _, events, _ in updates:
            if audience in now:
                tidings = _tidings(live, audience)
                self._post(live, audience, _of_events(tidings, events))
                self._post(
                    live, audience, tidings.of_turns(before.get(audience, {}), now[audience])
                )

    def call_players(self, live: LiveGame, battle: Id) -> None:
        """To a battle that the computer has given back, which no update tells of."""
        for audience, calls in _calls_by_audience(live).items():
            others = without(calls, battle)
            self._post(live, audience, _tidings(live, audience).of_turns(others, calls))

    def greet(self, live: LiveGame, audience: Audience) -> None:
        self._post(live, audience, [_tidings(live, audience).greeting()])

    def remind(self, live: LiveGame) -> list[Audience]:
        """Says which webhooks had anyone to remind."""
        due = {it: list(_tidings(live, it).of_orders()) for it in _audiences(live)}
        for audience, notices in due.items():
            self._post(live, audience, notices)
        return [audience for audience, notices in due.items() if notices]

    def _post(self, live: LiveGame, audience: Audience, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self._post_office.post(live, audience, notice)


def _audiences(live: LiveGame) -> list[Audience]:
    """A faction may have been removed."""
    return [it for it in live.sights if it in live.arrangements.webhooks]


def _calls_by_audience(live: LiveGame) -> dict[Audience, _Calls]:
    finishing = live.arrangements.finishing
    return {
        audience: calls_in(live.sights[audience].world, finishing) for audience in _audiences(live)
    }


def _tidings(live: LiveGame, audience: Audience) -> Tidings:
    arranged = live.arrangements
    return Tidings(audience, live.sights[audience].world, arranged.players(), arranged.chat_ids)


def _of_events(tidings: Tidings, events: str) -> Iterator[Notice]:
    if any(f'"type":"{it}"' in events for it in TOLD_OF):  # Most need not be parsed.
        yield from tidings.of_events(from_json(events))
