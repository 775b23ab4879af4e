"""The parts of a running server, and the work that goes on though nobody calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from app.api.rate_limit import RateLimit
from app.archive.daily_backup import keep_backing_up
from app.computer.players import ComputerPlayers
from app.core.tasks import Errands
from app.core.workers import Workers
from app.forecasts.jobs import Forecasts
from app.games.registry import Games
from app.games.replication import follow_other_servers
from app.scheduler.service import Timekeeper
from app.settings import Settings
from app.storage.database import Database
from app.storage.postgres import Postgres
from app.storage.tallies import Tallies
from app.stream.handshakes import Lobby
from app.webhooks.dispatcher import Heralds


class Server:
    def __init__(self, settings: Settings, database: Database, host_key: str) -> None:
        self.settings, self.database, self.host_key = settings, database, host_key
        self.games = Games(database)
        self.workers = Workers()
        self.lobby = Lobby()
        self.rate_limit = RateLimit(settings.calls_per_second)
        self.tallies = Tallies(database)
        self._errands = errands = Errands()
        self.forecasts = Forecasts(database, errands)
        self.heralds = Heralds(settings, self.tallies, errands)
        self.computer = ComputerPlayers(settings.computer_pace, errands)
        self.timekeeper = Timekeeper(self.games, self.heralds, self.computer, errands)
        self.games.observers += [self.heralds, self.computer, self.timekeeper]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        start, games, backend = self._errands.start, self.games, self.database.backend
        start("waking games", self.timekeeper.keep_time)
        start("letting games go", partial(games.let_idle_ones_go, self.settings.idle_seconds))
        if isinstance(backend, Postgres):
            start("following other servers", partial(follow_other_servers, games, backend))
            start("publishing tallies", self.tallies.keep_publishing)
        else:
            start("backing up", partial(keep_backing_up, self.database, backend.file))
        try:
            yield
        finally:
            await self._errands.close()
            self.workers.close()
            self.database.close()
