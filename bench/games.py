"""Starting a game and timing its commands."""

import asyncio
import secrets
from collections.abc import Callable
from itertools import cycle
from time import perf_counter
from typing import NamedTuple

import aiohttp

from bench import script
from engine.record import Json

SECONDS_BETWEEN_COMMANDS = 0.01


class Game(NamedTuple):
    http: aiohttp.ClientSession
    url: str
    tokens: dict[str, str]

    async def send(self, seat: str, method: str, path: str, body: Json) -> float:
        """The milliseconds until the whole answer has come."""
        headers = {
            "Authorization": f"Bearer {self.tokens[seat]}",
            "Idempotency-Key": secrets.token_hex(16),
        }
        began = perf_counter()
        answer = await self.http.request(method, self.url + path, json=body, headers=headers)
        text = await answer.read()
        if answer.status != 200:
            raise RuntimeError(f"{path} {body} was answered {answer.status}: {text!r}")
        return (perf_counter() - began) * 1000

    async def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """As the GM."""
        headers = {"Authorization": f"Bearer {self.tokens['gm']}"}
        answer = await self.http.request(
            method, self.url + path, json=body, headers=headers, raise_for_status=True
        )
        document: Json = await answer.json()
        return document


async def start(http: aiohttp.ClientSession, host_key: str, document: Json | str) -> Game:
    answer = await http.post(
        "/api/games",
        json={"scenario": document, "dice_seed": 1},
        headers={"Authorization": f"Bearer {host_key}"},
        raise_for_status=True,
    )
    game = await answer.json()
    tokens = {seat: it["token"] for seat, it in game["seats"].items()}
    return Game(http, f"/api/games/{game['id']}", tokens)


async def play_on(battle: Game, is_over: Callable[[], bool]) -> list[float]:
    path, waits, hp = f"/battles/{script.BATTLE}/commands", [], cycle((29, 30))
    while not is_over():
        command = {"type": "set_hp", "unit": "ash-1", "hp": next(hp)}
        waits.append(await battle.send("gm", "POST", path, command))
        await asyncio.sleep(SECONDS_BETWEEN_COMMANDS)
    return waits
