"""Removing a record from a campaign, along with everything that refers to it."""

from engine.campaign.context import War
from engine.campaign.map.fog import see_off, witnesses
from engine.campaign.map.geography import joined
from engine.core.actor import audience_of
from engine.core.record import replace, without
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.edits import Kind
from engine.model.campaign.state import Plans


def check_not_fighting(war: War, kind: Kind, id: Id) -> None:
    for battle in war.play.game.battles.values():
        taking_part = {"unit": battle.roster.keys(), "champion": battle.champions.keys()}
        if battle.stage != "closed" and id in taking_part.get(kind, ()):
            detail = f"That {kind} is in the battle {battle.name}. Change it there, or afterwards."
            raise Illegal("in_battle", detail, "J1")


def whisk_away(war: War, id: Id) -> None:
    """The GM takes a unit off the map. Whoever could see it keeps no sighting of it."""
    see_off(war, witnesses(war, [id]))
    war.take_off(id, None)


def remove(war: War, kind: Kind, id: Id) -> None:
    check_not_fighting(war, kind, id)
    war.notes = {
        key: note for key, note in war.notes.items() if (note.about, note.subject) != (kind, id)
    }
    match kind:
        case "faction":
            _remove_faction(war, id)
        case "unit":
            _remove_unit(war, id)
        case "province":
            _remove_province(war, id)
        case "champion":
            del war.champions[id]
            for unit_id, unit in war.units.items():
                if unit.champion == id:
                    war.units[unit_id] = replace(unit, champion=None)
        case "note":
            del war.notes[id]


def _remove_unit(war: War, id: Id) -> None:
    if id in war:
        whisk_away(war, id)
    del war.units[id]
    war.doings.pop(id, None)
    war.requests = {key: request for key, request in war.requests.items() if request.unit != id}
    for key, request in war.requests.items():
        if request.transfer and request.transfer.target == id:
            war.requests[key] = replace(request, transfer=None)
    encounters = {}
    for province, encounter in war.campaign.encounters.items():
        targets = dict(shot for shot in encounter.targets.items() if id not in shot)
        encounters[province] = replace(encounter, targets=targets)
    required_checks = without(war.campaign.required_checks, id)
    war.campaign = replace(war.campaign, required_checks=required_checks, encounters=encounters)


def _remove_province(war: War, id: Id) -> None:
    if len(war.provinces) == 1:
        raise Illegal("last_province", "A campaign needs at least one province.")
    for unit in war.units_in(id):
        whisk_away(war, unit)
    for unit in war:
        if id in war[unit].watching:
            watching = tuple(watched for watched in war[unit].watching if watched != id)
            war.put(unit, replace(war[unit], watching=watching))
    war.provinces = joined(without(war.provinces, id))
    war.projects = {
        key: it for key, it in war.projects.items() if id not in (it.province, it.toward)
    }
    campaign = war.campaign
    war.campaign = replace(
        campaign, encounters=without(campaign.encounters, id), clashes=without(campaign.clashes, id)
    )


def _remove_faction(war: War, id: Id) -> None:
    if len(war.factions) == 1:
        raise Illegal("last_faction", "A campaign needs at least one faction.")
    for unit_id in [key for key, unit in war.units.items() if unit.faction == id]:
        remove(war, "unit", unit_id)
    for champion_id in [key for key, champion in war.champions.items() if champion.faction == id]:
        remove(war, "champion", champion_id)
    for key, it in war.provinces.items():
        if id in (it.owner, it.core):
            owner, core = (None if faction == id else faction for faction in (it.owner, it.core))
            war.provinces[key] = replace(it, owner=owner, core=core)
    del war.factions[id]
    war.leads.pop(audience_of(id), None)
    war.projects = {key: it for key, it in war.projects.items() if it.faction != id}
    campaign = war.campaign
    war.campaign = replace(
        campaign,
        plans=without(campaign.plans, id),
        answered=tuple(it for it in campaign.answered if it not in war.plans(id).narrative),
        reports=without(campaign.reports, audience_of(id)),
        relations={key: without(it, id) for key, it in without(campaign.relations, id).items()},
        clashes={
            key: tuple(it for it in sides if it != id) for key, sides in campaign.clashes.items()
        },
    )
    war.backstage = replace(war.backstage, retired=(*war.backstage.retired, id))


def drop_loose_ends(war: War) -> None:
    """Drop a faction's plans for units and champions it has lost, and projects of unknown kinds."""
    war.projects = {key: it for key, it in war.projects.items() if it.kind in war.rules.projects}
    for faction, plans in war.campaign.plans.items():
        if (kept := _still_own(war, faction, plans)) == plans:
            continue
        war.put_plans(faction, kept)
        if war.campaign.holds_results:
            war.backstage = replace(war.backstage, plans={faction: plans} | war.backstage.plans)


def _still_own(war: War, faction: Id, plans: Plans) -> Plans:
    units = {id for id, it in war.units.items() if it.faction == faction}
    return replace(
        plans,
        orders=without(plans.orders, *plans.orders.keys() - units),
        last_orders=without(plans.last_orders, *plans.last_orders.keys() - units),
        abilities={
            id: tuple(use for use in uses if use.unit in units)
            for id, uses in plans.abilities.items()
            if id in war.champions and war.champions[id].faction == faction
        },
        narrative={
            id: it if it.unit in units else replace(it, unit=None)
            for id, it in plans.narrative.items()
        },
    )
