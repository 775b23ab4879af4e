"""A game as its seats read it."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.problems import refusals
from app.routes.access import Seated, SeatRoute
from app.routes.wire import LAST_SEQ, Page, View, json

router = APIRouter(
    prefix="/api/games/{game}",
    tags=["games"],
    route_class=SeatRoute,
    responses=refusals(401, 422, 503),
)


@router.get("", response_model=View)
async def get_view(caller: Seated) -> Response:
    """The game as the caller knows it."""
    live, seat = caller
    return json(await asyncio.to_thread(live.sight(seat).view, live.seeded))


@router.get("/events", response_model=Page)
async def get_events(
    caller: Seated, after: Annotated[int, Query(ge=0, le=LAST_SEQ)] = 0
) -> Response:
    """A page of the events that the caller may see, from the oldest."""
    live, seat = caller
    return json(await live.log.events(seat.actor.audience, after, live.sight(seat).seq))
