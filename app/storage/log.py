"""One game's rows: how they are written, and what is read back from them."""

import asyncio
import sys
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import NamedTuple

import json_merge_patch
from pydantic_core import from_json, to_json
from sqlalchemy import Connection, bindparam, delete, func, insert, or_, update
from sqlmodel import col, select

from app.seats import Seat
from app.storage.database import Database, Write
from app.storage.tables import (
    EntryRow,
    GameRow,
    PictureRow,
    SeatRow,
    SecretRow,
    SnapshotRow,
    UpdateRow,
)
from engine.actor import Actor, Audience
from engine.dice import Secret
from engine.game import Game
from engine.record import Json, dump, load

SNAPSHOT_EVERY = 250
UPDATES_TO_A_PAGE = 200

_ADD_GAME = insert(GameRow)
_ADD_SEAT = insert(SeatRow)
_ADD_ENTRY = insert(EntryRow)
_ADD_UPDATE = insert(UpdateRow)
_ADD_PICTURE = insert(PictureRow)
_ADD_SECRET = insert(SecretRow)
_ADD_SNAPSHOT = insert(SnapshotRow)
_SET_WAKE = update(GameRow).where(col(GameRow.id) == bindparam("of_game"))
_THE_SEAT = (col(SeatRow.game) == bindparam("of_game"), col(SeatRow.id) == bindparam("of_seat"))
_CHANGE_SEAT = update(SeatRow).where(*_THE_SEAT)
_REMOVE_SEAT = delete(SeatRow).where(*_THE_SEAT)


def text(value: object) -> str:
    return to_json(value).decode()


class Update(NamedTuple):
    """What one audience is told of one command, as JSON that is stored and sent as it is."""

    audience: Audience
    seq: int
    events: str
    patch: str

    def frame(self) -> str:
        return f'{{"type":"update","seq":{self.seq},"events":{self.events},"patch":{self.patch}}}'


class Entry(NamedTuple):
    position: int
    seat: str
    command: str
    changes: str
    updates: list[Update]
    subject: str | None = None
    """What it gave orders to. Spaces separate several."""
    idempotency_key: str | None = None
    answer: str | None = None
    secrets: tuple[Secret, ...] = ()


class Answered(NamedTuple):
    command: str
    answer: str


class Stored(NamedTuple):
    """A game as the log has it."""

    game: Game
    position: int
    seqs: dict[Audience, int]
    seats: list[Seat]
    secret: bytes
    seeded: bool
    later_secrets: tuple[Secret, ...] = ()


