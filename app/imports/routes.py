"""Making a scenario: imports, generated maps, checks and exports. Nothing here is stored."""

import json
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, Request, Response, UploadFile
from pydantic import Field, Json, JsonValue

from app.api.auth import HOST_KEY, HostRoute
from app.api.problems import refusals
from app.api.runtime import runtime_of
from app.api.schemas import Upload
from app.core.pictures import Picture, redrawn
from app.imports.battlemaps import read_battlemap
from app.imports.core.responses import json_from_worker
from app.imports.core.schemas import Imported
from app.imports.core.target_scenario import Known, TargetScenario
from app.imports.generator.generate import generate_map
from app.imports.maps.reading import read_map
from app.imports.rosters.reading import read_roster
from app.imports.rosters.writing import write_roster
from engine.core.record import Record
from engine.core.values import Serial
from engine.scenario.schema import Scenario

router = APIRouter(
    prefix="/api",
    tags=["scenarios"],
    route_class=HostRoute,
    dependencies=[HOST_KEY],
    responses=refusals(401, 413, 422, 503),
)

TargetUpload = Annotated[
    UploadFile | None, File(description="The scenario to merge into, however unfinished.")
]


class NewMap(Record):
    kind: Literal["provinces", "hexes"]
    size: Annotated[int, Field(strict=True, ge=2, le=2000)]
    """How many provinces or hexes."""
    seed: Serial = 0
    scenario: dict[str, JsonValue] | None = None
    """The scenario to merge into, however unfinished."""


def _merging(read: Callable[..., Imported], scenario: bytes | None) -> Imported:
    """Runs in a worker, since the scenario may be as large as the file."""
    return read(target=TargetScenario() if scenario is None else TargetScenario.read(scenario))


@router.post("/imports/map", response_model=Imported)
async def import_map(
    request: Request,
    file: Upload,
    scenario: TargetUpload = None,
    name_property: Annotated[str | None, Form()] = None,
    flip: Annotated[bool, Form(description="For GeoJSON: swap north and south.")] = False,
) -> Response:
    """GeoJSON polygons, or the full JSON or the cells of Azgaar's Fantasy Map Generator."""
    read = partial(read_map, await file.read(), name_property, flip)
    return await json_from_worker(
        request, _merging, read, await scenario.read() if scenario else None
    )


@router.post("/imports/battlemap", response_model=Imported)
async def import_battlemap(request: Request, file: Upload) -> Response:
    """Universal VTT: its picture and its grid."""
    return await json_from_worker(request, read_battlemap, await file.read(), file.filename or "")


@router.post("/imports/roster", response_model=Imported)
async def import_roster(
    request: Request,
    file: Upload,
    scenario: TargetUpload = None,
    known: Annotated[
        Json[Known] | None, Form(description="JSON: the scenario's names, in place of `scenario`.")
    ] = None,
) -> Response:
    """CSV, TSV, .xlsx or .ods. Factions and champions that it names anew come with it."""
    read = partial(read_roster, await file.read(), file.filename or "")
    if scenario:
        return await json_from_worker(request, _merging, read, await scenario.read())
    return await json_from_worker(request, read, TargetScenario.named(known or Known()))


@router.post("/imports/picture", response_model=Picture)
async def import_picture(request: Request, file: Upload) -> Response:
    """A picture, ready to go in a scenario."""
    return await json_from_worker(request, redrawn, await file.read())


@router.post("/maps", response_model=Imported)
async def create_map(request: Request, new: NewMap) -> Response:
    """Generate a map. The same seed gives the same map."""
    generate = partial(generate_map, new.kind, new.size, new.seed)
    scenario = None if new.scenario is None else json.dumps(new.scenario).encode()
    return await json_from_worker(request, _merging, generate, scenario)


@router.post(
    "/exports/roster", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def export_roster(request: Request, scenario: Scenario) -> Response:
    """A scenario's units as CSV, which imports again."""
    return Response(
        await runtime_of(request).workers.run(write_roster, scenario), media_type="text/csv"
    )
