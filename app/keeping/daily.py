"""The daily backup."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC

from app.storage.backups import back_up, backups
from app.storage.database import Database
from app.storage.log import list_games
from engine.clock.state import DAY

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 600


async def _back_up_if_due(database: Database) -> None:
    """A day after the last one, or else after the first game began. Restarts do not delay it."""
    if not (games := await list_games(database)):
        return
    made = [it.stat().st_mtime for it in backups(database.file, "daily")]
    last = max(made, default=games[-1]["created_at"].replace(tzinfo=UTC).timestamp())
    if abs(time.time() - last) >= DAY:
        await asyncio.to_thread(back_up, database.file, "daily")


async def _keep_backing_up(database: Database) -> None:
    while True:
        try:
            await _back_up_if_due(database)
        except Exception:
            logger.exception("The daily backup failed, and will be tried again")
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


@asynccontextmanager
async def daily_backups(database: Database) -> AsyncIterator[None]:
    task = asyncio.create_task(_keep_backing_up(database))
    try:
        yield
    finally:
        task.cancel()
