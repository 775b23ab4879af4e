"""Stores each webhook's last delivery and last failure, whichever server sent the notice."""

from time import time

from sqlalchemy import bindparam, update
from sqlmodel import col, select

from app.storage.database import Database
from app.storage.tables import WebhookRow
from engine.core.actor import Audience

# The URL must match too, since the GM may replace a webhook while a notice is on its way.
_THE_WEBHOOK = (
    col(WebhookRow.game) == bindparam("of_game"),
    col(WebhookRow.audience) == bindparam("of_audience"),
    col(WebhookRow.url) == bindparam("of_url"),
)
# Two objects, because `commit` batches by statement, and these set different columns.
_DELIVERED = update(WebhookRow).where(*_THE_WEBHOOK)
_FAILED = update(WebhookRow).where(*_THE_WEBHOOK)


async def record_outcome(
    database: Database, game: str, audience: Audience, url: str, failure: str | None
) -> None:
    which = {"of_game": game, "of_audience": audience, "of_url": url}
    if failure:
        await database.commit([(_FAILED, which | {"failed_at": time(), "failure": failure})])
    else:
        await database.commit([(_DELIVERED, which | {"delivered_at": time()})])


async def webhook_rows(database: Database, game: str) -> dict[Audience, WebhookRow]:
    query = select(WebhookRow).where(WebhookRow.game == game).order_by(col(WebhookRow.audience))
    rows = await database.read(lambda connection: connection.execute(query).all())
    return {row.audience: WebhookRow(**row._asdict()) for row in rows}
