"""For the host: the list of the server's games, and a new link for a GM who lost theirs."""

from datetime import datetime

from fastapi import Request

from app.api.auth import host_router
from app.api.problems import refusals
from app.api.runtime import runtime_of
from app.games import queries as games
from app.games.seat import GM_SEAT
from app.seats.invitations import Invitation, reissue
from engine.core.record import Record
from engine.core.refusal import Unknown

router = host_router(tag="host")


class ListedGame(Record):
    id: str
    name: str
    created_at: datetime
    archived: bool


@router.get("/games")
async def list_games(request: Request) -> list[ListedGame]:
    """The games on this server, newest first."""
    return [ListedGame(**row) for row in await games.list_games(runtime_of(request).database)]


@router.post("/games/{game}/gm-link", responses=refusals(404, 422))
async def reissue_gm_link(game: str, request: Request) -> Invitation:
    """Give the GM a new link. The old one stops working."""
    if live := await runtime_of(request).games.get(game):
        async with live.lock():
            if GM_SEAT in live.seats:  # Or else it was deleted while this waited.
                return await reissue(live, live.seats[GM_SEAT], request)
    raise Unknown("unknown_game", "There is no such game on this server.")
