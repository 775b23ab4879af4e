"""After a rewind, timers and computer players wait until the GM lets play go on."""

from typing import Literal, Self, TypeVar

from engine.actor import Actor
from engine.clock.following import follow
from engine.clock.state import Countdown
from engine.game import World
from engine.play import Command, Event, Play
from engine.record import replace, without
from engine.refusal import Illegal
from engine.values import Id

C = TypeVar("C", bound=Countdown)


class Paused(Event):
    type: Literal["paused", "resumed"]


def pause(play: Play, battle: Id | None) -> None:
    """One battle, or the whole game. A rewound turn gets its full time again."""
    game, clock = play.game, play.game.clock
    if battle:
        battles = game.battles | {battle: replace(game.battles[battle], paused=True)}
        clock = clock and replace(clock, turns=without(clock.turns, battle))
        play.game = replace(game, battles=battles, clock=clock)
        return
    if clock:
        due = clock.orders
        if due and due.state != "paused":
            due = due.paused(play.time.now) if due.state == "running" else None
        clock = replace(clock, orders=due, turns={})
    play.game = replace(game, paused=True, clock=clock)
    follow(play, play.game)


class Resume(Command):
    """Ends every pause that a rewind began."""

    def vet(self, world: World, actor: Actor) -> Self:
        actor.must_be_gm()
        if not any(map(world.is_paused, (None, *world.battles))):
            raise Illegal("not_paused", "Play is not paused.")
        return self

    def apply(self, play: Play) -> None:
        game, clock = play.game, play.game.clock
        battles = [id for id, it in game.battles.items() if game.is_paused(id) and not it.result]
        text = "The GM let play go on."
        if game.paused:
            cycle = game.campaign.cycle if game.campaign else None
            play.tell(Paused(type="resumed", text=text, cycle=cycle), game.audiences)
        for id in battles:
            watchers = [it for it in game.audiences if game.lets_watch(game.battles[id], it)]
            play.tell(Paused(type="resumed", text=text, battle=id), watchers)

        def running(due: C, battle: Id | None) -> C:
            waits = due.state == "paused" and game.is_paused(battle)
            return due.resumed(play.time.now) if waits else due

        if clock:
            turns = {id: running(due, id) for id, due in clock.turns.items()}
            clock = replace(clock, orders=clock.orders and running(clock.orders, None), turns=turns)
        freed = {id: replace(it, paused=None) for id, it in game.battles.items() if it.paused}
        play.game = replace(game, paused=None, battles=game.battles | freed, clock=clock)
