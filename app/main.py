"""The application, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Literal

from fastapi import FastAPI, Request

from app.api import game_routes as games
from app.api.auth import server_of
from app.api.fast_path import ShortCuts
from app.api.openapi import Api
from app.archive import routes as keeping
from app.battles import routes as battles
from app.campaigns import order_routes as orders
from app.campaigns import routes as campaign
from app.computer import routes as computer
from app.core import problems
from app.drafts import routes as drafts
from app.forecasts import routes as forecasts
from app.history.dice_audit import routes as proofs
from app.history.replay import routes as replay
from app.history.rewind import routes as rewind
from app.hosting import metrics_routes as metrics
from app.hosting import pages
from app.imports import routes as workshop
from app.scenarios import library_routes as library
from app.scenarios import routes as host
from app.scheduler import routes as clock
from app.seats import routes as seats
from app.services import Server
from app.settings import Settings
from app.storage.database import Database
from app.webhooks import routes as webhooks
from engine.core.record import Record

_DESCRIPTION = """
Everything that the pages do, for programs. The host key starts games, and a seat's token
plays one: send either as `Authorization: Bearer`.

Live updates come over a WebSocket at `/api/games/{game}/stream`. Send `{token, after?}`, and get
`{type: "snapshot", seq, seat, view, events, next?}`, then `{type: "update", seq, events, patch}`
with no gap. `patch` is a JSON Merge Patch of the view. The messages' schemas are those named
`Stream...`.
"""


class Health(Record):
    status: Literal["ready"] = "ready"


def create_api() -> FastAPI:
    """The routes alone, which are enough for the OpenAPI document."""
    app = Api(
        title="War Council",
        version=version("warcouncil"),
        description=_DESCRIPTION,
        lifespan=_lifespan,
        docs_url=None,
        redoc_url=None,
        strict_content_type=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Or each call checks.
        generate_unique_id_function=lambda route: route.name,
    )
    problems.install(app)
    app.add_middleware(ShortCuts)
    of_play = (battles, orders, campaign, games, seats, computer, forecasts, clock, webhooks)
    of_history = (rewind, replay, proofs, keeping)
    for module in (*of_play, *of_history, host, workshop, drafts, library, metrics, pages):
        app.include_router(module.router)
    app.mount("/static", pages.Assets(directory=pages.STATIC, check_dir=False))

    @app.get("/healthz", tags=["host"], responses=problems.refusals(503))
    async def get_health(request: Request) -> Health:
        """200 once the server is ready, and while it can reach its database."""
        await server_of(request).database.read(lambda it: it.exec_driver_sql("SELECT 1").all())
        return Health()

    return app


def create_app(settings: Settings, database: Database, host_key: str) -> FastAPI:
    app = create_api()
    app.state.server = Server(settings, database, host_key)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    server: Server = app.state.server
    async with server.running():
        yield
