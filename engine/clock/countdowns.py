"""After each command, the countdowns follow the game into its new turn or phase."""

from typing import Literal

from engine.battle.context import Fight
from engine.core.record import replace
from engine.core.values import Id
from engine.model.campaign.state import Campaign
from engine.model.clock import DAY, Clock, ClockSettings, OrdersDue, Time, TurnDue, TurnTimer
from engine.model.game import World
from engine.model.play import Event, Play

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
    if play.game.cycle_run and _overtaken(play.game, earlier):
        play.game = replace(play.game, cycle_run=None)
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


def _overtaken(game: World, earlier: World) -> bool:
    """Whether the GM has taken over from the clock's run through the cycle."""
    was, now = earlier.campaign, game.campaign
    if not (game.clock and was and now) or now.ended:
        return True
    return game.cycle_run is earlier.cycle_run and now.phase != was.phase


def _follow_cycle(clock: Clock, campaign: Campaign, time: Time, paused: bool) -> Clock:
    settings, due, planning = clock.settings, clock.orders, campaign.phase == "planning"
    if due and due.cycle == campaign.cycle + (not planning) and not campaign.ended:
        return clock
    if campaign.ended or not (settings.deadline and settings.weekly_in):
        spent = replace(settings, deadline=None, weekly_in=None)
        return replace(clock, settings=spent, orders=None, unreached=None)
    if not (due or planning):
        return clock
    dates = (clock.unreached or {}) | ({str(due.cycle): due.ends} if due else {})
    unreached = {cycle: ends for cycle, ends in dates.items() if ends > time.now}
    due = None
    if planning:
        former = unreached.pop(str(campaign.cycle), None)
        due = OrdersDue(cycle=campaign.cycle, ends=_next_week(settings, time))
        if paused:
            due = replace(due, ends=former or due.ends).held(time.now)
    return replace(clock, orders=due, unreached=unreached or None)


def _next_week(settings: ClockSettings, time: Time) -> float:
    assert settings.deadline, "there is a deadline"
    assert settings.weekly_in, "the deadline is weekly"
    return time.next_weekly(settings.deadline, settings.weekly_in, time.now + LEAST_NOTICE)


def resume_deadline(play: Play) -> None:
    """A weekly deadline that went by during a rewind's pause must not end Planning at once."""
    clock = play.game.clock
    if not (clock and clock.orders and clock.orders.state == "paused"):
        return
    due = clock.orders.resumed(play.time.now)
    if clock.orders.keeps_date and due.has_run_out(play.time.now):
        due = replace(due, ends=_next_week(clock.settings, play.time))
        text = "The deadline went by while play was paused, so it moves to its next date."
        announce(play, "extended", text)
    play.game = replace(play.game, clock=replace(clock, orders=due))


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
