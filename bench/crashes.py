"""The server is killed with SIGKILL under load, again and again, and its log is audited."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import aiohttp

from bench import script
from bench.games import Game, Socket, client, start
from bench.report import Figure, progress
from bench.server import Server, data_folder, forked
from engine.core.record import Json

KILLS = 50
GAMES = 4
UNITS = ("ash-1", "cedar-1")
"""In every game, one writer sets each of these units' HP, and another sends messages."""
LEAST_ANSWERED = 5
"""Commands that each writer must have had answered before the kill may come."""
LONGEST_KILL_DELAY_S = 0.15

LOST = "answered commands lost"
DOUBLED = "commands stored twice"
UNSTORED = "updates broadcast but not stored"
WRONG_HP = "units whose HP is not the last answered"
FAULTS = (LOST, DOUBLED, UNSTORED, WRONG_HP)

Told = tuple[int, list[Json]]
"""A `seq` of the GM's, and its events."""
History = dict[int, list[Json]]


class Order(NamedTuple):
    path: str
    body: Json
    key: str


def missing(told: list[Told], stored: History) -> int:
    return sum(stored.get(seq) != events for seq, events in told)


def unrequested(answered: list[Told], stored: History) -> int:
    """Once each command has been answered, any other entry is one that acted again."""
    return len(stored.keys() - {seq for seq, _ in answered})


def _orders(unit: str | None) -> Iterator[Order]:
    for number in count():
        key = f"{unit}/{number}"
        if unit:
            body = {"type": "set_hp", "unit": unit, "hp": 20 + number % 10}
            yield Order(script.COMMANDS, body, key)
        else:
            yield Order("/messages", {"text": key, "to": "everyone"}, key)


class GameClient:
    """What one game's clients were told, across all the lives of its server."""

    def __init__(self, game: Game, first_seq: int, tally: Counter[str]) -> None:
        self.game, self.tally = game, tally
        self.first_seq = first_seq
        self.writers = [_orders(unit) for unit in (*UNITS, None)]
        self.answered: list[Told] = []
        self.heard: list[Told] = []
        self.unanswered: dict[str, Order] = {}
        self.hp: dict[str, int] = {}

    async def send(self, order: Order) -> None:
        self.unanswered[order.key] = order
        headers = {
            "Authorization": f"Bearer {self.game.tokens['gm']}",
            "Idempotency-Key": order.key,
        }
        url = self.game.url + order.path
        response = await self.game.http.post(url, json=order.body, headers=headers)
        answer = await response.json()
        if response.status != 200:
            raise RuntimeError(f"{order} was answered {answer}")
        self.answered.append((answer["seq"], answer["events"]))
        del self.unanswered[order.key]
        if "hp" in order.body:
            self.hp[order.body["unit"]] = order.body["hp"]

    async def write(self, orders: Iterator[Order], under_way: asyncio.Event) -> None:
        with suppress(aiohttp.ClientError):
            for number, order in enumerate(orders, 1):
                await self.send(order)
                if number == LEAST_ANSWERED:
                    under_way.set()

    async def listen(self, socket: Socket) -> None:
        async for message in socket:
            if message.type == aiohttp.WSMsgType.TEXT:
                update = message.json()
                self.heard.append((update["seq"], update["events"]))

    async def stored(self, after: int) -> History:
        history: History = defaultdict(list)
        page: Json = {"next": after}
        while "next" in page:
            page = await self.game.ask("GET", f"/events?after={page['next']}")
            for event in page["events"]:
                history[event["seq"]].append(event)
        return history

    async def recover(self) -> None:
        """Broadcasts are checked first, as sending a lost command again would cover its loss."""
        stored = await self.stored(min((seq for seq, _ in self.heard), default=1) - 1)
        self.tally[UNSTORED] += missing(self.heard, stored)
        self.tally["updates heard"] += len(self.heard)
        self.heard = []
        seq = (await self.game.ask("GET", ""))["seq"]
        for order in list(self.unanswered.values()):
            await self.send(order)
            self.tally["commands cut off by a kill"] += 1
            self.tally["  of those, already stored"] += self.answered[-1][0] <= seq
        units = (await self.game.ask("GET", ""))["units"]
        self.tally[WRONG_HP] += sum(units[id]["hp"] != hp for id, hp in self.hp.items())

    async def audit(self) -> None:
        stored = await self.stored(self.first_seq)
        self.tally["commands answered"] += len(self.answered)
        self.tally[LOST] += missing(self.answered, stored)
        self.tally[DOUBLED] += unrequested(self.answered, stored)


async def _kill_under_load(server: Server, clients: list[GameClient], kill_delay: float) -> None:
    async with asyncio.TaskGroup() as tasks:
        signals = []
        sockets = [(await game_client.game.join("gm"))[0] for game_client in clients]
        for game_client, socket in zip(clients, sockets, strict=True):
            tasks.create_task(game_client.listen(socket))
            for orders in game_client.writers:
                signals.append(under_way := asyncio.Event())
                tasks.create_task(game_client.write(orders, under_way))
        for under_way in signals:
            await under_way.wait()
        await asyncio.sleep(kill_delay)
        server.process.kill()


async def _live(
    server: Server, clients: list[GameClient], tally: Counter[str], kill_delay: float | None
) -> None:
    """One life of the server. The last has no `kill_delay`, and ends in the audit."""
    async with client(server) as http:
        for game_client in clients:
            game_client.game = game_client.game._replace(http=http)
            await game_client.recover()
        while len(clients) < GAMES:
            game = await start(http, server.host_key, script.scenario())
            clients.append(GameClient(game, (await game.ask("GET", ""))["seq"], tally))
        if kill_delay is None:
            for game_client in clients:
                await game_client.audit()
        else:
            await _kill_under_load(server, clients, kill_delay)
            tally["kills"] += 1


def survive(folder: Path, kills: int, seed: int) -> Counter[str]:
    """What was counted, with each of `FAULTS` among it."""
    random, tally = Random(seed), Counter[str]()
    clients: list[GameClient] = []
    for kill_delay in [*(random.uniform(0, LONGEST_KILL_DELAY_S) for _ in range(kills)), None]:
        with forked(folder) as server:
            asyncio.run(_live(server, clients, tally, kill_delay))
        if kill_delay is not None and tally["kills"] % 10 == 0:
            progress(f"{tally['kills']} of {kills} kills")
    return tally


def measure(_runs: int) -> list[Figure]:
    """Once, whatever the runs: a median would hide a loss."""
    with data_folder() as folder:
        tally = survive(folder, KILLS, seed=1)
    print(f"SIGKILL under load: {GAMES} games, each with {len(UNITS) + 1} writers and a socket")
    return [
        *(Figure(name, [total]) for name, total in tally.items() if name not in FAULTS),
        *(Figure(name, [tally[name]], under=1) for name in FAULTS),
    ]
