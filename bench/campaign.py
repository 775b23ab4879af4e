"""A large campaign goes from Planning to Narration, while another game plays on beside it."""

import asyncio
import gc
from collections import Counter
from contextlib import AsyncExitStack
from statistics import median
from time import perf_counter
from typing import NamedTuple

import aiohttp
from pydantic_core import from_json

from bench import script
from bench.games import Game, play_on, start
from bench.report import Figure
from bench.server import Server, serving
from bench.theatre import FACTIONS, UNITS_TO_A_PROVINCE, Written, orders, scenario
from engine.record import Json

PROVINCES = 1000
PHASES = ("planning", "execution", "resolution")
AUDIENCES = ("gm", "spectator", *(f"faction:{id}" for id in FACTIONS))
MOST_SECONDS = 300


class Run(NamedTuple):
    cycle_ms: float
    order_ms: list[float]
    neighbour_ms: list[float]
    encounters: int


def measure(runs: int) -> list[Figure]:
    documents = [scenario(PROVINCES // 10), scenario(PROVINCES)]
    plans = [orders(it) for it in documents]
    small, large = [], []
    for _ in range(runs):
        with serving() as server:
            # The first only warms the server up, which would otherwise flatter the ratio.
            _, tenth, whole = (asyncio.run(_run(server, documents[n], plans[n])) for n in (0, 0, 1))
        small.append(tenth)
        large.append(whole)
    kinds = Counter(it.kind for it in plans[1])
    mix = ", ".join(f"{count / kinds.total():.0%} {kind}" for kind, count in kinds.most_common())
    print(
        f"\nA campaign of {PROVINCES * UNITS_TO_A_PROVINCE} units on {PROVINCES} provinces,"
        f" {len(FACTIONS)} factions, {len(AUDIENCES)} sockets\n{kinds.total()} orders: {mix}\n"
        f"{large[0].encounters} encounters, and {small[0].encounters} at a tenth of the size"
    )
    ratios = [whole.cycle_ms / tenth.cycle_ms for tenth, whole in zip(small, large, strict=True)]
    return [
        Figure("ms from Planning to Narration", [run.cycle_ms for run in large], under=2000),
        Figure("ms at a tenth of the size", [run.cycle_ms for run in small]),
        Figure("times as long", ratios, under=12),
        Figure("ms an order, p50", [median(run.order_ms) for run in large]),
        Figure("ms an order, worst", [max(run.order_ms) for run in large]),
        Figure("ms a command in another game, p50", [median(run.neighbour_ms) for run in large]),
        Figure("ms a command in another game, worst", [max(run.neighbour_ms) for run in large]),
    ]


async def _watch(game: Game, seat: str, sockets: AsyncExitStack) -> "asyncio.Task[list[str]]":
    """Connects, and gives a task that ends with the snapshot and an update for each phase."""
    opening = game.http.ws_connect(f"{game.url}/stream", max_msg_size=0)
    socket = await sockets.enter_async_context(opening)
    await socket.send_json({"token": game.tokens[seat]})
    snapshot = await socket.receive_str()

    async def frames() -> list[str]:
        return [snapshot, *[await socket.receive_str() for _ in PHASES]]

    return asyncio.create_task(frames())


async def _run(server: Server, document: Json, plan: list[Written]) -> Run:
    async with (
        asyncio.timeout(MOST_SECONDS),
        aiohttp.ClientSession(server.url) as http,
        AsyncExitStack() as sockets,
    ):
        game = await start(http, server.host_key, document)
        battle = await start(http, server.host_key, script.scenario())
        order_ms = [
            await game.send(f"faction:{it.faction}", "PUT", f"/cycles/1/orders/{it.unit}", it.order)
            for it in plan
        ]
        watching = [await _watch(game, seat, sockets) for seat in AUDIENCES]
        over = asyncio.Event()
        neighbour = asyncio.create_task(play_on(battle, over.is_set))
        gc.disable()  # A pause here would be blamed on the server.
        try:
            began = perf_counter()
            for phase in PHASES:
                step = {"from": phase, "accept_suggestions": True}
                await game.send("gm", "POST", "/cycles/1/advance", step)
            heard = await asyncio.gather(*watching)
            cycle_ms = (perf_counter() - began) * 1000
        finally:
            over.set()
            gc.enable()
        neighbour_ms = await neighbour
    for frames in heard:
        _check(frames)
    encounters = from_json(heard[0][1])["patch"]["campaign"]["encounters"]
    return Run(cycle_ms, order_ms, neighbour_ms, len(encounters))


def _check(frames: list[str]) -> None:
    snapshot, *updates = map(from_json, frames)
    seqs = [update["seq"] - snapshot["seq"] for update in updates]
    if seqs != [1, 2, 3] or updates[-1]["patch"]["campaign"]["phase"] != "narration":
        raise RuntimeError(f"{snapshot['seat']['id']} did not follow the cycle to Narration")
