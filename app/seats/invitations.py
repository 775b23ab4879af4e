"""Handing out seats' links."""

from fastapi import Request

from app.api.runtime import origin_of
from app.core.links import seat_link
from app.games.live import LiveGame
from app.games.seat import Seat
from engine.core.record import Record
from engine.core.refusal import Illegal


class Invitation(Record):
    """Shown once: the server keeps only a hash of the token."""

    token: str
    link: str


class CreatedGame(Record):
    id: str
    seats: dict[str, Invitation]


def invitations(request: Request, game: str, tokens: dict[str, str]) -> dict[str, Invitation]:
    return {seat: _invitation(request, game, token) for seat, token in tokens.items()}


async def reissue(live: LiveGame, seat: Seat, request: Request) -> Invitation:
    """Stores the seat with a new token, which ends its old link."""
    if live.lost_its_faction(seat):
        detail = "That seat's faction has been removed. Give the seat something else to command."
        raise Illegal("faction_removed", detail)
    seat, token = seat.reissued()
    await live.put_seat(seat)
    return _invitation(request, live.id, token)


def _invitation(request: Request, game: str, token: str) -> Invitation:
    return Invitation(token=token, link=seat_link(origin_of(request), game, token))
