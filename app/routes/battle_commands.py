"""Giving a battle command: the busiest route, and so the one that takes short cuts."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from starlette.requests import ClientDisconnect

from app.problems import refusals
from app.routes.access import Handler, SeatRoute
from app.routes.wire import Answer, Submit, plain_submitter
from engine.battle.commands import AnyBattleCommand, InBattle
from engine.record import adapter, load
from engine.refusal import Malformed


def add_to(root: APIRouter) -> None:
    """To the app's own router, since reaching an included one takes several more steps."""
    adapter(InBattle)  # Now, or building it would hold up every game at the first command.
    root.add_api_route(
        "/api/games/{game}/battles/{battle}/commands",
        post_battle_command,
        methods=["POST"],
        tags=["battles"],
        response_model=Answer,
        responses=refusals(401, 403, 404, 409, 413, 422, 503),
        route_class_override=_CommandRoute,
    )


async def post_battle_command(
    submit: Submit, battle: str, command: Annotated[AnyBattleCommand, Body()]
) -> Response:
    """Give a command. It is on disk before the answer is sent."""
    return await submit(InBattle(battle=battle, command=command))


class _CommandRoute(SeatRoute):
    """FastAPI's general way of reading a request would add a seventh to a command's cost.

    So a plainly well-formed call is read here. FastAPI gets any other, and words every refusal.
    """

    def handler_of_the_admitted(self) -> Handler:
        in_general = super().handler_of_the_admitted()

        async def handle(request: Request) -> Response:
            submit, command = plain_submitter(request), await _plain_command(request)
            return await (submit(command) if submit and command else in_general(request))

        return handle


async def _plain_command(request: Request) -> InBattle | None:
    if request.headers.get("content-type") == "application/json":
        try:
            with suppress(ValueError, Malformed):
                given = {"battle": request.path_params["battle"], "command": await request.json()}
                return load(InBattle, given)
        except ClientDisconnect:
            raise Malformed("malformed", "The body was cut off.") from None
    return None
