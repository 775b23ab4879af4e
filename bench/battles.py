"""Many battles at once, each sending its next command as soon as the last is answered."""

import asyncio
import gc
import secrets
from collections import Counter
from contextlib import AsyncExitStack
from time import perf_counter
from typing import NamedTuple

import aiohttp
from pydantic_core import from_json

from bench.report import Figure, percentile
from bench.script import BATTLE, CHAMPIONS, UNITS_EACH, Step, scenario, script
from bench.server import Server, serving
from engine.actor import GM, PUBLIC, Audience, audience_of

BATTLES = 50
SEEDS = 10
COMMANDS = 300
"""To a battle at most, which is far enough to store a snapshot."""
MOST_SECONDS = 300

WATCHERS = {"gm": GM, "spectator": PUBLIC} | {
    f"champion:{id}": audience_of(faction) for id, faction in CHAMPIONS.items()
}


class Run(NamedTuple):
    rate: float
    milliseconds: list[float]
    sizes: list[int]


def measure(runs: int) -> list[Figure]:
    scripts = [script(seed, COMMANDS) for seed in range(SEEDS)]
    kinds = Counter(step.kind for steps in scripts for step in steps)
    mix = ", ".join(f"{count / kinds.total():.0%} {kind}" for kind, count in kinds.most_common())
    print(
        f"\n{BATTLES} battles of {len(CHAMPIONS) * UNITS_EACH} units, {len(WATCHERS)} sockets each,"
        f" {kinds.total() * BATTLES // SEEDS} commands a run\n{mix}"
    )
    done = []
    for _ in range(runs):
        with serving() as server:
            done.append(asyncio.run(_run(server, scripts)))
    return [
        Figure("commands/s", [run.rate for run in done], at_least=600),
        Figure("ms to the last socket, p50", [percentile(run.milliseconds, 50) for run in done]),
        Figure("ms to the last socket, p99", [percentile(run.milliseconds, 99) for run in done]),
        Figure("bytes an update, median", [percentile(run.sizes, 50) for run in done], under=700),
        Figure("bytes an update, p95", [percentile(run.sizes, 95) for run in done]),
    ]


async def _run(server: Server, scripts: list[list[Step]]) -> Run:
    async with (
        asyncio.timeout(MOST_SECONDS),
        aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http,
        AsyncExitStack() as sockets,
    ):
        battles = [_Battle(http, scripts[number % SEEDS]) for number in range(BATTLES)]
        for number, battle in enumerate(battles):
            await battle.open(server.host_key, number % SEEDS, sockets)
        gc.disable()  # A pause here would be blamed on the server.
        try:
            began = perf_counter()
            await asyncio.gather(*(battle.fight() for battle in battles))
            seconds = perf_counter() - began
        finally:
            gc.enable()
    delays = [delay for battle in battles for delay in battle.milliseconds()]
    return Run(len(delays) / seconds, delays, [size for it in battles for size in it.sizes])


class _Battle:
    def __init__(self, http: aiohttp.ClientSession, steps: list[Step]) -> None:
        self.http, self.steps = http, steps
        self.sent = [0.0] * len(steps)
        self.last_heard = [0.0] * len(steps)
        self.sizes: list[int] = []
        self.sockets: list[tuple[aiohttp.ClientWebSocketResponse, Audience]] = []

    async def open(self, host_key: str, seed: int, sockets: AsyncExitStack) -> None:
        answer = await self.http.post(
            "/api/games",
            json={"scenario": scenario(), "dice_seed": seed},
            headers={"Authorization": f"Bearer {host_key}"},
            raise_for_status=True,
        )
        game = await answer.json()
        self.url = f"/api/games/{game['id']}"
        self.tokens = {seat: it["token"] for seat, it in game["seats"].items()}
        for seat, audience in WATCHERS.items():
            socket = await sockets.enter_async_context(self.http.ws_connect(f"{self.url}/stream"))
            await socket.send_json({"token": self.tokens[seat]})
            await socket.receive_str()
            self.sockets.append((socket, audience))

    async def fight(self) -> None:
        await asyncio.gather(self._command(), *(self._watch(*it) for it in self.sockets))

    async def _command(self) -> None:
        url = f"{self.url}/battles/{BATTLE}/commands"
        for number, step in enumerate(self.steps):
            headers = {
                "Authorization": f"Bearer {self.tokens[f'champion:{step.champion}']}",
                "Content-Type": "application/json",
                "Idempotency-Key": secrets.token_hex(16),
            }
            self.sent[number] = perf_counter()
            answer = await self.http.post(url, data=step.body, headers=headers)
            body = await answer.read()
            if answer.status != 200:
                raise RuntimeError(f"{step.body!r} was answered {answer.status}: {body!r}")

    async def _watch(self, socket: aiohttp.ClientWebSocketResponse, audience: Audience) -> None:
        for number, step in enumerate(self.steps):
            if due := step.seqs.get(audience):
                frame = await socket.receive_str()
                self.last_heard[number] = perf_counter()
                self.sizes.append(len(frame.encode()))
                if from_json(frame)["seq"] != due:
                    raise RuntimeError(f"{audience} was due update {due}, and got {frame}")

    def milliseconds(self) -> list[float]:
        return [(end - sent) * 1000 for sent, end in zip(self.sent, self.last_heard, strict=True)]
