"""Routes for a game's deadline and turn timers."""

import asyncio
from typing import Annotated

from fastapi import Body, Response

from app.api.auth import Seated, seat_router
from app.api.problems import refusals
from app.api.schemas import Answer, Submit
from app.core.wall_clock import current_time, zones
from engine.clock.commands import AnyAdjustment, SetClock
from engine.core.record import Record
from engine.core.refusal import Malformed
from engine.model.clock import ClockSettings

router = seat_router("/clock", tag="clock")

_WEEKLY = {
    "deadline": 1893776400,
    "weekly_in": "Europe/Berlin",
    "advance": {"to": "narration"},
    "turn_timer": {"seconds": 120, "then": "computer"},
}


class ServerTime(Record):
    now: float
    """In Unix seconds."""


@router.get("/time")
async def get_time(_: Seated) -> ServerTime:
    """The server's time, so that a client with a wrong clock can still count down correctly."""
    return ServerTime(now=current_time().now)


@router.put("", response_model=Answer, responses=refusals(409))
async def put_clock(
    submit: Submit, settings: Annotated[ClockSettings, Body(examples=[_WEEKLY])]
) -> Response:
    """The GM replaces the clock's settings. `{}` removes the clock."""
    if settings.weekly_in and settings.weekly_in not in await asyncio.to_thread(zones):
        detail = f"{settings.weekly_in!r} is no IANA time zone, such as Europe/Berlin."
        raise Malformed("unknown_zone", detail)
    return await submit(SetClock(settings=settings))


@router.post("/commands", response_model=Answer, responses=refusals(409))
async def post_clock_command(
    submit: Submit,
    command: Annotated[AnyAdjustment, Body(examples=[{"type": "extend", "seconds": 3600}])],
) -> Response:
    """The GM extends, pauses or resumes the deadline, or a battle's turn timer."""
    return await submit(command)
