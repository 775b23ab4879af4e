"""Morale checks, and what comes of failing one (C10) or of starving (C14)."""

from engine.campaign.checks import check
from engine.campaign.context import Happened, War
from engine.campaign.map.fog import see_off, witnesses
from engine.core.actor import Audience
from engine.core.record import replace
from engine.core.values import Id
from engine.model.campaign.state import Choice, Request
from engine.model.units.sheets import Fate

_LEAVES: dict[Choice, tuple[Fate, str]] = {
    "surrender": ("surrendered", "surrendered"),
    "break": ("broken", "broke and scattered"),
    "disband": ("disbanded", "disbanded"),
}


def check_morale(war: War) -> None:
    for id in war:
        did, where = war.did(id), war.where(id)
        if not ((did.hurt and war.units[id].at_half_or_less) or (did.fought and war[id].shaken)):
            continue
        encounter = war.campaign.encounters.get(where)
        if encounter and encounter.on_board and id in encounter.targets:
            continue
        dc = (
            war.rules.morale_dc
            if not encounter or encounter.morale_dc is None
            else encounter.morale_dc
        )
        checked = check(war, id, "morale", dc, "combat", "C10")
        war.tell(checked, war.side_of(id))
        if checked.passed:
            continue
        refuge = way_back(war, id)
        way = (
            f"It can retreat to {war.place(refuge)}." if refuge else "It has nowhere to retreat to."
        )
        choices: tuple[Choice, ...] = ("retreat", "shaken", "break", "surrender")
        choices = choices if refuge else choices[1:]
        text = f"{war.billed(id)} in {war.place(where)} failed a Morale check. {way}"
        war.ask(Request(kind="morale", unit=id, text=text, choices=choices, suggestion=choices[0]))


def way_back(war: War, id: Id) -> Id | None:
    faction, where = war.faction(id), war.where(id)
    encounter = war.campaign.encounters.get(where)  # It still lists those who fell.
    met = (*war.units_in(where), *(encounter.targets if encounter else ()))
    assailed_from = {war.did(it).came_from for it in met if war.hostile(faction, war.faction(it))}

    def preference(refuge: Id) -> tuple[bool, bool, bool, Id]:
        owner = war.provinces[refuge].owner
        return (
            refuge != war.did(id).came_from,
            not war.friendly(faction, owner),
            bool(owner),
            refuge,
        )

    refuges = (
        it
        for it in war.provinces[where].exits
        if not (war.provinces[it].impassable or it in assailed_from or war.enemies_in(it, faction))
    )
    return min(refuges, key=preference, default=None)


def give_way(war: War, rulings: dict[Id, set[Choice]]) -> None:
    """All retreats are judged on the positions before any. The gravest ruling on a unit counts."""
    refuges = {id: way_back(war, id) for id, choices in rulings.items() if "retreat" in choices}
    seen_by, gone = witnesses(war, rulings), {}
    for id, choices in sorted(rulings.items()):
        where = war.where(id)
        if leaves := next((how for choice, how in _LEAVES.items() if choice in choices), None):
            text = f"{war.billed(id)} {leaves[1]} in {war.place(where)}."
            event = Happened(type="left_map", rule="C10", text=text, unit=id, province=where)
            war.tell(event, seen_by[id])
            war.take_off(id, leaves[0])
            gone[id] = seen_by[id]
        elif refuge := refuges.get(id):
            _retreat(war, id, refuge, seen_by[id])
        elif choices & {"shaken", "retreat"}:
            _shake(war, id)
    see_off(war, gone)


def _retreat(war: War, id: Id, refuge: Id, seen_by: set[Audience]) -> None:
    """Those who saw it go do not learn where to, unless they see that too."""
    where, own = war.where(id), war.side_of(id)
    text = f"{war.billed(id)} retreated from {war.place(where)}"
    event = Happened(type="withdrew", rule="C10", text=f"{text}.", unit=id, province=where)
    war.tell(replace(event, text=f"{text} to {war.place(refuge)}."), own)
    war.tell_only(event, seen_by - own)
    war.move(id, refuge)
    war.doings[id] = replace(war.did(id), retreated=True)


def _shake(war: War, id: Id) -> None:
    formation = war[id]
    shaken = replace(
        formation,
        shaken=True,
        morale=max(0, formation.morale - 1),
        stance=formation.stance or "dug_in",
        dug_in_through=war.campaign.cycle + 1,
    )
    war.put(id, shaken)
    text = f"Shaken, {war.name(id)} dug in at {war.place(war.where(id))}."
    event = Happened(type="shaken", rule="C10", text=text, unit=id, province=war.where(id))
    war.tell(event, war.side_of(id))
