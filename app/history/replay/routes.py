"""Looking back: the steps of a game as the caller saw them, and the chronicle of its reports."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BaseModel, JsonValue

from app.api.auth import Seated, SeatRoute
from app.api.problems import refusals
from app.api.runtime import runtime_of
from app.api.schemas import LAST_SEQ, AnyEvent, View, json
from app.core.pictures import MEDIA_TYPE
from app.games.live import LiveGame
from app.games.wake_times import next_head
from app.history.replay.chronicle import chronicle
from app.history.replay.full_view import is_open, is_over
from app.history.replay.queries import Tape, setting_full_view
from app.history.replay.steps import Showing
from app.storage.database import Database
from engine.core.actor import GM
from engine.core.record import Record
from engine.core.refusal import Illegal, NotYours, Unknown
from engine.core.values import Id
from engine.model.battle.state import Stage
from engine.model.campaign.state import Phase

router = APIRouter(
    prefix="/api/games/{game}",
    tags=["replay"],
    route_class=SeatRoute,
    responses=refusals(401, 403, 404, 422, 503),
)


class FullViewSwitch(Record):
    open: bool


class FullView(FullViewSwitch):
    over: bool
    """The campaign is ended or, with no campaign, every battle is closed."""


class BattleMark(Record):
    """Each field is there only at a step that changed it."""

    name: str | None = None
    stage: Stage | None = None
    round: int | None = None


class Mark(Record):
    seq: int
    on_map: bool
    """It is more than a move inside a battle."""
    battles: dict[Id, BattleMark]
    """Those that it touched."""
    cycle: int | None = None
    """Like `phase`, it is there only at a step that changed it."""
    phase: Phase | None = None


class Outline(Record):
    marks: list[Mark]
    next: int | None = None
    """The `after` of the next page, if there is one."""


class ReelStep(BaseModel):
    model_config = Record.__pydantic_config__

    seq: int
    events: list[AnyEvent]
    patch: dict[str, JsonValue]
    """A JSON Merge Patch of the view before it."""


class Reel(BaseModel):
    model_config = Record.__pydantic_config__

    view: View
    events: list[AnyEvent]
    """Those of the step that led to `view`."""
    steps: list[ReelStep]


async def _database(request: Request) -> Database:
    return runtime_of(request).database


Store = Annotated[Database, Depends(_database)]
Seq = Annotated[int, Path(ge=1, le=LAST_SEQ)]


async def _is_open(database: Database, live: LiveGame) -> bool:
    world, seq = live.sights[GM]
    return await database.read(lambda it: is_open(Tape(it, live.id, GM), world, seq))


async def _showing(
    caller: Seated,
    database: Store,
    full: Annotated[bool, Query(description="The GM's view, once the GM has opened it.")] = False,
) -> Showing:
    live, seat = caller
    audience = GM if full else seat.actor.audience
    # Taken before the check, so that nothing shows of play that resumes while it is made.
    showing = Showing(live.id, audience, live.sights[audience].seq, live.seeded, full)
    if full and not await _is_open(database, live):
        detail = "The full view is closed. The GM can open it once the game is over."
        raise NotYours("full_view_closed", detail)
    return showing


Shown = Annotated[Showing, Depends(_showing)]


def _must_have_reached(showing: Showing, seq: int) -> None:
    if seq > showing.last:
        raise Unknown("unknown_step", f"There is no step {seq}. The last is {showing.last}.")


@router.get("/replay/outline", response_model=Outline)
async def get_replay_outline(
    showing: Shown, database: Store, after: Annotated[int, Query(ge=0, le=LAST_SEQ)] = 0
) -> Response:
    """A page of the steps, from the oldest: where each belongs, and what it began."""
    return json(await database.read(lambda it: showing.outline(it, after)))


@router.get("/replay/steps/{seq}", response_model=Reel)
async def get_replay_reel(showing: Shown, database: Store, seq: Seq) -> Response:
    """The view as it was at a seq, and up to 49 steps that followed."""
    _must_have_reached(showing, seq)
    return await database.read(lambda it: json(showing.reel(it, seq)))


@router.get(
    "/replay/steps/{seq}/pictures/{picture}",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
)
async def get_replay_picture(
    caller: Seated, showing: Shown, database: Store, seq: Seq, picture: str
) -> Response:
    """The picture of the map, or of a board, that was in view at a seq."""
    _must_have_reached(showing, seq)
    shown = await database.read(lambda it: showing.pictures(it, seq))
    if picture not in shown or not (data := await caller.live.log.picture(picture)):
        raise Unknown("unknown_picture", f"You knew of no picture {picture!r} at that step.")
    return Response(data, media_type=MEDIA_TYPE)


@router.get("/replay/full-view")
async def get_full_view(caller: Seated, database: Store) -> FullView:
    """Whether every seat can replay the GM's view."""
    live = caller.live
    # As the caller knows it, lest a battle that is out of its sight be given away.
    return FullView(
        over=is_over(live.sight(caller.seat).world), open=await _is_open(database, live)
    )


@router.put("/replay/full-view", responses=refusals(409, 413))
async def set_full_view(caller: Seated, switch: FullViewSwitch) -> FullView:
    """For the GM: open the full view to every seat once the game is over, or close it."""
    live = caller.live
    async with caller.gms_turn():
        world, seq = live.sights[GM]
        if switch.open and not is_over(world):
            raise Illegal("not_over", "The full view can be opened only once the game is over.")
        steps = setting_full_view(live.id, seq if switch.open else None)
        await live.write(steps, next_head(live.head, live.game, live.arrangements))
    return FullView(over=is_over(world), open=switch.open)


@router.get(
    "/chronicle.md",
    response_class=Response,
    responses={200: {"content": {"text/markdown": {"schema": {"type": "string"}}}}},
)
async def get_chronicle(caller: Seated, showing: Shown, database: Store) -> Response:
    """The campaign's reports, as the caller's audience got them, in one Markdown document."""
    world = caller.live.sights[showing.audience].world
    if not world.campaign:
        raise Unknown("no_campaign", "This game has no campaign, and so no reports.")
    written = await database.read(lambda it: chronicle(showing.tape(it), showing.last, world))
    return Response(written, media_type="text/markdown")
