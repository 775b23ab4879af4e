"""Routes to list the points of a game's history, preview a rewind, rewind and resume."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import Body, Query, Response

from app.api.auth import Seated, seat_router
from app.api.problems import refusals
from app.api.schemas import LAST_SEQ, Answer, Submit, json
from app.games.live import LiveGame
from app.history.queries import logged_updates
from app.history.rewind.service import cycle_of_orders, prepare, state_before
from app.history.rewind.timeline import Point, PointKind, Timeline
from engine.core.actor import GM
from engine.core.record import Record, dump
from engine.core.values import Id
from engine.history.dice_keys import published_keys, scope_name
from engine.history.pause import Resume
from engine.history.rewind import Rewind, check_can_go_back, place_in_words, scopes_with_new_dice

router = seat_router("/rewind", tag="rewind")

POINTS_PER_PAGE = 50

Position = Annotated[int, Query(ge=1, le=LAST_SEQ)]


class Points(Record):
    points: list[Point]
    """From the newest."""
    next: int | None = None
    """The `before` of the next page, if there is one."""


class RewindPreview(Record):
    to: str
    """Where the game or the battle would stand, in words."""
    undone: list[Point]
    """The newest 50."""
    undone_count: int
    restored_count: int
    """Commands that an earlier rewind undid, and that would stand again."""
    keeps_orders: bool
    new_dice_for: list[str]
    """The battles and cycles that get new dice whatever is chosen, by name."""


def _seat_names(live: LiveGame) -> dict[str, str]:
    """Each seat's name, followed by its faction's unless the two are the same."""
    names = {}
    for seat in live.metadata.seats.values():
        name, faction = seat.actor.name, live.game.factions.get(seat.actor.faction or "")
        names[seat.id] = f"{name} of {faction.name}" if faction and faction.name != name else name
    return names


@router.get("/points", response_model=Points)
async def list_rewind_points(
    caller: Seated,
    before: Position = LAST_SEQ,
    battle: Id | None = None,
    kind: Annotated[tuple[PointKind, ...], Query(max_length=4, description="Only these.")] = (),
) -> Response:
    """For the GM: a page of the commands that stand, each a point to go back to."""
    live, seat = caller
    seat.actor.must_be_gm()
    updates = await logged_updates(live.log, GM, live.position)
    names = _seat_names(live)
    points = [
        point
        for point in reversed(await asyncio.to_thread(lambda: Timeline(updates, names).points()))
        if point.position < before and battle in (None, point.battle)
        if not kind or point.kind in kind
    ]
    page = points[:POINTS_PER_PAGE]
    return json(dump(Points(points=page, next=page[-1].position if page != points else None)))


@router.get("/preview", response_model=RewindPreview, responses=refusals(409))
async def preview_rewind(caller: Seated, before: Position, battle: Id | None = None) -> Response:
    """For the GM: what a rewind would do, without doing it."""
    live, seat = caller
    seat.actor.must_be_gm()
    rewind = Rewind(before=before, battle=battle)
    past = await state_before(live, rewind)
    now, dice, position = live.game, live.dice, live.position
    check_can_go_back(now, past, battle)
    updates, cycle = await logged_updates(live.log, GM, position), cycle_of_orders(past, rewind)
    names = _seat_names(live)
    undone, restored = await asyncio.to_thread(
        lambda: Timeline(updates, names).changes(before, battle, cycle)
    )
    renewed = scopes_with_new_dice(now, past, battle, dice)
    preview = RewindPreview(
        to=place_in_words(past, battle, GM),
        undone=undone[::-1][:POINTS_PER_PAGE],
        undone_count=len(undone),
        restored_count=len(restored),
        keeps_orders=bool(cycle),
        new_dice_for=[
            scope_name(past if scope in published_keys(past) else now, scope) for scope in renewed
        ],
    )
    return json(dump(preview))


@router.post("", response_model=Answer, responses=refusals(409))
async def rewind_game(
    submit: Submit, rewind: Annotated[Rewind, Body(examples=[{"before": 1, "dice": "same"}])]
) -> Response:
    """The GM takes the game, or one open battle, back to just before a command."""
    live, seat = submit.caller
    seat.actor.must_be_gm()
    key, seen = submit.idempotency_key, submit.seen
    answer = await live.submit(seat, rewind, key, seen, partial(prepare, live, rewind))
    return Response(answer, media_type="application/json")


@router.post("/resume", response_model=Answer, responses=refusals(409))
async def resume_play(submit: Submit) -> Response:
    """The GM lets the timers and the computer players go on after a rewind."""
    return await submit(Resume())
