"""What the host key opens: scenarios, new games and a GM's lost link."""

from base64 import b64decode
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Discriminator, StrictInt, StringConstraints, Tag

from app.api.auth import HOST_KEY, HostRoute
from app.api.problems import refusals
from app.api.runtime import runtime_of
from app.api.schemas import json
from app.core.pictures import from_base64
from app.games import queries as games
from app.games.seat import GM_SEAT
from app.scenarios.library import bundled, scenario_named
from app.seats.invitations import CreatedGame, Invitation, invitations, reissue
from engine.core.record import Record, dump
from engine.core.refusal import Unknown
from engine.core.values import Id
from engine.scenario.schema import Scenario

router = APIRouter(
    prefix="/api",
    tags=["host"],
    route_class=HostRoute,
    dependencies=[HOST_KEY],
    responses=refusals(401, 503),
)


class NewGame(Record):
    scenario: Annotated[
        Annotated[Id, Tag("name")] | Annotated[Scenario, Tag("document")],
        Discriminator(lambda given: "name" if isinstance(given, str) else "document"),
    ]
    """A bundled scenario's name, or a whole document."""
    dice_seed: StrictInt | Annotated[str, StringConstraints(max_length=200)] | None = None
    """Makes the dice repeatable. Every seat is told that the game is seeded."""


class ListedGame(Record):
    id: str
    name: str
    created_at: datetime
    archived: bool


@router.get("/scenarios", response_model=dict[str, Scenario])
async def list_scenarios() -> Response:
    """The bundled scenarios, by name."""
    return json({name: dump(scenario) for name, scenario in bundled().items()})


@router.get("/games")
async def list_games(request: Request) -> list[ListedGame]:
    """The games on this server, newest first."""
    return [ListedGame(**row) for row in await games.list_games(runtime_of(request).database)]


@router.post("/games", status_code=201, responses=refusals(404, 413, 422))
async def create_game(new: NewGame, request: Request) -> CreatedGame:
    """Start a game, with a seat for the GM, spectators, each faction and each champion."""
    scenario = scenario_named(new.scenario) if isinstance(new.scenario, str) else new.scenario
    seed = None if new.dice_seed is None else str(new.dice_seed)
    runtime, pictures = runtime_of(request), {}
    for name, data in scenario.pictures.items():
        picture = await runtime.workers.run(from_base64, data, f"pictures.{name}")
        pictures[name] = b64decode(picture.data)
    id, tokens = await runtime.games.create(scenario, seed, pictures)
    return CreatedGame(id=id, seats=invitations(request, id, tokens))


@router.post("/games/{game}/gm-link", responses=refusals(404, 422))
async def reissue_gm_link(game: str, request: Request) -> Invitation:
    """Give the GM a new link. The old one stops working."""
    if live := await runtime_of(request).games.get(game):
        async with live.turn():
            if GM_SEAT in live.seats:  # Or else it was deleted while this waited.
                return await reissue(live, live.seats[GM_SEAT], request)
    raise Unknown("unknown_game", "There is no such game on this server.")
