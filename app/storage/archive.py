"""Which games are archived, and deleting a game's rows."""

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import Field, SQLModel, col, select

from app.storage.database import Database
from app.storage.tables import GameRow, game_key


class ArchivedRow(SQLModel, table=True):
    __tablename__ = "archived_games"

    game: str = Field(sa_column=game_key())


_ARCHIVE = insert(ArchivedRow)
_UNARCHIVE = delete(ArchivedRow).where(col(ArchivedRow.game) == bindparam("of_game"))
_LET_SLEEP = update(GameRow).where(col(GameRow.id) == bindparam("of_game")).values(wake_at=None)
_DELETE = delete(GameRow).where(col(GameRow.id) == bindparam("of_game"))


async def archived_games(database: Database) -> set[str]:
    return await database.read(lambda connection: set(connection.scalars(select(ArchivedRow.game))))


async def set_archived(database: Database, game: str, archived: bool) -> None:
    which = {"of_game": game}
    await database.commit(
        [(_ARCHIVE, {"game": game}), (_LET_SLEEP, which)] if archived else [(_UNARCHIVE, which)]
    )


async def delete_rows(database: Database, game: str) -> None:
    """Every other table follows, by its foreign key."""
    await database.commit([(_DELETE, {"of_game": game})])
