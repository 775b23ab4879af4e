"""Routes that open or review a scenario's file. They store nothing."""

from fastapi import APIRouter, Request, Response

from app.api.auth import HOST_KEY, HostRoute
from app.api.problems import refusals
from app.api.schemas import Upload
from app.imports.core.responses import json_from_worker
from app.scenarios.files import Review, read_scenario, review
from engine.scenario.schema import Scenario

router = APIRouter(
    prefix="/api",
    tags=["scenarios"],
    route_class=HostRoute,
    dependencies=[HOST_KEY],
    responses=refusals(401, 413, 422, 503),
)


@router.post("/imports/scenario", response_model=Scenario)
async def import_scenario(request: Request, file: Upload) -> Response:
    """Read a scenario's file, fill in its defaults and draw its provinces."""
    return await json_from_worker(request, read_scenario, await file.read())


@router.post("/scenarios/review", response_model=Review)
async def review_scenario(request: Request, file: Upload) -> Response:
    """Say whether a scenario's file can be played, and warn of likely mistakes in it."""
    return await json_from_worker(request, review, await file.read())
