"""The battles' load on PostgreSQL: through one server, and spread over two as badly as can be."""

import asyncio
from contextlib import AsyncExitStack, ExitStack
from itertools import cycle

from bench.battles import BATTLES, SEEDS, Run, figures_of, measure_matches
from bench.games import Game, Socket, client, start
from bench.match import SEATS, OurMatch
from bench.report import Figure, counted
from bench.script import Script, Step, script
from bench.server import Server, serving
from tests.support.postgres import Postgres

COMMANDS = 100


def measure(runs: int) -> list[Figure]:
    print(f"{BATTLES} battles of {COMMANDS} commands on PostgreSQL, {len(SEATS)} sockets each")
    scripts = [script(seed, COMMANDS) for seed in range(SEEDS)] * (BATTLES // SEEDS)
    with Postgres() as postgres:
        return [
            figure
            for name, count in (("one server", 1), ("two servers", 2))
            for figure in figures_of(
                name, [_run(postgres, count, scripts) for _ in counted(runs, f"{name}: run")]
            )
        ]


class _SpreadMatch(OurMatch):
    """Each command goes to the next server, which has yet to hear of the one before."""

    def __init__(
        self, games: list[Game], steps: list[Step], sockets: list[tuple[str, Socket]]
    ) -> None:
        super().__init__(games[0], steps, sockets)
        self._games = cycle(games)

    async def command(self, number: int) -> None:
        self._game = next(self._games)
        await super().command(number)


def _run(postgres: Postgres, count: int, scripts: list[Script]) -> Run:
    url = postgres.new_database()
    with ExitStack() as stack:
        servers = [stack.enter_context(serving("--database", url)) for _ in range(count)]
        return asyncio.run(_fight(servers, scripts))


async def _fight(servers: list[Server], scripts: list[Script]) -> Run:
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(client(server)) for server in servers]
        matches = []
        for played in scripts:
            begun = await start(clients[0], servers[0].host_key, played.scenario, played.seed)
            games = [begun._replace(http=http) for http in clients]
            seated = zip(SEATS, cycle(games))
            sockets = [(seat, (await game.join(seat))[0]) for seat, game in seated]
            matches.append(_SpreadMatch(games, played.steps, sockets))
        return await measure_matches(matches, *servers)
