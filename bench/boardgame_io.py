"""The peer: boardgame.io, with the game in `peer/server.js`, and a client that speaks to it."""

import asyncio
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import aiohttp
from pydantic_core import to_json

from bench.games import Socket
from bench.match import SEATS, Match
from bench.script import BATTLE, Script, Step
from bench.server import Server, data_folder, running
from engine.core.record import Json

FOLDER = Path(__file__).with_name("peer")

# Socket.IO's packets, as they are on a plain WebSocket.
_PING, _PONG, _CONNECT, _EVENT = "2", "3", "40/battle,", "42/battle,"


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("The battles are measured against boardgame.io: install Node.js and npm.")
    subprocess.run(["npm", "ci", "--loglevel=error"], cwd=FOLDER, check=True)


@contextmanager
def serving(*, flat_file: bool) -> Iterator[Server]:
    environment = {"PATH": os.environ["PATH"], "NODE_ENV": "production"}  # Skips its checks.
    with data_folder() as folder:
        command = ["node", str(FOLDER / "server.js"), *([str(folder)] if flat_file else [])]
        with running(command, environment, host_key="") as server:
            yield server


def units_of(scenario: Json) -> Json:
    """All of the peer's state: each unit as the scenario gives it, and where it stands."""
    placed = scenario["battles"][BATTLE]["placed"]
    return {id: unit | placed[id] for id, unit in scenario["units"].items()}


class PeerMatch(Match):
    def __init__(self, id: str, steps: list[Step], players: dict[str, tuple[str, str]]) -> None:
        super().__init__(steps, [])
        self._id = id
        self._players = players
        """By seat, a player's id and credentials."""
        self._answered = asyncio.Event()

    @classmethod
    async def open(cls, http: aiohttp.ClientSession, played: Script) -> Self:
        async def post(path: str, body: Json) -> Json:
            answer = await http.post(f"/games/battle/{path}", json=body, raise_for_status=True)
            document: Json = await answer.json()
            return document

        in_order = dict.fromkeys(f"champion:{step.champion}" for step in played.steps)
        set_up = {"numPlayers": len(in_order), "setupData": units_of(played.scenario)}
        id, players = (await post("create", set_up))["matchID"], {}
        for seat in in_order:
            joined = await post(f"{id}/join", {"playerName": seat})
            players[seat] = (joined["playerID"], joined["playerCredentials"])
        match = cls(id, played.steps, players)
        for seat in SEATS:
            match.sockets.append((seat, await match._join(http, seat)))
        return match

    async def _join(self, http: aiohttp.ClientSession, seat: str) -> Socket:
        socket = await http.ws_connect("/socket.io/?EIO=4&transport=websocket")
        await socket.receive_str()
        await socket.send_str(_CONNECT)
        await socket.receive_str()
        await _emit(socket, "sync", self._id, *self._players.get(seat, (None, None)))
        await _next(socket, "sync")
        return socket

    async def command(self, number: int) -> None:
        """The peer sends no answer, so this waits for the update on the player's own socket."""
        step, following = self.steps[number], self.steps[(number + 1) % len(self.steps)]
        seat = f"champion:{step.champion}"
        player, credentials = self._players[seat]
        next_player, _ = self._players[f"champion:{following.champion}"]
        move = {
            "type": "command",
            "args": [step.body, next_player] if step.kind == "end_turn" else [step.body],
            "playerID": player,
            "credentials": credentials,
        }
        self._answered.clear()
        action = {"type": "MAKE_MOVE", "payload": move}
        await _emit(dict(self.sockets)[seat], "update", action, number, self._id, player)
        await self._answered.wait()

    async def update(self, seat: str, socket: Socket, number: int) -> str:
        frame = await _next(socket, "update")
        # Parsing the whole state would make this client heavier than ours, and so slow the peer.
        if frame.rfind(f'"_stateID":{number + 1}}}') < 0:
            raise RuntimeError(f"{seat} was due state {number + 1}, and got {frame}")
        if seat == f"champion:{self.steps[number].champion}":
            self._answered.set()
        return frame


async def _emit(socket: Socket, *event: object) -> None:
    await socket.send_str(_EVENT + to_json(event).decode())


async def _next(socket: Socket, event: str) -> str:
    """Skips the messages that say who is connected."""
    while not (frame := await socket.receive_str()).startswith(f'{_EVENT}["{event}"'):
        if frame == _PING:
            await socket.send_str(_PONG)
    return frame
