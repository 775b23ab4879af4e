"""Morale checks, and the GM's rulings on units that fail one (C10) or lack supply (C14)."""

from engine.campaign.checks import check
from engine.campaign.context import War
from engine.campaign.map.fog import see_off, witnesses
from engine.core.actor import Audience
from engine.core.record import replace
from engine.core.values import Id
from engine.model.campaign.state import Choice, Request
from engine.model.units.sheets import Fate

# The rulings that take a unit off the map, gravest first, with the unit's fate and its wording.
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
        dc = war.rules.morale_dc
        if encounter and encounter.morale_dc is not None:
            dc = encounter.morale_dc
        checked = check(war, id, "morale", dc, "combat", "C10")
        war.tell(checked, war.side_of(id))
        if checked.passed:
            continue
        refuge = way_back(war, id)
        choices: tuple[Choice, ...] = ("shaken", "break", "surrender")
        way = "It has nowhere to retreat to."
        if refuge:
            choices, way = ("retreat", *choices), f"It can retreat to {war.place(refuge)}."
        text = f"{war.billed(id)} in {war.place(where)} failed a Morale check. {way}"
        war.ask(Request(kind="morale", unit=id, text=text, choices=choices, suggestion=choices[0]))


def way_back(war: War, id: Id) -> Id | None:
    """Where a unit would retreat to. Never to an enemy, or to where its attackers came from."""
    faction, where = war.faction(id), war.where(id)
    encounter = war.campaign.encounters.get(where)  # Its targets include destroyed units.
    met = (*war.units_in(where), *(encounter.targets if encounter else ()))
    assailed_from = {war.did(it).came_from for it in met if war.hostile(faction, war.faction(it))}

    def preference(refuge: Id) -> tuple[bool, bool, bool, Id]:
        owner, retraces = war.provinces[refuge].owner, refuge == war.did(id).came_from
        return not retraces, not war.friendly(faction, owner), bool(owner), refuge

    def is_open(refuge: Id) -> bool:
        barred = war.provinces[refuge].impassable or refuge in assailed_from
        return not barred and not war.enemies_in(refuge, faction)

    return min(filter(is_open, war.provinces[where].exits), key=preference, default=None)


def give_way(war: War, rulings: dict[Id, set[Choice]]) -> None:
    """Apply each unit's gravest ruling. All retreats are worked out before any unit moves."""
    refuges = {id: way_back(war, id) for id, choices in rulings.items() if "retreat" in choices}
    seen_by, gone = witnesses(war, rulings), {}
    for id, choices in sorted(rulings.items()):
        if leaves := next((how for choice, how in _LEAVES.items() if choice in choices), None):
            fate, verb = leaves
            text = f"{war.billed(id)} {verb} in {war.place(war.where(id))}."
            war.tell(war.event(id, "left_map", "C10", text), seen_by[id])
            war.take_off(id, fate)
            gone[id] = seen_by[id]
        elif refuge := refuges.get(id):
            _retreat(war, id, refuge, seen_by[id])
        elif choices & {"shaken", "retreat"}:
            _shake(war, id)
    see_off(war, gone)


def _retreat(war: War, id: Id, refuge: Id, seen_by: set[Audience]) -> None:
    """Only the unit's own side is told where it went. Other witnesses hear only that it left."""
    where, own = war.where(id), war.side_of(id)
    text = f"{war.billed(id)} retreated from {war.place(where)}"
    event = war.event(id, "withdrew", "C10", f"{text}.")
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
    war.tell(war.event(id, "shaken", "C10", text), war.side_of(id))
