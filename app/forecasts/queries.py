"""Stores each game's latest forecast, and its progress."""

from time import time

from sqlalchemy import delete, insert, update
from sqlmodel import select

from app.storage.database import Database
from app.storage.tables import ForecastRow


async def put_forecast(database: Database, row: ForecastRow) -> None:
    remove = delete(ForecastRow).filter_by(game=row.game)
    await database.commit([(remove, {}), (insert(ForecastRow), row.model_dump())])


async def report_forecast(
    database: Database, row: ForecastRow, state: str, result: str | None
) -> bool:
    """Store the progress. Return False if the forecast has ended, been stopped or been replaced."""
    running = update(ForecastRow).filter_by(game=row.game, id=row.id, state="running")
    statement = running.values(state=state, result=result, reported_at=time())
    stored = await database.transact(lambda writer: writer.execute(statement).rowcount)
    return bool(stored) and state == "running"


async def stop_forecast(database: Database, game: str) -> None:
    statement = update(ForecastRow).filter_by(game=game, state="running").values(state="stopped")
    await database.transact(lambda writer: writer.execute(statement))


async def forecast_row(database: Database, game: str) -> ForecastRow | None:
    query = select(ForecastRow).where(ForecastRow.game == game)
    row = await database.read(lambda connection: connection.execute(query).first())
    return ForecastRow(**row._asdict()) if row else None
