"""Writing a whole game to a file."""

import logging
from collections.abc import Collection
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic_core import to_json
from sqlalchemy import Connection
from sqlmodel import SQLModel, col, select

from app.archive.format import (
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
from app.core.refusals import Unavailable
from app.games.live import LiveGame
from app.games.seat import Seat
from app.storage.database import Database
from app.storage.log import text
from app.storage.tables import GameRow, PictureRow
from engine.core.record import dump

logger = logging.getLogger(__name__)

_ROWS_AT_A_TIME = 200


class Cut(NamedTuple):
    """Where an export ends."""

    game: str
    position: int
    seats: Collection[Seat]


async def cut(live: LiveGame, gm: Seat) -> Cut:
    """Just before a new secret, so that the file foretells no roll. The caller holds the turn."""
    here = Cut(live.id, live.position, live.seats.values())
    await live.rekey(gm)
    return here


async def export(database: Database, cut: Cut) -> IO[bytes]:
    """A temporary file, at its end. Play goes on while it is written."""
    with ExitStack() as on_failure:
        try:
            file = on_failure.enter_context(TemporaryFile(dir=database.scratch))
            await database.read(partial(_write, file, cut))
        except OSError as error:
            logger.error("Game %s could not be exported: %s", cut.game, error)
            raise Unavailable("no_room", "The server could not write the file.") from error
        on_failure.pop_all()
    return file


def _write(file: IO[bytes], cut: Cut, connection: Connection) -> None:
    row = connection.execute(select(GameRow).where(GameRow.id == cut.game)).one()
    drawn = select(PictureRow).where(PictureRow.game == cut.game).order_by(col(PictureRow.id))
    seats = (
        SeatLine(id=it.id, rank=it.rank, actor=text(dump(it.actor)), revoked=not it.token_hash)
        for it in cut.seats
    )
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        packed.writestr(SEATS, "".join(f"{it.model_dump_json()}\n" for it in seats))
        for line in HISTORY:
            _write_table(packed, line, cut, connection)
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
            position=cut.position,
            pictures=pictures,
        )
        packed.writestr(MANIFEST, manifest.model_dump_json(indent=2))


def _write_table(packed: ZipFile, line: type[Line], cut: Cut, connection: Connection) -> None:
    table = SQLModel.metadata.tables[str(HISTORY[line].__tablename__)]
    query = (
        table.select()
        .with_only_columns(*(table.c[name] for name in line.model_fields))
        .where(table.c.game == cut.game, table.c.position <= cut.position)
        .order_by(*table.primary_key)
        .execution_options(yield_per=_ROWS_AT_A_TIME)
    )
    with packed.open(file_of(line), "w", force_zip64=True) as written:
        for row in connection.execute(query):
            written.write(to_json(row._asdict()) + b"\n")
