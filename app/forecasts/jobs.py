"""A forecast is played by the server that was asked for it, and reported to the database."""

import asyncio
import secrets
from contextlib import suppress
from functools import partial
from time import time

from app.core.tasks import Errands
from app.forecasts.basis import basis_of
from app.forecasts.queries import forecast_row, put_forecast, report_forecast, stop_forecast
from app.forecasts.runs import play_runs
from app.storage.database import Database
from app.storage.log import text
from app.storage.tables import ForecastRow
from engine.computer.forecast import Outcome, summary
from engine.core.record import dump
from engine.core.values import Id
from engine.model.game import Game

SECONDS_BETWEEN_REPORTS = 0.5
SECONDS_OF_SILENCE = 20
"""After that, its server is taken for dead."""


class Forecasts:
    def __init__(self, database: Database, errands: Errands) -> None:
        self._database, self._errands = database, errands
        self._one_at_a_time = asyncio.Lock()  # Each takes every core.

    async def start(self, id: str, game: Game, battle: Id, runs: int, seed: int) -> None:
        row = ForecastRow(
            game=id,
            id=secrets.token_hex(8),
            battle=battle,
            state="running",
            runs=runs,
            result=None,
            reported_at=time(),
        )
        await put_forecast(self._database, row)
        self._errands.start(
            f"forecast {row.id} of game {id}", partial(self._report_on, row, game, seed)
        )

    async def latest(self, id: str) -> ForecastRow | None:
        row = await forecast_row(self._database, id)
        if row and row.state == "running" and time() - row.reported_at > SECONDS_OF_SILENCE:
            row.state = "failed"
        return row

    async def stop(self, id: str, battle: Id | None = None) -> None:
        """Its server finds out with its next report."""
        row = await self.latest(id)
        if row and row.state == "running" and battle in (None, row.battle):
            await stop_forecast(self._database, id)

    async def _report_on(self, row: ForecastRow, game: Game, seed: int) -> None:
        outcomes: list[Outcome] = []
        basis = {"basis": dump(await asyncio.to_thread(basis_of, game, row.battle))}

        async def play() -> None:
            async with self._one_at_a_time:
                await play_runs(game, row.battle, row.runs, seed, outcomes.append)

        def summed_up(so_far: tuple[Outcome, ...]) -> str | None:
            return text(dump(summary(game, row.battle, so_far)) | basis) if so_far else None

        playing, wanted = asyncio.create_task(play()), True
        try:
            while wanted:
                over, _ = await asyncio.wait([playing], timeout=SECONDS_BETWEEN_REPORTS)
                state = ("failed" if playing.exception() else "done") if over else "running"
                result = await asyncio.to_thread(summed_up, tuple(outcomes))
                wanted = await report_forecast(self._database, row, state, result)
        finally:
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing  # For its workers to end, or its failure to be logged.
