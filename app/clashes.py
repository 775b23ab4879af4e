"""`?since=`: refusing a command whose subject was replaced or rewound after its sender looked."""

from app.seats import Seat
from app.storage.log import Log
from engine.campaign.planning import GiveOrder, RepeatOrders
from engine.campaign.theatre import campaign_of
from engine.game import Game
from engine.messages import Say
from engine.play import Command
from engine.refusal import Illegal
from engine.rewind import rewind_subject


def subjects(command: Command, before: Game, after: Game) -> list[str]:
    """All that it gave orders to. Repeating orders names no unit, but gives orders to many."""
    if not isinstance(command, RepeatOrders):
        return [command.subject] if command.subject else []
    earlier = campaign_of(before).plans
    return [
        GiveOrder(cycle=command.cycle, unit=unit, order=None).subject
        for faction, plans in campaign_of(after).plans.items()
        for unit in plans.orders.keys() - earlier[faction].orders.keys()
    ]


async def check_no_clash(log: Log, seat: Seat, command: Command, since: int, seq: int) -> None:
    """`seq` is where the seat's audience stands now."""
    if since > seq:
        raise _overtaken()
    if since == seq or isinstance(command, Say):  # Words touch nothing that can be replaced.
        return
    rewinds = {rewind_subject(None), rewind_subject(getattr(command, "battle", None))}
    for by, subject in await log.subjects_since(seat.actor.audience, since):
        if subject in rewinds:
            raise Illegal("rewound", "The GM has rewound this since you last looked. Look again.")
        if subject == command.subject and by != seat.id:
            raise _overtaken()


def _overtaken() -> Illegal:
    detail = "Someone else has given orders here since you last looked. Look again."
    return Illegal("out_of_date", detail)
