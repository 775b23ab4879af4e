from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.games import Games


@asynccontextmanager
async def computer_players(games: Games) -> AsyncIterator[None]:
    yield
