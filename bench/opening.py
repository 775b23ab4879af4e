"""A long game and a short one are opened by servers that have never had them in memory."""

import asyncio
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

from sqlalchemy import Executable

from app.games.live import LiveGame
from app.games.loading import load_game
from app.games.registry import Games
from app.games.seat import GM_SEAT
from app.settings import Settings
from app.storage.database import Database, Head, Steps
from app.storage.log import SNAPSHOT_EVERY, Log
from bench import script
from bench.games import Game, client, start
from bench.report import Figure, counted, progress, ratios
from bench.server import Server, data_folder, forked
from engine.battle.commands import InBattle
from engine.battle.gm.units import SetHp
from engine.core.record import Json, load
from engine.scenario.schema import Scenario

SHORT, LONG = (length + SNAPSHOT_EVERY // 2 for length in (1_000, 100_000))
"""Both games end halfway between two snapshots, so that each has as many changes to merge."""
OPENINGS = 5
"""Openings of each game in a run. A single one is too quick to be a fair sample."""
ROWS_TO_A_COMMIT = 5000


class Written(NamedTuple):
    folder: Path
    id: str
    tokens: dict[str, str]
    length: int


def measure(runs: int) -> list[Figure]:
    print(f"Opening a battle of {script.UNITS} units after {LONG:,} commands, and {SHORT:,}")
    progress("writing the two games")
    with data_folder() as one, data_folder() as other:
        games = [asyncio.run(write(one, SHORT)), asyncio.run(write(other, LONG))]
        short, long = zip(*(_medians(games) for _ in counted(runs)), strict=True)
    return [
        Figure("ms to open the long game", long),
        Figure("ms to open the short game", short),
        Figure("times as long", ratios(long, short), under=2, goal=1.2),
    ]


def _medians(games: list[Written]) -> list[float]:
    in_turns = [[milliseconds_to_open(game) for game in games] for _ in range(OPENINGS)]
    return [median(samples) for samples in zip(*in_turns, strict=True)]


def milliseconds_to_open(written: Written) -> float:
    with forked(written.folder) as server:
        return asyncio.run(_open(server, written))


async def _open(server: Server, written: Written) -> float:
    async with client(server) as http:
        # What a server does once only would otherwise be added to both, and flatter the ratio.
        await (await start(http, server.host_key, script.scenario())).ask("GET", "")
        began = perf_counter()
        view = await Game(http, f"/api/games/{written.id}", written.tokens).ask("GET", "")
        milliseconds = (perf_counter() - began) * 1000
    if view["seq"] != written.length + 1:
        raise RuntimeError(f"A game of {written.length} commands opened at {view['seq']}.")
    return milliseconds


class _BatchingLog(Log):
    """Commits many commands' rows at once, since a sync for each would take minutes."""

    def __init__(self, database: Database, game: str) -> None:
        super().__init__(database, game)
        self._waiting: list[tuple[Executable, Json]] = []

    async def commit(self, steps: Steps, head: Head) -> None:
        self._waiting += steps
        if len(self._waiting) > ROWS_TO_A_COMMIT:
            await self.flush()

    async def flush(self) -> None:
        await self.database.commit(self._waiting)
        self._waiting = []


async def write(folder: Path, length: int) -> Written:
    """A real battle ends within 300 commands, so here the GM sets one unit's HP after another's."""
    database, scenario = (
        Database(Settings(data_dir=folder, database=None).database_url()),
        script.scenario(),
    )
    try:
        id, tokens = await Games(database).create(load(Scenario, scenario), None, {})
        log = _BatchingLog(database, id)
        stored = await load_game(log)
        assert stored
        live = LiveGame(log, stored)
        edits = [SetHp(unit=unit, hp=hp) for hp in (29, 30) for unit in scenario["units"]]
        for edit in islice(cycle(edits), length):
            await live.submit(live.seats[GM_SEAT], InBattle(battle=script.BATTLE, command=edit))
        await log.flush()
    finally:
        database.close()
    return Written(folder, id, tokens, length)
