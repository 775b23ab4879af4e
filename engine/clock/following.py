"""After each command, the countdowns follow the game into its new turn or phase."""

from typing import Literal

from engine.battle.field import Fight
from engine.campaign.state import Campaign
from engine.clock.state import DAY, Clock, ClockSettings, OrdersDue, Time, TurnDue, TurnTimer
from engine.game import World
from engine.play import Event, Play
from engine.record import replace
from engine.values import Id

LEAST_NOTICE = DAY
"""A Planning that begins just before the weekly deadline gets the next week's."""
IDLE_ROUNDS = 10
"""After so many rounds of nothing but timeouts the timer pauses, or it would run for ever."""

Change = Literal["set", "extended", "paused", "resumed", "passed", "missed", "ready", "stopped"]


class ClockEvent(Event):
    type: Literal["clock"] = "clock"
    change: Change


def announce(play: Play, change: Change, text: str, battle: Id | None = None) -> None:
    """To everyone or, of a battle's timer, to those who see the battle."""
    event, campaign = ClockEvent(text=text, change=change), play.game.campaign
    if battle:
        Fight(play, battle).tell(event)
    else:
        play.tell(replace(event, cycle=campaign.cycle if campaign else None), play.game.audiences)


def follow(play: Play, earlier: World) -> None:
    if not (before := play.game.clock):
        return
    clock, campaign = before, play.game.campaign
    if campaign and earlier.campaign and clock.settings.deadline:
        new_cycle = campaign.cycle != earlier.campaign.cycle
        if new_cycle and clock.orders and clock.orders.has_run_out(play.time.now):
            clock = replace(clock, orders=None)  # It would end Planning as soon as it began.
        clock = _follow_cycle(clock, campaign, play.time, play.game.is_paused())
    if timer := clock.settings.turn_timer:
        turns = {
            id: _follow_turn(play, id, battle.turn, clock.turns.get(id), timer)
            for id, battle in play.game.battles.items()
            if battle.turn
        }
        if turns != clock.turns:
            clock = replace(clock, turns=turns)
    if clock is not before:
        play.game = replace(play.game, clock=None if clock.settings == ClockSettings() else clock)


def _follow_cycle(clock: Clock, campaign: Campaign, time: Time, paused: bool) -> Clock:
    settings, due, planning = clock.settings, clock.orders, campaign.phase == "planning"
    if due and due.cycle == campaign.cycle + (not planning) and not campaign.ended:
        return clock
    if campaign.ended or not (settings.deadline and settings.weekly_in):
        spent = replace(settings, deadline=None, weekly_in=None)
        return replace(clock, settings=spent, orders=None)
    if planning:
        ends = time.next_weekly(settings.deadline, settings.weekly_in, time.now + LEAST_NOTICE)
        due = OrdersDue(cycle=campaign.cycle, ends=ends)
        return replace(clock, orders=due.paused(time.now) if paused else due)
    return replace(clock, orders=None) if due else clock


def _follow_turn(
    play: Play, id: Id, champion: Id, last: TurnDue | None, timer: TurnTimer
) -> TurnDue:
    battle, now = play.game.battles[id], play.time.now
    if last and (last.round, last.champion) == (battle.round, champion):
        return last
    lapses = last.lapses + 1 if last and last.state == "passed" else 0
    ends = now + timer.seconds
    due = TurnDue(round=battle.round, champion=champion, ends=ends)
    if timer.then == "end_turn" and lapses >= IDLE_ROUNDS * len(battle.order):
        text = f"Every turn of {IDLE_ROUNDS} rounds ran out of time, so the timer was paused."
        announce(play, "paused", text, id)
        return due.paused(now)
    paused = last.state == "paused" if last else play.game.is_paused(id)
    return due.paused(now) if paused else replace(due, lapses=lapses)
