"""Who sees what (C12), and the picture of the map that each audience is shown."""

from collections.abc import Collection
from dataclasses import fields
from typing import NamedTuple

from engine.campaign.context import War
from engine.core.actor import Audience, audience_of, faction_of
from engine.core.record import replace
from engine.core.values import Id
from engine.model.campaign.edits import Note
from engine.model.campaign.state import Picture, Sighting
from engine.model.units.roster import Champion, Unit
from engine.model.units.sheets import Formation, Glimpse, Sheet

_SHEET = [field.name for field in fields(Sheet)]


class Sight(NamedTuple):
    provinces: set[Id]
    units: dict[Id, bool]
    """The visible units that are not friendly, each with whether its sheet is known."""


def sight(war: War, audience: Audience) -> Sight:
    faction = faction_of(audience)
    friends = set(war.friends_of(faction) if faction else ())
    leads = [war.leads_of(it) for it in (map(audience_of, friends) if faction else [audience])]
    scouted = {id for it in leads for id in it.provinces if id in war.provinces}
    fought = {id for it in leads for id in it.fought}
    vision: dict[Id, int] = {}
    for province, garrison in war.garrisons.items():
        if reaches := [war[id].vision for id in garrison if war.faction(id) in friends]:
            vision[province] = max(reaches)
    provinces = {id for id, it in war.provinces.items() if it.owner in friends or not war.rules.fog}
    provinces.update(scouted, *(war.within(id, reach) for id, reach in vision.items()))
    units = {}
    for province in provinces:
        searched = province in scouted or province in vision
        for id in war.garrisons.get(province, ()):
            if war.faction(id) not in friends and (searched or not war[id].hidden):
                units[id] = province in scouted or id in fought or not war.rules.fog
    for id in (id for it in leads for id in it.revealed):
        if id in war and war.faction(id) not in friends:
            units[id] = True
    return Sight(provinces, units)


def _as_seen(unit: Unit, sheet: bool) -> Unit:
    formation = unit.campaign
    assert isinstance(formation, Formation), "the truth has whole formations"
    if sheet:
        seen: Glimpse = Sheet(**{name: getattr(formation, name) for name in _SHEET})
    else:
        seen = Glimpse(province=formation.province)
    return Unit(
        name=unit.name,
        faction=unit.faction,
        hp=unit.hp,
        max_hp=unit.max_hp,
        tags=unit.tags,
        battle=unit.battle if sheet else None,
        campaign=seen,
    )


def _glimpse(war: War, audience: Audience, units: dict[Id, bool]) -> None:
    cycle, leads = war.campaign.cycle, war.leads_of(audience)
    seen = {
        id: Sighting(cycle=cycle, **vars(_as_seen(war.units[id], it))) for id, it in units.items()
    }
    war.leads[audience] = replace(leads, glimpsed=leads.glimpsed | seen)


def look(war: War) -> None:
    """Note what each audience sees in mid-cycle, since it may be out of sight by Narration."""
    for audience in war.everyone:
        _glimpse(war, audience, sight(war, audience).units)


def show_combatants(war: War, fights: Collection[Collection[Id]]) -> None:
    """The sides in a fight learn each other's sheets and positions, even if all their units die."""
    met: dict[Audience, dict[Id, bool]] = {}
    for units in fights:
        for audience in war.side_of(*units):
            strangers = (id for id in units if audience not in war.side_of(id))
            met.setdefault(audience, {}).update(dict.fromkeys(strangers, True))
    for audience, seen in met.items():
        _glimpse(war, audience, seen)
        leads = war.leads_of(audience)
        war.leads[audience] = replace(leads, fought=tuple(sorted({*leads.fought, *seen})))


def witnesses(war: War, units: Collection[Id]) -> dict[Id, set[Audience]]:
    """Who sees each of these units now."""
    found = {id: war.side_of(id) for id in units}
    for audience in war.everyone if units else ():
        for id in found.keys() & sight(war, audience).units.keys():
            found[id].add(audience)
    return found


def see_off(war: War, seen_by: dict[Id, set[Audience]]) -> None:
    """Audiences that saw a unit leave the map keep no sighting of it."""
    for audience in war.everyone:
        if gone := {id for id, audiences in seen_by.items() if audience in audiences}:
            leads = war.leads_of(audience)
            war.leads[audience] = replace(leads, gone=tuple(sorted({*leads.gone, *gone})))


def show(war: War) -> None:
    """Bring every audience's picture up to date, unless results are being held back."""
    if war.campaign.holds_results:
        return
    war.backstage = replace(
        war.backstage,
        factions=dict(war.factions),
        provinces=dict(war.provinces),
        plans={},
        pictures={audience: _picture(war, audience) for audience in war.everyone},
    )
    war.leads = {it: replace(leads, glimpsed={}, gone=()) for it, leads in war.leads.items()}


def _picture(war: War, audience: Audience) -> Picture:
    faction, campaign = faction_of(audience), war.campaign
    friends = set(war.friends_of(faction) if faction else ())
    provinces, seen = sight(war, audience)
    units = {}
    for id, unit in war.units.items():
        if unit.faction == faction:
            units[id] = unit
        elif id in seen or (unit.faction in friends and id in war):
            units[id] = _as_seen(unit, seen.get(id, True))
    return Picture(
        units=units,
        champions={
            id: it if it.faction == faction else off_duty(it)
            for id, it in war.champions.items()
            if it.faction in friends
        },
        sightings=_sightings(war, audience, units),
        in_sight=dict.fromkeys(sorted(provinces), True) if war.rules.fog else None,
        relations={id: it for id, it in campaign.relations.items() if id == faction},
        projects={id: it for id, it in war.projects.items() if it.faction == faction},
        notes={id: it for id, it in war.notes.items() if _reads(war, faction, units, it)},
        clashes=campaign.clashes,
    )


def off_duty(champion: Champion) -> Champion:
    """A champion as other factions know them: without their unit on the map, or their abilities."""
    return replace(champion, commander=None) if champion.commander else champion


def _sightings(war: War, audience: Audience, in_view: dict[Id, Unit]) -> dict[Id, Sighting]:
    before, leads = war.backstage.pictures.get(audience, Picture()), war.leads_of(audience)
    lapsed = {
        id: Sighting(cycle=war.campaign.cycle, **vars(unit))
        for id, unit in before.units.items()
        if id not in in_view and audience_of(unit.faction) != audience
    }
    gone = set(leads.gone)
    return {
        id: it
        for id, it in (before.sightings | lapsed | leads.glimpsed).items()
        if id not in in_view and id not in gone and it.faction in war.factions
        if it.campaign and it.campaign.province in war.provinces
    }


def _reads(war: War, faction: Id | None, in_view: dict[Id, Unit], note: Note) -> bool:
    if note.seen_by == "everyone":
        return note.about != "unit" or note.subject in in_view
    return note.seen_by == "faction" and faction is not None and faction == concerns(war, note)


def concerns(war: War, note: Note) -> Id | None:
    """The faction that a note is about, or that has the note's unit or province."""
    if note.about == "unit":
        return war.faction(note.subject)
    return war.provinces[note.subject].owner if note.about == "province" else note.subject
