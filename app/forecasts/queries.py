"""Stores each game's latest forecast, and its progress."""

from time import time

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import col, select

from app.storage.database import Database
from app.storage.tables import ForecastRow

_OF_GAME = col(ForecastRow.game) == bindparam("of_game")
_RUNNING = col(ForecastRow.state) == "running"
_REMOVE = delete(ForecastRow).where(_OF_GAME)
_ADD = insert(ForecastRow)
_REPORT = update(ForecastRow).where(_OF_GAME, _RUNNING, col(ForecastRow.id) == bindparam("of_id"))
_STOP = update(ForecastRow).where(_OF_GAME, _RUNNING).values(state="stopped")


async def put_forecast(database: Database, row: ForecastRow) -> None:
    await database.commit([(_REMOVE, {"of_game": row.game}), (_ADD, row.model_dump())])


async def report_forecast(
    database: Database, row: ForecastRow, state: str, result: str | None
) -> bool:
    """Store the progress. Return False if the forecast has ended, been stopped or been replaced."""
    progress = {"state": state, "result": result, "reported_at": time()}
    await database.commit([(_REPORT, {"of_game": row.game, "of_id": row.id, **progress})])
    now = await forecast_row(database, row.game)
    return now is not None and (now.id, now.state) == (row.id, "running")


async def stop_forecast(database: Database, game: str) -> None:
    await database.commit([(_STOP, {"of_game": game})])


async def forecast_row(database: Database, game: str) -> ForecastRow | None:
    query = select(ForecastRow).where(ForecastRow.game == game)
    row = await database.read(lambda connection: connection.execute(query).first())
    return ForecastRow(**row._asdict()) if row else None
