from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.games import Games
from app.settings import Settings


@asynccontextmanager
async def heralds(games: Games, settings: Settings) -> AsyncIterator[None]:
    yield
