"""The true campaign, while a command changes it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import Literal

from engine.campaign.context import Theatre
from engine.campaign.news import tell_news
from engine.core.actor import GM, PUBLIC, Audience, audience_of
from engine.core.record import dump, replace
from engine.core.values import Id
from engine.model.campaign.state import Doings, Held, Leads, Plans, Request
from engine.model.play import Event, Play
from engine.model.units.roster import Unit
from engine.model.units.sheets import Boon, Fate, Formation

_IDLE = Doings()
_NO_LEADS = Leads()


class Happened(Event):
    """Something in the campaign that needs no figures beyond its words."""

    type: Literal[
        "halted",
        "action",
        "action_failed",
        "ruling",
        "fought",
        "left_map",
        "withdrew",
        "shaken",
        "supply",
        "completed",
        "conquered",
        "clash",
        "news",
        "edited",
        "planned",
    ]
    rule: str
    unit: Id | None = None
    province: Id | None = None
    faction: Id | None = None


class War(Theatre):
    """A cycle changes most records, so this works on its own copies and `waging` stores them."""

    def __init__(self, play: Play) -> None:
        super().__init__(play.game)
        self.play = play
        self.backstage = play.game.backstage
        self.factions = dict(self.factions)
        self.champions = dict(self.champions)
        self.units = dict(self.units)
        self.provinces = dict(self.provinces)
        self.requests = dict(self.campaign.requests)
        self.projects = dict(self.projects)
        self.notes = dict(self.campaign.notes)
        self.doings = dict(self.backstage.doings)
        self.leads = dict(self.backstage.leads)
        self.held = dict(self.backstage.held)

    def store(self) -> None:
        self.play.game = replace(
            self.play.game,
            factions=self.factions,
            champions=self.champions,
            units=self.units,
            provinces=self.provinces,
            campaign=replace(
                self.campaign, requests=self.requests, projects=self.projects, notes=self.notes
            ),
            backstage=replace(
                self.backstage,
                doings=self.doings,
                leads=self.leads,
                held=self.held,
                news=self.play.game.backstage.news,  # `tell_news` writes to the game itself.
            ),
        )

    @property
    def everyone(self) -> list[Audience]:
        return [PUBLIC, *map(audience_of, sorted(self.factions))]

    @cached_property
    def farthest_vision(self) -> int:
        return max((self[id].vision for id in self), default=0)

    def boon(self, unit: Id) -> Boon | None:
        """Once granted, it outlasts its commander."""
        return super().boon(unit) if self.campaign.phase == "planning" else self.did(unit).boon

    def did(self, unit: Id) -> Doings:
        return self.doings.get(unit, _IDLE)

    def leads_of(self, audience: Audience) -> Leads:
        return self.leads.get(audience, _NO_LEADS)

    def put_unit(self, id: Id, unit: Unit) -> None:
        if id in self:
            self.garrisons[self.where(id)].discard(id)
        self.units[id] = unit
        if id in self:
            self.garrisons[self.where(id)].add(id)

    def put(self, id: Id, formation: Formation) -> None:
        self.put_unit(id, replace(self.units[id], campaign=formation))

    def put_plans(self, faction: Id, plans: Plans) -> None:
        self.campaign = replace(self.campaign, plans=self.campaign.plans | {faction: plans})

    def set_hp(self, id: Id, hp: int) -> None:
        self.units[id] = replace(self.units[id], hp=hp)

    def move(self, id: Id, to: Id) -> None:
        """Moving ends Dig In, Entrench, Hide and Ready Action (C5)."""
        self.doings[id] = replace(self.did(id), came_from=self.where(id), holds=False)
        self.put(id, replace(self[id], province=to, stance=None, hidden=False, watching=()))

    def take_off(self, id: Id, fate: Fate | None) -> None:
        """It stays on the roster. Its commander is out of play until the GM places them (C11)."""
        left = replace(self[id], province=None, fate=fate, stance=None, hidden=False, watching=())
        self.put(id, left)
        self.unseat_commanders(id)

    def unseat_commanders(self, unit: Id) -> None:
        for id, champion in self.champions.items():
            if champion.commander and champion.commander.unit == unit:
                self.champions[id] = replace(
                    champion, commander=replace(champion.commander, unit=None)
                )

    def ask(self, request: Request) -> None:
        first = f"{request.kind}:{request.unit}"
        ids = (f"{first}:{n}" if n > 1 else first for n in count(1))
        self.requests[next(id for id in ids if id not in self.requests)] = request

    def roll(self, roller: Id, purpose: str, expression: str = "1d20") -> int:
        return self.play.roll(dice_scope(self.campaign.cycle), f"{roller}/{purpose}", expression)

    def tell(self, event: Event, to: Collection[Audience] = ()) -> None:
        """The GM hears at once. While results are held back, the others hear at Narration.

        At any other time it is no part of a cycle's results, and so it is news.
        """
        event = replace(event, cycle=self.campaign.cycle)
        if self.campaign.holds_results:
            self.tell_only(self.play.tell(event, (GM,)), to)
        else:
            tell_news(self.play, event, (GM, *to))

    def tell_news(self, event: Event, to: Collection[Audience]) -> None:
        """For the GM's own words and deeds, which are news even if they wait for Narration."""
        self.tell(replace(event, news=True) if to else event, to)

    def tell_only(self, event: Event, to: Collection[Audience]) -> None:
        """At Narration, and not to the GM, who has heard it in full."""
        if to:
            written = dump(replace(event, cycle=self.campaign.cycle))
            self.held[str(len(self.held))] = Held(to=tuple(sorted(to)), event=written)

    def tell_own(self, unit: Id, event: Event) -> None:
        """Orders, and so what comes of them, are secret from allies too (C1)."""
        self.tell(event, [audience_of(self.faction(unit))])

    def announce(self, event: Event, to: Collection[Audience]) -> None:
        """For what is never held back."""
        self.play.tell(replace(event, cycle=self.campaign.cycle), (GM, *to))


def dice_scope(cycle: int) -> str:
    return f"cycle/{cycle}"


@contextmanager
def waging(play: Play) -> Iterator[War]:
    war = War(play)
    yield war
    war.store()