class Log:
    def __init__(self, database: Database, game: str) -> None:
        self.database = database
        self.game = game
        self._wake_at: float | None = None

    async def create(self, stored: Stored, first: Entry, pictures: dict[str, bytes]) -> None:
        game = {
            "id": self.game,
            "name": stored.game.name,
            "secret": stored.secret.hex(),
            "seeded": stored.seeded,
            "created_at": datetime.now(UTC),
        }
        drawn = [
            (_ADD_PICTURE, {"game": self.game, "id": id, "data": it}) for id, it in pictures.items()
        ]
        await self.database.commit(
            [(_ADD_GAME, game), *drawn, *self._new_seats(stored.seats), *self._rows(first)]
        )

    async def append(self, entry: Entry, game: Game, wake_at: float | None = None) -> None:
        write = [*self._rows(entry)]
        if wake_at != self._wake_at:
            write.append((_SET_WAKE, {"of_game": self.game, "wake_at": wake_at}))
        if entry.position % SNAPSHOT_EVERY == 0:
            state = await asyncio.to_thread(lambda: text(dump(game)))
            snapshot = {"game": self.game, "position": entry.position, "state": state}
            write.append((_ADD_SNAPSHOT, snapshot))
        await self.database.commit(write)
        self._wake_at = wake_at

    def _rows(self, entry: Entry) -> Write:
        place = {"game": self.game, "position": entry.position}
        row = {
            "at": datetime.now(UTC),
            "seat": entry.seat,
            "command": entry.command,
            "subject": entry.subject,
            "changes": entry.changes,
            "idempotency_key": entry.idempotency_key,
            "answer": entry.answer,
        }
        updates = [(_ADD_UPDATE, place | update._asdict()) for update in entry.updates]
        secrets = [
            (_ADD_SECRET, place | {"scope": scope, "secret": value.hex()})
            for scope, value in entry.secrets
        ]
        return [(_ADD_ENTRY, place | row), *updates, *secrets]

    async def add_seat(self, seat: Seat) -> None:
        await self.database.commit(self._new_seats([seat]))

    def _new_seats(self, seats: Iterable[Seat]) -> Write:
        return [
            (
                _ADD_SEAT,
                {"game": self.game, "id": seat.id, "rank": seat.rank, **_seat_columns(seat)},
            )
            for seat in seats
        ]

    async def change_seat(self, seat: Seat) -> None:
        which = {"of_game": self.game, "of_seat": seat.id}
        await self.database.commit([(_CHANGE_SEAT, which | _seat_columns(seat))])

    async def remove_seat(self, id: str) -> None:
        await self.database.commit([(_REMOVE_SEAT, {"of_game": self.game, "of_seat": id})])

    async def load(self) -> Stored | None:
        return await self.database.read(self._load)

    def _load(self, connection: Connection) -> Stored | None:
        row = connection.execute(select(GameRow).where(GameRow.id == self.game)).first()
        if not row:
            return None
        self._wake_at = row.wake_at
        game, position = self._replay(connection)
        last_seq = select(func.max(UpdateRow.seq)).where(UpdateRow.game == self.game)
        seqs = {
            audience: connection.scalar(last_seq.where(UpdateRow.audience == audience)) or 0
            for audience in game.audiences
        }
        in_order = select(SeatRow).where(SeatRow.game == self.game).order_by(col(SeatRow.rank))
        seats = [
            Seat(
                id=seat.id,
                rank=seat.rank,
                actor=load(Actor, from_json(seat.actor)),
                token_hash=seat.token_hash,
            )
            for seat in connection.execute(in_order)
        ]
        changes = (
            select(SecretRow.scope, SecretRow.secret)
            .where(SecretRow.game == self.game)
            .order_by(col(SecretRow.position), col(SecretRow.scope))
        )
        later = tuple(Secret(scope, bytes.fromhex(it)) for scope, it in connection.execute(changes))
        return Stored(game, position, seqs, seats, bytes.fromhex(row.secret), row.seeded, later)

    async def state_at(self, position: int) -> Game:
        """As that entry left it."""
        return await self.database.read(lambda connection: self._replay(connection, position)[0])

    def _replay(self, connection: Connection, until: int = sys.maxsize) -> tuple[Game, int]:
        """The last snapshot and the changes since. No rule is run again."""
        snapshot = connection.execute(
            select(SnapshotRow.position, SnapshotRow.state)
            .where(SnapshotRow.game == self.game, SnapshotRow.position <= until)
            .order_by(col(SnapshotRow.position).desc())
            .limit(1)
        ).first()
        position, state = (snapshot.position, from_json(snapshot.state)) if snapshot else (-1, {})
        since = (
            select(EntryRow.position, EntryRow.changes)
            .where(EntryRow.game == self.game, EntryRow.position > position)
            .where(EntryRow.position <= until)
            .order_by(col(EntryRow.position))
        )
        for entry in connection.execute(since):
            position, state = (
                entry.position,
                json_merge_patch.merge(state, from_json(entry.changes)),
            )
        return load(Game, state), position

    async def events(
        self, audience: Audience, after: int, until: int, types: Collection[str] = ()
    ) -> Json:
        """One page, as `{events, next?}`, of some types or all. It never splits a `seq`."""
        query = (
            select(UpdateRow.seq, UpdateRow.events)
            .where(UpdateRow.game == self.game, UpdateRow.audience == audience)
            .where(UpdateRow.seq > after, UpdateRow.seq <= until)
            .order_by(col(UpdateRow.seq))
            .limit(UPDATES_TO_A_PAGE)
        )
        if types:
            marks = (col(UpdateRow.events).contains(f'"type":{text(it)}') for it in types)
            query = query.where(or_(*marks))

        def page(connection: Connection) -> Json:
            rows = connection.execute(query).all()
            told = (event for row in rows for event in from_json(row.events))
            events = [event for event in told if not types or event["type"] in types]
            more = len(rows) == UPDATES_TO_A_PAGE and rows[-1].seq < until
            return {"events": events, "next": rows[-1].seq} if more else {"events": events}

        return await self.database.read(page)

    async def picture(self, id: str) -> bytes | None:
        query = select(PictureRow.data).where(PictureRow.game == self.game, PictureRow.id == id)
        return await self.database.read(lambda connection: connection.scalar(query))

    async def answered(self, seat: str, key: str) -> Answered | None:
        """The command that a seat sent with this idempotency key, and the answer that it got."""
        query = select(EntryRow.command, EntryRow.answer).where(
            EntryRow.game == self.game, EntryRow.seat == seat, EntryRow.idempotency_key == key
        )
        row = await self.database.read(lambda connection: connection.execute(query).first())
        return Answered(*row) if row else None

    async def subjects_since(self, audience: Audience, since: int) -> list[tuple[str, str]]:
        """The seat and the subject of each order that the audience heard of after a seq."""
        query = (
            select(EntryRow.seat, EntryRow.subject)
            .where(UpdateRow.game == self.game, UpdateRow.audience == audience)
            .where(UpdateRow.seq > since, col(EntryRow.subject).is_not(None))
            .where(EntryRow.game == self.game, EntryRow.position == UpdateRow.position)
            .distinct()
        )
        found = await self.database.read(lambda connection: connection.execute(query).all())
        return [(seat, it) for seat, subjects in found for it in subjects.split()]


def _seat_columns(seat: Seat) -> Json:
    return {"actor": text(dump(seat.actor)), "token_hash": seat.token_hash}


async def waking_games(database: Database) -> dict[str, float]:
    """When each game that has a countdown under way must next wake."""
    query = select(GameRow.id, GameRow.wake_at).where(col(GameRow.wake_at).is_not(None))
    return await database.read(
        lambda connection: {row.id: row.wake_at for row in connection.execute(query)}
    )


async def list_games(database: Database) -> list[Json]:
    """The newest first."""
    query = select(GameRow.id, GameRow.name, GameRow.created_at).order_by(
        col(GameRow.created_at).desc()
    )
    return await database.read(
        lambda connection: [row._asdict() for row in connection.execute(query)]
    )
