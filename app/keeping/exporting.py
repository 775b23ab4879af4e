"""Writing a whole game to a file."""

import logging
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_json
from sqlalchemy import Connection
from sqlmodel import SQLModel, col, select

from app.keeping.format import (
    FORMAT,
    HISTORY,
    MANIFEST,
    PICTURES,
    SEATS,
    Line,
    Manifest,
    SeatLine,
    file_of,
)
from app.live import LiveGame
from app.problems import Unavailable
from app.seats import Seat
from app.storage.database import Database
from app.storage.log import text
from app.storage.tables import GameRow, PictureRow
from engine.record import dump

logger = logging.getLogger(__name__)


async def export(database: Database, live: LiveGame, gm: Seat) -> IO[bytes]:
    """A temporary file, at its end. The caller holds the turn, so no roll precedes the rekeying."""
    with ExitStack() as on_failure:
        try:
            file = on_failure.enter_context(TemporaryFile(dir=database.file.parent))
            await database.read(partial(_write, file, live))
        except OSError as error:
            logger.error("Game %s could not be exported: %s", live.id, error)
            raise Unavailable("no_room", "The server could not write the file.") from error
        # An archived game may come back into play, so the file must not foretell its rolls either.
        archived, live.archived = live.archived, False
        try:
            await live.rekey(gm)
        finally:
            live.archived = archived
        on_failure.pop_all()
    return file


def _write(file: IO[bytes], live: LiveGame, connection: Connection) -> None:
    row = connection.execute(select(GameRow).where(GameRow.id == live.id)).one()
    drawn = select(PictureRow).where(PictureRow.game == live.id).order_by(col(PictureRow.id))
    seats = (
        SeatLine(id=it.id, rank=it.rank, actor=text(dump(it.actor)), revoked=not it.token_hash)
        for it in live.seats.values()
    )
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        packed.writestr(SEATS, "".join(f"{it.model_dump_json()}\n" for it in seats))
        for line in HISTORY:
            _write_table(packed, line, live.id, connection)
        pictures = []
        for picture in connection.execute(drawn):
            packed.writestr(f"{PICTURES}{picture.id}.webp", picture.data, ZIP_STORED)
            pictures.append(picture.id)
        manifest = Manifest(
            kind="warcouncil-game",
            format=FORMAT,
            name=row.name,
            created_at=row.created_at,
            secret=row.secret,
            seeded=row.seeded,
            position=live.position,
            pictures=pictures,
        )
        packed.writestr(MANIFEST, manifest.model_dump_json(indent=2))


def _write_table(packed: ZipFile, line: type[Line], game: str, connection: Connection) -> None:
    table = SQLModel.metadata.tables[str(HISTORY[line].__tablename__)]
    query = (
        table.select()
        .with_only_columns(*(table.c[name] for name in line.model_fields))
        .where(table.c.game == game)
        .order_by(*table.primary_key)
    )
    with packed.open(file_of(line), "w", force_zip64=True) as written:
        for row in connection.execute(query):
            written.write(to_json(row._asdict()) + b"\n")
