"""Who is calling. It is settled before the body is read, so that 401 comes before all else."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import replace
from time import monotonic
from typing import Annotated, Any, ClassVar, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param
from starlette.types import Message

from app.api.runtime import runtime_of
from app.core.limits import LARGEST_UPLOAD, MEGABYTE, TOO_DEEP, is_too_deep
from app.core.refusals import Contested, Unauthenticated
from app.games.live import LiveGame
from app.games.seat import Seat, hash_token
from engine.core.actor import Actor
from engine.core.refusal import Malformed

CONTEST_S = 20
"""For how long a write is decided again, while other servers keep getting there first."""

Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class Caller(NamedTuple):
    live: LiveGame
    seat: Seat

    @property
    def commander(self) -> Actor:
        """Whom to offer commands to. One who can give none gets a spectator's."""
        actor = self.seat.actor
        watches = actor.read_only or self.live.arrangements.archived
        return replace(actor, role="spectator") if watches else actor

    @asynccontextmanager
    async def gms_turn(self) -> AsyncIterator[None]:
        """For a write that is no command. Its route may be run again, if a write is contested."""
        async with self.live.turn():
            seat = self.live.current(self.seat)
            seat.actor.must_be_gm()
            seat.must_be_able_to_write()
            yield


class _ShallowRequest(Request):
    async def json(self) -> Any:
        if is_too_deep(await self.body()):
            raise Malformed("malformed", TOO_DEEP)
        return await super().json()


class _GuardedRoute(APIRoute):
    largest_body: ClassVar[int]

    async def admit(self, request: Request, secret: str) -> None:
        raise NotImplementedError

    def get_route_handler(self) -> Handler:
        handle = super().get_route_handler()

        async def guarded(plain: Request) -> Response:
            request = _ShallowRequest(plain.scope, _limited(plain, self.largest_body))
            scheme, secret = get_authorization_scheme_param(request.headers.get("authorization"))
            if scheme.lower() != "bearer" or not secret:
                raise Unauthenticated("no_token", "Send a token as Authorization: Bearer TOKEN.")
            await self.admit(request, secret)
            give_up = monotonic() + CONTEST_S
            while True:
                try:
                    return await handle(request)
                except Contested:
                    if monotonic() > give_up:
                        raise

        return guarded


def _limited(request: Request, limit: int) -> Callable[[], Awaitable[Message]]:
    """Starlette's own limit answers in plain text, where the API promises a problem."""
    declared, received = int(request.headers.get("content-length", 0)), 0

    async def receive() -> Message:
        nonlocal received
        if declared <= limit:
            message = await request.receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"This request's body may be {limit // MEGABYTE} MB at most.")

    return receive


class HostRoute(_GuardedRoute):
    largest_body = LARGEST_UPLOAD

    async def admit(self, request: Request, secret: str) -> None:
        if not secrets.compare_digest(hash_token(secret), hash_token(runtime_of(request).host_key)):
            detail = "That is not the host key. The server prints a link with it when it starts."
            raise Unauthenticated("bad_host_key", detail)


class SeatRoute(_GuardedRoute):
    largest_body = MEGABYTE

    async def admit(self, request: Request, secret: str) -> None:
        game, runtime = request.path_params["game"], runtime_of(request)
        caller = Caller(*await runtime.games.admit(game, secret))
        runtime.rate_limit.count(caller.seat)
        if guise := request.query_params.get("as"):
            caller = Caller(caller.live, caller.live.seat_for(secret, guise))
        if request.method != "GET":
            caller.seat.must_be_able_to_write()
        request.scope["caller"] = caller


class _SeatToken(HTTPBearer):
    """Names the scheme in the OpenAPI document, and hands over whom `SeatRoute` admitted."""

    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        caller: Caller = request.scope["caller"]
        return caller


Seated = Annotated[Caller, Depends(_SeatToken(scheme_name="SeatToken"))]
HOST_KEY = Depends(HTTPBearer(scheme_name="HostKey"))
