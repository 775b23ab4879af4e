"""A client of one game, as every benchmark needs."""

import asyncio
import gc
import secrets
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import cycle
from time import perf_counter
from typing import NamedTuple

import aiohttp
from pydantic_core import to_json

from bench import script
from bench.server import Server
from engine.core.record import Json

SECONDS_BETWEEN_COMMANDS = 0.01
MOST_SECONDS = 600

Socket = aiohttp.ClientWebSocketResponse


@asynccontextmanager
async def client(server: Server) -> AsyncIterator[aiohttp.ClientSession]:
    """An HTTP session that gives up after `MOST_SECONDS`, and closes its sockets as it ends."""
    async with (
        asyncio.timeout(MOST_SECONDS),
        aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http,
    ):
        yield http


@contextmanager
def gc_paused() -> Iterator[None]:
    """A pause to collect the load generator's garbage would be blamed on the server."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Game(NamedTuple):
    http: aiohttp.ClientSession
    url: str
    tokens: dict[str, str]

    async def send(self, seat: str, method: str, path: str, body: Json) -> float:
        """The milliseconds until the whole answer has come."""
        headers = {
            "Authorization": f"Bearer {self.tokens[seat]}",
            "Content-Type": "application/json",
            "Idempotency-Key": secrets.token_hex(16),
        }
        url, began = self.url + path, perf_counter()
        answer = await self.http.request(method, url, data=to_json(body), headers=headers)
        text = await answer.read()
        if answer.status != 200:
            raise RuntimeError(f"{path} {body} was answered {answer.status}: {text!r}")
        return (perf_counter() - began) * 1000

    async def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """Makes a request as the GM, and gives the answer's JSON."""
        headers = {"Authorization": f"Bearer {self.tokens['gm']}"}
        answer = await self.http.request(
            method, self.url + path, json=body, headers=headers, raise_for_status=True
        )
        document: Json = await answer.json()
        return document

    async def join(self, seat: str) -> tuple[Socket, str]:
        """A socket, and the snapshot that it has had."""
        socket = await self.http.ws_connect(f"{self.url}/stream", max_msg_size=0)
        await socket.send_json({"token": self.tokens[seat]})
        return socket, await socket.receive_str()


async def start(
    http: aiohttp.ClientSession, host_key: str, document: Json | str, seed: int = 1
) -> Game:
    answer = await http.post(
        "/api/games",
        json={"scenario": document, "dice_seed": seed},
        headers={"Authorization": f"Bearer {host_key}"},
        raise_for_status=True,
    )
    game = await answer.json()
    tokens = {seat: details["token"] for seat, details in game["seats"].items()}
    return Game(http, f"/api/games/{game['id']}", tokens)


async def play_on(battle: Game, is_over: Callable[[], bool]) -> list[float]:
    waits, hp = [], cycle((29, 30))
    while not is_over():
        command = {"type": "set_hp", "unit": "ash-1", "hp": next(hp)}
        waits.append(await battle.send("gm", "POST", script.COMMANDS, command))
        await asyncio.sleep(SECONDS_BETWEEN_COMMANDS)
    return waits
