"""Making a scenario: imports, generated maps, checks and exports. Nothing here is stored."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, Request, Response, UploadFile
from pydantic import Field, Json

from app.imports.battlemaps import read_battlemap
from app.imports.generated import generate_map
from app.imports.maps import read_map
from app.imports.result import Imported, Known
from app.imports.rosters import read_roster, write_roster
from app.imports.scenarios import Review, read_scenario, review
from app.pictures import Picture, redrawn
from app.problems import refusals
from app.routes.access import HOST_KEY, HostRoute, server_of
from app.storage.log import text
from engine.record import Record, dump
from engine.scenario import Scenario
from engine.values import Serial

router = APIRouter(
    prefix="/api",
    tags=["scenarios"],
    route_class=HostRoute,
    dependencies=[HOST_KEY],
    responses=refusals(401, 413, 422, 503),
)

Upload = Annotated[UploadFile, File()]


class NewMap(Record):
    kind: Literal["provinces", "hexes"]
    size: Annotated[int, Field(strict=True, ge=2, le=2000)]
    """How many provinces or hexes."""
    seed: Serial = 0


def _written(work: Callable[..., Record], *arguments: object) -> str:
    return text(dump(work(*arguments)))


async def _elsewhere(request: Request, work: Callable[..., Record], *arguments: object) -> Response:
    """The answer comes back as text, which costs the server's own process nothing to pass on."""
    answer = await server_of(request).workers.run(_written, work, *arguments)
    return Response(answer, media_type="application/json")


@router.post("/imports/map", response_model=Imported)
async def import_map(
    request: Request, file: Upload, name_property: Annotated[str | None, Form()] = None
) -> Response:
    """GeoJSON polygons, or the full JSON of Azgaar's Fantasy Map Generator."""
    return await _elsewhere(request, read_map, await file.read(), name_property)


@router.post("/imports/battlemap", response_model=Imported)
async def import_battlemap(request: Request, file: Upload) -> Response:
    """Universal VTT: its picture and its grid."""
    return await _elsewhere(request, read_battlemap, await file.read(), file.filename or "")


@router.post("/imports/roster", response_model=Imported)
async def import_roster(
    request: Request,
    file: Upload,
    known: Annotated[
        Json[Known] | None, Form(description="JSON: the scenario's own names.")
    ] = None,
) -> Response:
    """CSV, TSV, .xlsx or .ods. Factions and champions that it names anew come with it."""
    return await _elsewhere(
        request, read_roster, await file.read(), file.filename or "", known or Known()
    )


@router.post("/imports/picture", response_model=Picture)
async def import_picture(request: Request, file: Upload) -> Response:
    """A picture, ready to go in a scenario."""
    return await _elsewhere(request, redrawn, await file.read())


@router.post("/imports/scenario", response_model=Scenario)
async def import_scenario(request: Request, file: Upload) -> Response:
    """A scenario's file, with its defaults filled in and its provinces drawn."""
    return await _elsewhere(request, read_scenario, await file.read())


@router.post("/scenarios/review", response_model=Review)
async def review_scenario(request: Request, file: Upload) -> Response:
    """Whether a scenario's file can be played, and what in it looks like a slip."""
    return await _elsewhere(request, review, await file.read())


@router.post("/maps", response_model=Imported)
async def create_map(request: Request, new: NewMap) -> Response:
    """Generate a map. The same seed gives the same map."""
    return await _elsewhere(request, generate_map, new.kind, new.size, new.seed)


@router.post(
    "/exports/roster", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def export_roster(request: Request, scenario: Scenario) -> Response:
    """A scenario's units as CSV, which imports again."""
    return Response(
        await server_of(request).workers.run(write_roster, scenario), media_type="text/csv"
    )
