"""The state of a game."""

from dataclasses import field

from engine.core.actor import GM, PUBLIC, Actor, Audience, audience_of
from engine.core.record import Record
from engine.core.values import Id
from engine.model.battle.state import Battle
from engine.model.campaign.province import Backdrop, Province
from engine.model.campaign.state import Backstage, Campaign
from engine.model.clock import Clock, CycleRun
from engine.model.house_rules import HouseRules
from engine.model.units.roster import Champion, Faction, Unit


class World(Record):
    """What can be known of a game. Each audience has its own, and the GM's is the truth."""

    name: str
    description: str
    rules: HouseRules
    factions: dict[Id, Faction]
    champions: dict[Id, Champion]
    units: dict[Id, Unit]
    battles: dict[Id, Battle]
    provinces: dict[Id, Province] = field(default_factory=dict)
    backdrop: Backdrop | None = None
    campaign: Campaign | None = None
    clock: Clock | None = None
    cycle_run: CycleRun | None = None
    """Only the GM knows of it, since a stop gives away that there is an encounter."""
    paused: bool | None = None
    """The game was rewound. Timers and computer players wait until the GM lets play go on."""

    @property
    def audiences(self) -> tuple[Audience, ...]:
        return (GM, PUBLIC, *map(audience_of, self.factions))

    def is_paused(self, battle: Id | None = None) -> bool:
        return bool(
            self.paused or (battle in self.battles and battle and self.battles[battle].paused)
        )

    def actor_of(self, faction: Id) -> Actor:
        """One who commands the whole faction, under its name."""
        return Actor(name=self.factions[faction].name, role="faction", faction=faction)

    def lets_watch(self, battle: Battle, audience: Audience) -> bool:
        """Under fog a battle is for its sides and their allies, unless the GM opens it (J1)."""
        hidden = battle.watchers is not None and self.rules.campaign.fog
        return not hidden or audience == GM or audience in (battle.watchers or ())


class Game(World):
    """The truth, and the bookkeeping that nobody sees."""

    rolls: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each dice key, how often each label was used."""
    former_hashes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By scope, those that were published and then replaced. Their keys are yet to be revealed."""
    backstage: Backstage = field(default_factory=Backstage)
