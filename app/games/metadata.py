"""A game's seats, webhooks and other settings. No rewind changes them, and no view holds them."""

from dataclasses import dataclass, field
from functools import cached_property

from app.games.seat import Seat
from engine.core.actor import Actor, Audience
from engine.core.record import Record
from engine.core.values import Id


class Channel(Record):
    """Where a webhook posts."""

    url: str = field(repr=False)
    service: str


@dataclass(frozen=True)
class GameMetadata:
    seats: dict[str, Seat]
    webhooks: dict[Audience, Channel] = field(default_factory=dict)
    chat_ids: dict[str, str] = field(default_factory=dict)
    """By seat: whom a notice mentions."""
    finishing: tuple[Id, ...] = ()
    """The battles in which the computer plays both sides."""
    archived: bool = False

    @cached_property
    def has_computer(self) -> bool:
        return bool(self.finishing) or any(seat.actor.computer for seat in self.seats.values())

    def players(self) -> dict[str, Actor]:
        """The seats from which someone, or the computer, can give commands."""
        return {
            id: seat.actor
            for id, seat in self.seats.items()
            if (seat.token_hash or seat.actor.computer) and not seat.actor.read_only
        }


DELETED = GameMetadata(seats={}, archived=True)
"""Marks a deleted game that is still in memory: it has no seats, and takes no commands."""
