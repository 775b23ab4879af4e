"""Whole games: adding one, listing them and deleting one."""

from datetime import UTC, datetime

from sqlalchemy import bindparam, delete, insert
from sqlmodel import col, select

from app.games.loading import Stored
from app.games.metadata import Arrangements
from app.games.metadata_queries import rearranging
from app.storage.database import Database, Steps
from app.storage.log import Entry, Log
from app.storage.tables import GameRow, PictureRow
from engine.core.record import Json

_ADD_GAME = insert(GameRow)
_ADD_PICTURE = insert(PictureRow)
_DELETE = delete(GameRow).where(col(GameRow.id) == bindparam("of_game"))


async def add_game(log: Log, stored: Stored, first: Entry, pictures: dict[str, bytes]) -> None:
    game = {
        "id": log.game,
        "name": stored.game.name,
        "secret": stored.secret.hex(),
        "seeded": stored.seeded,
        "created_at": datetime.now(UTC),
    }
    drawn = [
        (_ADD_PICTURE, {"game": log.game, "id": id, "data": it}) for id, it in pictures.items()
    ]
    seated = rearranging(log.game, Arrangements(seats={}), stored.arrangements)
    await log.database.commit([(_ADD_GAME, game), *drawn, *seated, *log.adding(first)])


def deleting(game: str) -> Steps:
    """Every other table follows, by its foreign key."""
    return [(_DELETE, {"of_game": game})]


async def list_games(database: Database) -> list[Json]:
    """The newest first."""
    query = select(GameRow.id, GameRow.name, GameRow.created_at, GameRow.archived).order_by(
        col(GameRow.created_at).desc()
    )
    return await database.read(lambda it: [row._asdict() for row in it.execute(query)])


async def games_due(database: Database, now: float) -> list[str]:
    """Those whose time to wake has come."""
    query = select(GameRow.id).where(col(GameRow.wake_at) <= now)
    return await database.read(lambda it: list(it.scalars(query)))
