"""The route that gives a seat its dice record."""

import asyncio

from fastapi import Response

from app.api.auth import Seated, seat_router
from app.api.schemas import json
from app.history.dice_audit.record import DiceRecord, record_of
from app.history.queries import logged_updates
from engine.core.record import dump

router = seat_router("", tag="dice")


@router.get("/record", response_model=DiceRecord)
async def get_dice_record(caller: Seated) -> Response:
    """The hashes, keys, rolls and GM overrides that the caller knows, for `warcouncil verify`."""
    live, audience = caller.live, caller.seat.actor.audience
    updates = await logged_updates(live.log, audience, live.position)
    return await asyncio.to_thread(
        lambda: json(dump(record_of(live.game.name, audience, live.seeded, updates)))
    )
