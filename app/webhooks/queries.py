"""How each webhook has fared, whichever server called it."""

from time import time

from sqlalchemy import bindparam, update
from sqlmodel import col, select

from app.storage.database import Database
from app.storage.tables import WebhookRow
from engine.core.actor import Audience

# By its URL too, since the GM may have replaced it while a notice was on its way.
_THE_WEBHOOK = (
    col(WebhookRow.game) == bindparam("of_game"),
    col(WebhookRow.audience) == bindparam("of_audience"),
    col(WebhookRow.url) == bindparam("of_url"),
)
_NOTE_DELIVERY = update(WebhookRow).where(*_THE_WEBHOOK)
_NOTE_FAILURE = update(WebhookRow).where(*_THE_WEBHOOK)


async def note_outcome(
    database: Database, game: str, audience: Audience, url: str, failure: str | None
) -> None:
    which = {"of_game": game, "of_audience": audience, "of_url": url}
    if failure:
        await database.commit([(_NOTE_FAILURE, which | {"failed_at": time(), "failure": failure})])
    else:
        await database.commit([(_NOTE_DELIVERY, which | {"delivered_at": time()})])


async def webhook_rows(database: Database, game: str) -> dict[Audience, WebhookRow]:
    query = select(WebhookRow).where(WebhookRow.game == game).order_by(col(WebhookRow.audience))
    rows = await database.read(lambda connection: connection.execute(query).all())
    return {it.audience: WebhookRow(**it._asdict()) for it in rows}
