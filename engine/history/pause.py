"""After a rewind, timers and computer players wait until the GM lets play go on."""

from typing import Literal, Self

from engine.clock.countdowns import resume_deadline, update_countdowns
from engine.core.actor import Actor
from engine.core.record import replace, without
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.game import World
from engine.model.play import Command, Event, Play


class Paused(Event):
    type: Literal["paused", "resumed"]


def pause(play: Play, battle: Id | None) -> None:
    """Pause one battle, or else the whole game. A rewound turn gets its full time again."""
    game, clock = play.game, play.game.clock
    if battle:
        battles = game.battles | {battle: replace(game.battles[battle], paused=True)}
        clock = clock and replace(clock, turns=without(clock.turns, battle))
        play.game = replace(game, battles=battles, clock=clock)
        return
    if clock:
        due = clock.orders
        if due and due.state == "running":
            due = due.held(play.time.now) if clock.settings.weekly_in else due.paused(play.time.now)
        elif due and due.state != "paused":
            due = None
        clock = replace(clock, orders=due, turns={})
    # The GM went back to mend something, so the clock must not run on to Narration.
    run = game.cycle_run and replace(game.cycle_run, stopped_by="rewind")
    play.game = replace(game, paused=True, clock=clock, cycle_run=run)
    update_countdowns(play, play.game)


class Resume(Command):
    """Ends every pause that a rewind began."""

    tag = "Resume"

    def vet(self, world: World, actor: Actor) -> Self:
        actor.must_be_gm()
        if not any(map(world.is_paused, (None, *world.battles))):
            raise Illegal("not_paused", "Play is not paused.")
        return self

    def apply(self, play: Play) -> None:
        game, clock = play.game, play.game.clock
        battles = [
            id for id, battle in game.battles.items() if game.is_paused(id) and not battle.result
        ]
        text = "The GM let play go on."
        if game.paused:
            play.tell(Paused(type="resumed", text=text, cycle=game.cycle), game.audiences)
        for id in battles:
            watchers = game.watchers_of(game.battles[id])
            play.tell(Paused(type="resumed", text=text, battle=id), watchers)
        if clock:
            turns = {
                id: due.resumed(play.time.now)
                for id, due in clock.turns.items()
                if due.state == "paused" and game.is_paused(id)
            }
            clock = replace(clock, turns=clock.turns | turns)
        freed = {
            id: replace(battle, paused=None) for id, battle in game.battles.items() if battle.paused
        }
        play.game = replace(game, paused=None, battles=game.battles | freed, clock=clock)
        if game.paused:
            resume_deadline(play)
