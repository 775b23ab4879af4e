"""All the games of a server: starting one, loading it when it is asked for, and letting it go."""

import asyncio
import hashlib
import secrets
from dataclasses import replace
from typing import TypeVar

from app.listener import Close
from app.live import LiveGame, Observer
from app.problems import bad_token
from app.seats import GM_SEAT, Seat, first_seats
from app.storage.archive import archived_games
from app.storage.database import Database
from app.storage.log import Entry, Log, Stored, text
from app.updates import project
from engine.dice import Dice
from engine.record import dump
from engine.scenario import Scenario, start

T = TypeVar("T")


class Games:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.observers: list[Observer] = []
        self._live: dict[str, LiveGame] = {}
        self._loading: dict[str, asyncio.Task[LiveGame | None]] = {}

    def observer(self, kind: type[T]) -> T:
        return next(it for it in self.observers if isinstance(it, kind))

    async def create(
        self, scenario: Scenario, seed: str | None, pictures: dict[str, bytes]
    ) -> tuple[str, dict[str, str]]:
        """The new game's id, and each seat's token."""
        stored, entry, tokens = await asyncio.to_thread(_begin, scenario, seed)
        id = secrets.token_hex(8)
        await Log(self.database, id).create(stored, entry, pictures)
        return id, tokens

    def loaded(self, id: str) -> LiveGame | None:
        """The game, if it is in memory and in play."""
        live = self._live.get(id)
        return live if live and not live.archived else None

    def retire(self, live: LiveGame) -> None:
        """Forget a game, so that the next call loads it anew. The caller holds its turn.

        Services and waiting requests still hold the old one. It is left with no clock, battle,
        computer or GM, so that each of them finds nothing more to do.
        """
        del self._live[live.id]
        live.archived = True
        live.game = replace(live.game, clock=None, battles={})
        live.seats = {
            id: seat
            for id, seat in live.seats.items()
            if seat.actor.role != "gm" and not seat.actor.computer
        }
        for listener in live.listeners:
            listener.dismiss(Close.RECONNECT)
        for observer in self.observers:
            observer(live, ())

    async def get(self, id: str) -> LiveGame | None:
        if live := self._live.get(id):
            if live.in_doubt:
                async with live.turn():  # Taking a turn settles it.
                    pass
            return live
        if id not in self._loading:
            self._loading[id] = asyncio.create_task(self._load(id))
        return await asyncio.shield(self._loading[id])

    async def _load(self, id: str) -> LiveGame | None:
        log = Log(self.database, id)
        try:
            if stored := await log.load():
                archived = id in await archived_games(self.database)
                self._live[id] = LiveGame(id, log, stored, () if archived else self.observers)
                self._live[id].archived = archived
            return self._live.get(id)
        finally:
            del self._loading[id]

    async def admit(self, id: str, token: str, guise: str | None) -> tuple[LiveGame, Seat]:
        """An unknown game is refused like a wrong token, so that ids cannot be probed."""
        if live := await self.get(id):
            return live, live.seat_for(token, guise)
        raise bad_token()


def dice_secret(seed: str | None) -> bytes:
    return secrets.token_bytes() if seed is None else hashlib.sha256(seed.encode()).digest()


def _begin(scenario: Scenario, seed: str | None) -> tuple[Stored, Entry, dict[str, str]]:
    secret = dice_secret(seed)
    game, told = start(scenario, Dice(secret))
    sights, updates = project({}, game, told, by="GM")
    issued = [seat.reissued() for seat in first_seats(game)]
    stored = Stored(
        game=game,
        position=0,
        seqs={audience: sight.seq for audience, sight in sights.items()},
        seats=[seat for seat, _ in issued],
        secret=secret,
        seeded=seed is not None,
    )
    entry = Entry(
        0,
        GM_SEAT,
        text({"Scenario": dump(replace(scenario, pictures={}))}),
        text(dump(game)),
        updates,
    )
    return stored, entry, {seat.id: token for seat, token in issued}
