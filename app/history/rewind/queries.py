"""What a rewind reads from a game's log to keep the orders that it would undo."""

from collections import defaultdict
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection
from sqlmodel import col, select

from app.storage.log import Log
from app.storage.tables import EntryRow
from engine.campaign.orders.narrative import Propose, Withdraw
from engine.core.record import load
from engine.core.values import Id
from engine.encounters.commands import Advance
from engine.model.campaign.state import Campaign, NarrativeOrder


class Plannings(NamedTuple):
    ends: dict[int, int]
    """By cycle, the last position in its Planning."""
    narrative: dict[Id, dict[Id, NarrativeOrder]]
    """By faction, the narrative orders that were sent and not withdrawn, answered or not."""


async def plannings_since(log: Log, start: int, campaign: Campaign) -> Plannings:
    """Scan the log after `start`. `campaign` is the campaign as it stood at that position."""
    query = (
        select(EntryRow.position, EntryRow.command, EntryRow.changes)
        .where(EntryRow.game == log.game, EntryRow.position > start)
        .order_by(col(EntryRow.position))
    )

    def scan(connection: Connection) -> Plannings:
        cycle, phase = campaign.cycle, campaign.phase
        found = Plannings({cycle: start} if phase == "planning" else {}, defaultdict(dict))
        for position, command, changes in connection.execute(query):
            changed = from_json(changes).get("campaign", {})
            cycle, phase = changed.get("cycle", cycle), changed.get("phase", phase)
            if cycle < campaign.cycle:
                break  # A rewind went further back, so later orders are for another history.
            if phase != "planning":
                continue
            found.ends[cycle] = position
            tag = next(iter(from_json(command)))
            for faction, plans in changed.get("plans", {}).items():
                for id, order in (plans or {}).get("narrative", {}).items():
                    if tag == Withdraw.tag:
                        found.narrative[faction].pop(id, None)
                    elif tag in (Propose.tag, Advance.tag) and order and "text" in order:
                        found.narrative[faction][id] = load(NarrativeOrder, order)
        return found

    return await log.database.read(scan)
