"""Webhooks and chat ids. They are no part of a game's state, so no view or export holds them."""

from sqlalchemy import Connection, bindparam, delete, insert, update
from sqlmodel import Field, SQLModel, col, select

from app.storage.database import Database
from app.storage.tables import GameRow, game_key


class WebhookRow(SQLModel, table=True):
    __tablename__ = "webhooks"

    game: str = Field(sa_column=game_key())
    audience: str = Field(primary_key=True)
    url: str = Field(repr=False)
    service: str
    delivered_at: float | None = None
    failed_at: float | None = None
    failure: str | None = None


class ChatIdRow(SQLModel, table=True):
    __tablename__ = "chat_ids"

    game: str = Field(sa_column=game_key())
    seat: str = Field(primary_key=True)
    chat_id: str


_THE_WEBHOOK = (
    col(WebhookRow.game) == bindparam("of_game"),
    col(WebhookRow.audience) == bindparam("of_audience"),
)
_ADD_WEBHOOK = insert(WebhookRow)
_REMOVE_WEBHOOK = delete(WebhookRow).where(*_THE_WEBHOOK)
# By its URL too, since the GM may have replaced it while a notice was on its way.
_NOTE_OUTCOME = update(WebhookRow).where(*_THE_WEBHOOK, col(WebhookRow.url) == bindparam("of_url"))
_ADD_CHAT_ID = insert(ChatIdRow)
_REMOVE_CHAT_ID = delete(ChatIdRow).where(
    col(ChatIdRow.game) == bindparam("of_game"), col(ChatIdRow.seat) == bindparam("of_seat")
)


class WebhookStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self) -> tuple[list[WebhookRow], list[ChatIdRow]]:
        def everything(connection: Connection) -> tuple[list[WebhookRow], list[ChatIdRow]]:
            return (
                [WebhookRow(**it._asdict()) for it in connection.execute(select(WebhookRow))],
                [ChatIdRow(**it._asdict()) for it in connection.execute(select(ChatIdRow))],
            )

        return await self._database.read(everything)

    async def games_on_the_clock(self) -> list[str]:
        """Those with a webhook, and a deadline or a timer to come."""
        query = select(GameRow.id).where(
            col(GameRow.wake_at).is_not(None), col(GameRow.id).in_(select(WebhookRow.game))
        )
        return await self._database.read(lambda connection: list(connection.scalars(query)))

    async def put(self, row: WebhookRow) -> None:
        which = {"of_game": row.game, "of_audience": row.audience}
        await self._database.commit([(_REMOVE_WEBHOOK, which), (_ADD_WEBHOOK, row.model_dump())])

    async def remove(self, game: str, audience: str) -> None:
        await self._database.commit([(_REMOVE_WEBHOOK, {"of_game": game, "of_audience": audience})])

    async def note_outcome(self, row: WebhookRow) -> None:
        which = {"of_game": row.game, "of_audience": row.audience, "of_url": row.url}
        outcome = row.model_dump(include={"delivered_at", "failed_at", "failure"})
        await self._database.commit([(_NOTE_OUTCOME, which | outcome)])

    async def put_chat_id(self, game: str, seat: str, chat_id: str | None) -> None:
        added = [(_ADD_CHAT_ID, {"game": game, "seat": seat, "chat_id": chat_id})]
        removed = (_REMOVE_CHAT_ID, {"of_game": game, "of_seat": seat})
        await self._database.commit([removed, *added] if chat_id else [removed])
