"""The GM's forecast of a battle. It is kept in memory, one to a game."""

import asyncio
import logging
from typing import Annotated, Literal
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Response
from pydantic import Field

from app.forecasts import MOST_RUNS, play_runs
from app.live import LiveGame
from app.problems import refusals
from app.routes.access import Caller, Seated, SeatRoute
from app.routes.wire import json
from engine.battle.commands import field_of
from engine.computer.forecast import Forecast, Outcome, summary
from engine.game import Game
from engine.record import Record, dump
from engine.refusal import Illegal, Unknown
from engine.values import Id, Serial

logger = logging.getLogger(__name__)

router = APIRouter(
    prefix="/api/games/{game}/battles/{battle}/forecast",
    tags=["battles"],
    route_class=SeatRoute,
    responses=refusals(401, 403, 404, 422, 503),
)


State = Literal["running", "done", "stopped", "failed"]


class NewForecast(Record):
    runs: Annotated[int, Field(strict=True, ge=1, le=MOST_RUNS)] = 200
    seed: Serial = 0


class Forecasting(Record):
    state: State
    runs: int
    """As many as were asked for."""
    forecast: Forecast | None = None
    """From the runs so far."""


class _Job:
    one_at_a_time = asyncio.Lock()
    """Each takes every core."""

    def __init__(self, game: Game, battle: Id, wanted: NewForecast) -> None:
        self.game, self.battle, self.wanted = game, battle, wanted
        self.outcomes: list[Outcome] = []
        self.state: State = "running"
        self.task = asyncio.create_task(self._play())

    async def _play(self) -> None:
        runs, seed = self.wanted.runs, self.wanted.seed
        try:
            async with self.one_at_a_time:
                await play_runs(self.game, self.battle, runs, seed, self.outcomes.append)
            self.state = "done"
        except Exception:
            logger.exception("A forecast failed")
            self.state = "failed"

    def stop(self) -> None:
        if self.task.cancel():
            self.state = "stopped"

    async def answer(self, status: int = 200) -> Response:
        state, so_far = self.state, tuple(self.outcomes)
        forecast = None
        if so_far:
            forecast = await asyncio.to_thread(summary, self.game, self.battle, so_far)
        return json(
            dump(Forecasting(state=state, runs=self.wanted.runs, forecast=forecast)), status
        )


_jobs: WeakKeyDictionary[LiveGame, _Job] = WeakKeyDictionary()


def stop_forecasting(live: LiveGame) -> None:
    if job := _jobs.get(live):
        job.stop()


def _admit(caller: Caller, battle: Id) -> None:
    field_of(caller.live.sight(caller.seat).world, battle)
    caller.seat.actor.must_be_gm()


def _job(caller: Caller, battle: Id) -> _Job:
    _admit(caller, battle)
    job = _jobs.get(caller.live)
    if not job or job.battle != battle:
        raise Unknown("unknown_forecast", "This battle has no forecast. Start one.")
    return job


@router.put("", status_code=202, response_model=Forecasting, responses=refusals(409, 413))
async def start_forecast(caller: Seated, battle: str, wanted: NewForecast) -> Response:
    """For the GM: play the battle many times from where it stands, in place of any forecast."""
    _admit(caller, battle)
    live = caller.live
    if live.game.battles[battle].result:
        raise Illegal("wrong_stage", "The fighting is over.", "B16")
    stop_forecasting(live)
    job = _jobs[live] = _Job(live.game, battle, wanted)
    return await job.answer(202)


@router.get("", response_model=Forecasting)
async def get_forecast(caller: Seated, battle: str) -> Response:
    """For the GM: how far the forecast has come, and what it says so far."""
    return await _job(caller, battle).answer()


@router.delete("", response_model=Forecasting)
async def stop_forecast(caller: Seated, battle: str) -> Response:
    """For the GM: stop the forecast, and keep the runs that are done."""
    job = _job(caller, battle)
    job.stop()
    return await job.answer()
