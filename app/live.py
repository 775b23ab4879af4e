"""A game in memory. It takes one command at a time: decide, commit, answer, broadcast."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from secrets import token_bytes
from typing import NamedTuple

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from app.listener import Close, Listener
from app.problems import bad_token, not_stored
from app.seats import Seat, hash_token
from app.storage.log import Entry, Log, Stored, Update, text
from app.updates import Sight, project
from app.wall_clock import present
from engine.actor import GM, Actor, Audience
from engine.campaign.planning import GiveOrder, RepeatOrders, SetReady
from engine.campaign.theatre import campaign_of
from engine.clock.timed import wake_at
from engine.decide import decide
from engine.dice import EVERY_SCOPE, Dice, Secret
from engine.game import Game
from engine.keys import Rekey
from engine.known import known
from engine.messages import Say
from engine.patch import diff
from engine.play import Command
from engine.record import dump
from engine.refusal import Illegal, Malformed, Refusal, Unknown
from engine.rewind import rewind_subject

logger = logging.getLogger(__name__)

Observer = Callable[["LiveGame", Sequence[Update]], None]
"""Told of each commit. With no updates, a game was loaded or its seats changed. It never waits."""


class Prepared(NamedTuple):
    """A command, and what comes with it from outside the game's state."""

    command: Command
    secrets: tuple[Secret, ...] = ()
    returning: Mapping[Audience, Sight] = {}
    """What audiences that it brings back knew when they left."""


def _overtaken() -> Illegal:
    detail = "Someone else has given orders here since you last looked. Look again."
    return Illegal("out_of_date", detail)


def _written(command: Command, guise: Audience | None) -> str:
    """As the log keeps it, and as a repeat under the same key must match it."""
    try:
        return text({type(command).__name__: dump(command)} | ({"as": guise} if guise else {}))
    except ValueError as error:  # Free-form JSON gets this far unchecked.
        detail = "The body holds text that is not Unicode, or is nested too deeply."
        raise Malformed("malformed", detail) from error


def _subjects(command: Command, before: Game, after: Game) -> list[str]:
    """All that it gave orders to. Repeating orders names no unit, but gives orders to many."""
    if not isinstance(command, RepeatOrders):
        return [command.subject] if command.subject else []
    earlier = campaign_of(before).plans
    return [
        GiveOrder(cycle=command.cycle, unit=unit, order=None).subject
        for faction, plans in campaign_of(after).plans.items()
        for unit in plans.orders.keys() - earlier[faction].orders.keys()
    ]


