"""Stores each webhook's last delivery and last failure, whichever server sent the notice."""

from time import time

from sqlalchemy import update
from sqlmodel import col, select

from app.storage.database import Database
from app.storage.tables import WebhookRow
from engine.core.actor import Audience


async def record_outcome(
    database: Database, game: str, audience: Audience, url: str, failure: str | None
) -> None:
    outcome = {"failed_at": time(), "failure": failure} if failure else {"delivered_at": time()}
    # The URL must match too, since the GM may replace a webhook while a notice is on its way.
    statement = update(WebhookRow).filter_by(game=game, audience=audience, url=url).values(outcome)
    await database.transact(lambda writer: writer.execute(statement))


async def webhook_rows(database: Database, game: str) -> dict[Audience, WebhookRow]:
    query = select(WebhookRow).where(WebhookRow.game == game).order_by(col(WebhookRow.audience))
    return {row.audience: WebhookRow(**row._asdict()) for row in await database.rows(query)}
