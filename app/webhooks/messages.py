"""What is worth a notice, and its words. Only the audience's own world and events come in."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from app.webhooks.notice import Notice
from engine.clock.timed_commands import running_deadline
from engine.core.actor import Actor, Audience, faction_of
from engine.core.record import Json
from engine.core.values import Id
from engine.core.wording import listed, some
from engine.model.battle.state import Battle
from engine.model.game import World

TOLD_OF = ("phase", "report", "battle_ended", "rewound")
"""The types of the events that can lead to a notice."""


class Call(NamedTuple):
    """What a battle waits for."""

    task: str
    champions: frozenset[Id]


def _call_of(battle: Battle) -> Call:
    if battle.turn:
        task = f"Round {battle.round}."
    else:
        task = "Prepare the ground." if battle.preparing else "Deploy your units."
    return Call(task, frozenset(battle.awaited))


def calls_in(world: World, finishing: Container[Id]) -> dict[Id, Call]:
    """A battle calls nobody while the computer is finishing it, or a rewind has paused it."""
    return {
        id: _call_of(battle)
        for id, battle in world.battles.items()
        if not (battle.result or id in finishing or world.is_paused(id))
    }


def in_planning(world: World) -> bool:
    return bool(world.campaign and world.campaign.phase == "planning" and not world.campaign.ended)


class Tidings(NamedTuple):
    audience: Audience
    world: World
    players: Mapping[str, Actor]
    chat_ids: Mapping[str, str]
    """Both by seat."""

    def greeting(self) -> Notice:
        faction = faction_of(self.audience)
        who = self.world.factions[faction].name if faction else "everyone"
        text = f"This channel will hear of turns, orders and reports, as known to {who}."
        return Notice(title=f"{self.world.name}: a test", text=text, topic="test")

    def of_turns(self, before: Mapping[Id, Call], now: Mapping[Id, Call]) -> Iterator[Notice]:
        for id, (task, champions) in now.items():
            if id in before and before[id].task == task:
                champions -= before[id].champions
            if called := [it for it in sorted(champions) if self._is_called_here(it)]:
                names = listed(self.world.champions[it].name for it in called)
                yield Notice(
                    title=f"Your turn, {names}",
                    text=f"{self.world.battles[id].name}. {task}",
                    mentions=tuple(chat for it in called for chat in self._chat_ids_of(it)),
                    deadline=self._turn_ends(id),
                    topic=f"turn {id} {called}",
                )

    def _seats_of(self, champion: Id) -> dict[str, Actor]:
        faction = self.world.champions[champion].faction
        players = self.players.items()
        return {id: it for id, it in players if it.role != "gm" and it.commands(faction, champion)}

    def _is_called_here(self, champion: Id) -> bool:
        ours = faction_of(self.audience) in (None, self.world.champions[champion].faction)
        return ours and not any(it.computer for it in self._seats_of(champion).values())

    def _chat_ids_of(self, champion: Id) -> list[str]:
        """Its own players', or else those of the seats that command all its faction."""
        seats = {id: it for id, it in self._seats_of(champion).items() if id in self.chat_ids}
        own = [id for id, it in seats.items() if it.role == "champion"]
        return [self.chat_ids[id] for id in own or seats]

    def _turn_ends(self, battle: Id) -> float | None:
        due = self.world.clock.turns.get(battle) if self.world.clock else None
        return due.ends if due and due.state == "running" else None

    def of_events(self, events: list[Json]) -> Iterator[Notice]:
        world, faction = self.world, faction_of(self.audience)
        for event in events:
            if event["type"] == "report" and event.get("faction") == faction:
                whose = f"the report for {world.factions[faction].name}" if faction else "the news"
                title = f"{world.name}, cycle {event['cycle']}: {whose}"
                yield Notice(title=title, text=event["text"], map_of=world)
            elif event["type"] == "battle_ended" and event["battle"] in world.battles:
                title = f"{world.battles[event['battle']].name}: the fighting is over"
                yield Notice(title=title, text=event["text"])
            elif event["type"] == "rewound":
                yield Notice(title=f"{world.name}: a rewind", text=event["text"])
            elif event["type"] == "phase" and event["phase"] == "planning":
                yield from self.of_orders(opening=True)

    def of_orders(self, opening: bool = False) -> Iterator[Notice]:
        """Readiness is a faction's secret, but all know that nobody is ready as Planning opens."""
        campaign, faction = self.world.campaign, faction_of(self.audience)
        if not campaign or not in_planning(self.world):
            return
        ready = campaign.plans[faction].ready if faction else {}
        awaited = {
            id: it.name
            for id, it in self.players.items()
            if it.role in ("faction", "champion") and not it.computer and id not in ready
            if it.faction == faction or (opening and not faction)
        }
        mentions = tuple(self.chat_ids[id] for id in awaited if id in self.chat_ids)
        # Many a seat is never handed out, and its faction is not to be nagged for it.
        if faction and (not awaited or (ready and not mentions)):
            return
        if opening:
            text = "Planning is open. Give your orders, and say when you are ready."
        elif faction:
            text = f"Not ready yet: {some(awaited.values(), at_most=20)}."
        else:
            text = "If you have not yet given your orders and said that you are ready, do so now."
        due = running_deadline(self.world)
        yield Notice(
            title=f"{self.world.name}, cycle {campaign.cycle}: orders due",
            text=text,
            mentions=mentions,
            deadline=due.ends if due else None,
            topic="orders",
        )