class LiveGame:
    def __init__(self, id: str, log: Log, stored: Stored, observers: Sequence[Observer]) -> None:
        self.id = id
        self.log = log
        self.listeners: set[Listener] = set()
        self.archived = False
        self._queue = asyncio.Lock()
        self._observers = observers
        self._adopt(stored)
        self._notify()

    def _adopt(self, stored: Stored) -> None:
        self.game, self.position, self.seeded = stored.game, stored.position, stored.seeded
        self.dice = Dice(stored.secret, stored.later_secrets)
        self.in_doubt = False  # Whether the log may hold more than memory does.
        self.seats = {seat.id: seat for seat in stored.seats}
        self.sights = {it: Sight(known(self.game, it), seq) for it, seq in stored.seqs.items()}

    def seat_for(self, token: str, guise: Audience | None = None) -> Seat:
        wanted = hash_token(token)
        for seat in self.seats.values():
            if seat.token_hash == wanted:
                return self._seated(seat, guise)
        raise bad_token()

    def _seated(self, seat: Seat, guise: Audience | None) -> Seat:
        if self.lost_its_faction(seat):
            raise bad_token()
        if guise and (guise not in self.sights or guise == GM):
            raise Unknown("unknown_audience", "Look as `public`, or as `faction:ID`.")
        return seat.in_guise(guise)

    def lost_its_faction(self, seat: Seat) -> bool:
        return seat.actor.audience not in self.sights

    def sight(self, seat: Seat) -> Sight:
        return self.sights[seat.actor.audience]

    def players(self) -> dict[str, Actor]:
        """The seats from which someone, or the computer, can give commands."""
        return {
            id: seat.actor
            for id, seat in self.seats.items()
            if (seat.token_hash or seat.actor.computer) and not seat.actor.read_only
        }

    def current(self, seat: Seat) -> Seat:
        """The seat as it is now. It may have been changed or revoked while its request waited."""
        now = self.seats.get(seat.id)
        if not now or now.token_hash != seat.token_hash:
            raise bad_token()
        return self._seated(now, seat.guise)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait in the game's queue."""
        async with self._queue:
            if self.in_doubt:
                await self._reload()
            yield

    async def submit(
        self,
        seat: Seat,
        command: Command,
        key: str | None = None,
        since: int | None = None,
        prepare: Callable[[], Awaitable[Prepared]] | None = None,
    ) -> str:
        """The answer, as JSON. It is on disk by the time that anyone hears of it.

        `prepare` runs in the game's turn, and gives what to carry out in the command's place.
        """
        written = _written(command, seat.guise)
        async with self.turn():
            seat = self.current(seat)
            seat.must_be_able_to_write()
            try:
                prepared = await prepare() if prepare else Prepared(command)
                return await self._run(seat, prepared, written, key, since)
            except Refusal:
                # A repeat is refused by the rules, or else by the log's index of keys. So the
                # log is searched only then, and a first try costs no read.
                if key and (answer := await self._first_answer(seat, key, written)):
                    return answer
                raise

    async def run(self, seat: Seat, command: Command) -> None:
        """A command of the server's own, whose seat need not exist. The caller holds the turn."""
        await self._run(seat, Prepared(command), _written(command, None), None, None)

    async def rekey(self, seat: Seat) -> None:
        """Move all future rolls to a new secret. The caller holds the turn."""
        prepared = Prepared(Rekey(), (Secret(EVERY_SCOPE, token_bytes()),))
        await self._run(seat, prepared, _written(prepared.command, None), None, None)

    async def _first_answer(self, seat: Seat, key: str, written: str) -> str | None:
        if not (earlier := await self.log.answered(seat.id, key)):
            return None
        if earlier.command != written:
            detail = "This Idempotency-Key was already used for another request."
            raise Malformed("key_reused", detail)
        return earlier.answer

    async def _check_fresh(self, seat: Seat, command: Command, since: int | None) -> None:
        if since is None or since == self.sight(seat).seq:
            return
        if since > self.sight(seat).seq:
            raise _overtaken()
        if isinstance(command, Say):  # It touches nothing that can be replaced or rewound.
            return
        rewinds = {rewind_subject(None), rewind_subject(getattr(command, "battle", None))}
        for by, subject in await self.log.subjects_since(seat.actor.audience, since):
            if subject in rewinds:
                raise Illegal(
                    "rewound", "The GM has rewound this since you last looked. Look again."
                )
            if subject == command.subject and by != seat.id:
                raise _overtaken()

    def must_be_in_play(self) -> None:
        if self.archived:
            raise Illegal("archived", "This game is archived: it can be read, but not changed.")

    async def _run(
        self, seat: Seat, prepared: Prepared, written: str, key: str | None, since: int | None
    ) -> str:
        self.must_be_in_play()
        command, secrets, _ = prepared
        dice = self.dice.changed(secrets) if secrets else self.dice
        if command.heavy:
            decided = await asyncio.to_thread(self._decide, seat, prepared, dice)
        else:
            decided = self._decide(seat, prepared, dice)
        game, changes, sights, updates = decided
        await self._check_fresh(seat, command, since)  # After deciding: 404 and 403 come first.
        audience = seat.actor.audience
        events = next((update.events for update in updates if update.audience == audience), "[]")
        answer = f'{{"seq":{sights[audience].seq},"events":{events}}}'
        entry = Entry(
            position=self.position + 1,
            seat=seat.id,
            command=written,
            changes=changes,
            updates=updates,
            subject=" ".join(_subjects(command, self.game, game)) or None,
            idempotency_key=key,
            answer=key and answer,
            secrets=secrets,
        )
        wake = wake_at(game, self.players()) if game.clock else None
        await self._commit(self.log.append(entry, game, wake))
        lost_a_faction = self.sights.keys() - sights.keys()
        self.game, self.position, self.sights, self.dice = game, entry.position, sights, dice
        if lost_a_faction:
            self._review_listeners()
        self._broadcast(updates)
        self._notify(updates)
        return answer

    def _decide(
        self, seat: Seat, prepared: Prepared, dice: Dice
    ) -> tuple[Game, str, dict[Audience, Sight], list[Update]]:
        game, told = decide(self.game, seat.actor, prepared.command, dice, present())
        before = {**self.sights, **prepared.returning} if prepared.returning else self.sights
        sights, updates = project(before, game, told, by=seat.actor.name)
        return game, text(diff(self.game, game)), sights, updates

    def _broadcast(self, updates: list[Update]) -> None:
        frames = {update.audience: update.frame() for update in updates}
        for listener in self.listeners:
            if frame := frames.get(listener.seat.actor.audience):
                listener.send(frame)

    def _notify(self, updates: Sequence[Update] = ()) -> None:
        for observer in self._observers:
            try:
                observer(self, updates)
            except Exception:  # The command is stored, so its answer must go out.
                logger.exception("An observer of game %s failed", self.id)

    async def put_seat(self, seat: Seat) -> None:
        """Add or change a seat. The caller holds the game's turn."""
        write = self.log.change_seat if seat.id in self.seats else self.log.add_seat
        await self._commit(write(seat))
        self.seats[seat.id] = seat
        self._review_listeners()
        self._notify()

    async def remove_seat(self, id: str, gm: Seat) -> None:
        """A seat that is gone cannot take back its `ready`, so the GM does that first."""
        campaign = self.game.campaign
        for faction, plans in campaign.plans.items() if campaign else ():
            if campaign and id in plans.ready:
                unready = SetReady(cycle=campaign.cycle, faction=faction, seat=id, ready=False)
                with suppress(Illegal):  # Outside Planning it no longer matters.
                    await self.run(gm, unready)
        await self._commit(self.log.remove_seat(id))
        del self.seats[id]
        self._review_listeners()
        self._notify()

    def _review_listeners(self) -> None:
        for listener in self.listeners:
            try:
                if self.current(listener.seat) != listener.seat:
                    listener.dismiss(Close.RECONNECT)
            except Refusal as refusal:
                listener.dismiss(Close.after(refusal))

    async def _commit(self, write: Awaitable[None]) -> None:
        try:
            await write
        except SQLAlchemyError as error:
            if not isinstance(error, IntegrityError):
                logger.error("Game %s could not be stored: %s", self.id, error)
            await self._reload()
            raise not_stored() from error

    async def _reload(self) -> None:
        """A commit that reported failure may still have landed. The log is the judge."""
        self.in_doubt = True
        if stored := await self.log.load():
            if stored.position != self.position:
                for listener in self.listeners:
                    listener.dismiss(Close.RECONNECT)
            self._adopt(stored)
            self._review_listeners()
