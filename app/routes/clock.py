"""Deadlines and turn timers."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Body, Response

from app.problems import refusals
from app.routes.access import Seated, SeatRoute
from app.routes.wire import Answer, Submit
from engine.clock.commands import AnyAdjustment, SetClock
from engine.clock.state import ClockSettings
from engine.record import Record

router = APIRouter(
    prefix="/api/games/{game}/clock",
    tags=["clock"],
    route_class=SeatRoute,
    responses=refusals(401, 403, 404, 422, 503),
)

_WEEKLY = {
    "deadline": "2030-01-04T18:00:00+01:00",
    "weekly_in": "Europe/Berlin",
    "advance": {"to": "narration"},
    "turn_timer": {"seconds": 120, "then": "computer"},
}


class ServerTime(Record):
    now: datetime


@router.get("/time")
async def get_time(_: Seated) -> ServerTime:
    """The time by which the countdowns run, for a client whose own clock may be wrong."""
    return ServerTime(now=datetime.now(UTC))


@router.put("", response_model=Answer, responses=refusals(409, 413))
async def put_clock(
    submit: Submit, settings: Annotated[ClockSettings, Body(examples=[_WEEKLY])]
) -> Response:
    """The GM replaces the clock's settings. `{}` takes the clock away."""
    return await submit(SetClock(settings=settings))


@router.post("/commands", response_model=Answer, responses=refusals(409, 413))
async def post_clock_command(
    submit: Submit,
    command: Annotated[AnyAdjustment, Body(examples=[{"type": "extend", "seconds": 3600}])],
) -> Response:
    """The GM extends, pauses or resumes the deadline, or a battle's turn timer."""
    return await submit(command)
