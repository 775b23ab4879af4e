"""Having the computer finish a battle. A seat is handed to it with `PUT /seats/{seat}`."""

from fastapi import APIRouter, Request

from app.computer.players import ComputerPlayers
from app.problems import refusals
from app.routes.access import Caller, Seated, SeatRoute, server_of
from engine.battle.commands import field_of
from engine.record import Record
from engine.refusal import Illegal

router = APIRouter(
    prefix="/api/games/{game}/battles/{battle}/computer",
    tags=["battles"],
    route_class=SeatRoute,
    responses=refusals(401, 404, 422, 503),
)


class Finishing(Record):
    finishing: bool
    """The computer is playing both sides, until the fighting ends."""


def _players(caller: Caller, battle: str, request: Request) -> ComputerPlayers:
    field_of(caller.live.sight(caller.seat).world, battle)
    return server_of(request).games.observer(ComputerPlayers)


@router.get("")
async def get_finishing(caller: Seated, battle: str, request: Request) -> Finishing:
    """Whether the computer is finishing this battle."""
    return Finishing(finishing=_players(caller, battle, request).is_finishing(caller.live, battle))


@router.put("", responses=refusals(403, 409))
async def start_finishing(caller: Seated, battle: str, request: Request) -> Finishing:
    """For the GM: the computer plays both sides until the fighting ends, or the server stops."""
    players = _players(caller, battle, request)
    caller.seat.actor.must_be_gm()
    caller.live.must_be_in_play()
    if caller.live.game.battles[battle].result:
        raise Illegal("wrong_stage", "The fighting is over.", "B16")
    players.finish(caller.live, battle)
    return Finishing(finishing=True)


@router.delete("", responses=refusals(403))
async def stop_finishing(caller: Seated, battle: str, request: Request) -> Finishing:
    """For the GM: give the battle back to its players, as it stands."""
    players = _players(caller, battle, request)
    caller.seat.actor.must_be_gm()
    async with caller.live.turn():  # So that no move of the computer's lands after the answer.
        players.stop_finishing(caller.live, battle)
    return Finishing(finishing=False)
