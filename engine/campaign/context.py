"""A campaign to look at. Orders are checked against the one that the faction knows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from engine.core.actor import Audience, audience_of
from engine.core.record import replace
from engine.core.refusal import Unknown
from engine.core.values import Id
from engine.model.campaign.edits import Relation
from engine.model.campaign.state import Campaign, Plans
from engine.model.game import World
from engine.model.units.roster import Unit
from engine.model.units.sheets import Boon, Formation

_NO_PLANS = Plans()


def campaign_of(world: World) -> Campaign:
    if not world.campaign:
        raise Unknown("no_campaign", "This game has no campaign.")
    return world.campaign


class Theatre:
    def __init__(self, world: World) -> None:
        self._world = world
        self.campaign = campaign_of(world)
        self.rules = world.rules.campaign
        self.factions = world.factions
        self.champions = world.champions
        self.units = world.units
        self.battles = world.battles
        self.provinces = world.provinces
        self.projects = self.campaign.projects
        self._boons: dict[Id, dict[Id, Boon]] = {}

    def __getitem__(self, id: Id) -> Formation:
        formation = self.units[id].campaign
        assert isinstance(formation, Formation), "only a unit's own faction reads its formation"
        return formation

    def __contains__(self, id: Id) -> bool:
        """Whether the unit is on the map."""
        unit = self.units.get(id)
        return bool(unit and unit.campaign and unit.campaign.province)

    def __iter__(self) -> Iterator[Id]:
        """The units on the map, by id."""
        return iter(sorted(id for units in self.garrisons.values() for id in units))

    def name(self, unit: Id) -> str:
        return self.units[unit].name

    def billed(self, unit: Id) -> str:
        """A unit's name, with its faction's."""
        return f"{self.name(unit)} ({self.factions[self.faction(unit)].name})"

    def place(self, province: Id) -> str:
        """An order may outlive a province that it names."""
        found = self.provinces.get(province)
        return found.name if found else "a province that is gone"

    def heard_of(self, unit: Id | None) -> Unit | None:
        """As it is seen now, or else as it was last seen."""
        return self.units.get(unit or "") or self.campaign.sightings.get(unit or "")

    def faction(self, unit: Id) -> Id:
        return self.units[unit].faction

    def where(self, unit: Id) -> Id:
        seen = self.units[unit].campaign
        province = seen.province if seen else None
        assert province, "only units on the map are anywhere"
        return province

    def plans(self, faction: Id) -> Plans:
        return self.campaign.plans.get(faction, _NO_PLANS)

    def supposing(self, faction: Id, plans: Plans) -> "Theatre":
        campaign = replace(self.campaign, plans=self.campaign.plans | {faction: plans})
        return Theatre(replace(self._world, campaign=campaign))

    def relation(self, faction: Id, other: Id) -> Relation:
        if faction == other:
            return "allied"
        return self.campaign.relations.get(faction, {}).get(other, "hostile")

    def friendly(self, faction: Id, other: Id | None) -> bool:
        return other is not None and self.relation(faction, other) == "allied"

    def hostile(self, faction: Id, other: Id | None) -> bool:
        return other is not None and self.relation(faction, other) == "hostile"

    def friends_of(self, faction: Id) -> list[Id]:
        """Itself and its allies."""
        return [other for other in sorted(self.factions) if self.friendly(faction, other)]

    def side_of(self, *units: Id) -> set[Audience]:
        """Those who see what these units see."""
        factions = {self.faction(unit) for unit in units}
        return {audience_of(friend) for faction in factions for friend in self.friends_of(faction)}

    @cached_property
    def garrisons(self) -> defaultdict[Id, set[Id]]:
        garrisons = defaultdict[Id, set[Id]](set)
        for id, unit in self.units.items():
            if unit.campaign and unit.campaign.province:
                garrisons[unit.campaign.province].add(id)
        return garrisons

    def units_in(self, province: Id) -> list[Id]:
        return sorted(self.garrisons.get(province, ()))

    def enemies_in(self, province: Id, faction: Id) -> list[Id]:
        return [id for id in self.units_in(province) if self.hostile(faction, self.faction(id))]

    def in_contact(self, unit: Id) -> bool:
        faction, beside = self.faction(unit), self.garrisons[self.where(unit)]
        return any(self.hostile(faction, self.faction(other)) for other in beside)

    def rings(self, province: Id, reach: int) -> Iterator[set[Id]]:
        """The provinces 0, 1, 2 ... borders away, whether or not those can be crossed."""
        found, ring = {province}, {province}
        yield ring
        for _ in range(reach):
            ring = {id for it in ring for id in self.provinces[it].neighbors} - found
            found |= ring
            yield ring

    def within(self, province: Id, reach: int) -> set[Id]:
        return set().union(*self.rings(province, reach))

    def boon(self, unit: Id) -> Boon | None:
        """All that the faction's commanders are doing for the unit in this cycle (C11)."""
        faction = self.faction(unit)
        if faction not in self._boons:
            granted = defaultdict[Id, list[Boon]](list)
            for id, uses in sorted(self.plans(faction).abilities.items()):
                commander = self.champions[id].commander if id in self.champions else None
                for use in uses:
                    if commander and (ability := commander.abilities.get(use.ability)):
                        granted[use.unit].append(ability.effect)
            self._boons[faction] = {id: _together(boons) for id, boons in granted.items()}
        return self._boons[faction].get(unit)


def _together(boons: list[Boon]) -> Boon:
    def total(figures: Iterable[int]) -> int:
        return max(-99, min(99, sum(figures)))

    cheaper = sorted({action for boon in boons for action in boon.cheaper})
    return Boon(
        cp=total(boon.cp for boon in boons),
        cheaper={it: total(boon.cheaper.get(it, 0) for boon in boons) for it in cheaper},
        repeat=tuple(action for boon in boons for action in boon.repeat)[:10],
        damage=total(boon.damage for boon in boons),
        defense=total(boon.defense for boon in boons),
        morale=total(boon.morale for boon in boons),
        supplied=any(boon.supplied for boon in boons),
    )
