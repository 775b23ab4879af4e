"""The GM sets the clock, and extends, pauses and resumes its countdowns."""

from typing import Annotated, Literal, Self

import pydantic

from engine.battle.commands import field_of
from engine.clock.countdowns import Change, announce, resume_deadline
from engine.core.actor import Actor
from engine.core.record import replace
from engine.core.refusal import Illegal, Malformed
from engine.core.values import Id
from engine.core.wording import counted
from engine.model.campaign.state import Campaign
from engine.model.clock import Clock, ClockSettings, Countdown, OrdersDue, Seconds, Time, TurnDue
from engine.model.game import World
from engine.model.play import Command, Play

_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_HOW_FAR = {
    "execution": "Planning ends",
    "narration": "The cycle runs to Narration",
    "planning": "The cycle runs into the next Planning",
}


def _span(seconds: int) -> str:
    unit = next(name for name, length in _UNITS.items() if seconds % length == 0)
    return counted(seconds // _UNITS[unit], unit)


def _cues(settings: ClockSettings) -> list[str]:
    """What can end Planning. Time is never up without a deadline."""
    advance = settings.advance
    cues = {
        "all are ready": advance and advance.when_ready,
        "time is up": advance and advance.when_due and settings.deadline,
    }
    return [cue for cue, counts in cues.items() if counts]


def _in_words(settings: ClockSettings) -> str:
    """Without the deadline's time, which each page shows in its own zone."""
    parts = []
    if settings.deadline:
        parts.append(f"Orders have a {'weekly ' if settings.weekly_in else ''}deadline.")
    if settings.advance and (cues := _cues(settings)):
        parts.append(f"{_HOW_FAR[settings.advance.to]} when {' or '.join(cues)}.")
    if timer := settings.turn_timer:
        then = "ends" if timer.then == "end_turn" else "goes to the computer"
        parts.append(f"A turn in battle {then} after {_span(timer.seconds)}.")
    return " ".join(["The GM set the clock.", *parts]) if parts else "The GM took the clock away."


class SetClock(Command):
    """A countdown whose setting is unchanged runs on, with any extension or pause."""

    tag = "SetClock"
    settings: ClockSettings

    def vet(self, world: World, actor: Actor) -> Self:
        settings, advance = self.settings, self.settings.advance
        if settings.weekly_in and not settings.deadline:
            raise Malformed("no_deadline", "Give the deadline that is to repeat.")
        if advance and not (advance.when_ready or advance.when_due):
            raise Malformed("never_advances", "Advance when all are ready, when due, or both.")
        actor.must_be_gm()
        if (settings.deadline or advance) and (not world.campaign or world.campaign.ended):
            raise Illegal("no_campaign", "Deadlines and advancing need a campaign under way.")
        # A single deadline leaves its `advance` behind, and settings may be put as they were read.
        held = world.clock.settings if world.clock else ClockSettings()
        if advance and not _cues(settings) and (held.deadline or held.advance != advance):
            raise Malformed("no_deadline", "Time is never up without a deadline. Set one.")
        return self

    def apply(self, play: Play) -> None:
        settings, campaign = self.settings, play.game.campaign
        old = play.game.clock or Clock(settings=ClockSettings())
        if settings == old.settings:
            return
        was, orders = old.settings, old.orders
        same_series = (settings.deadline, settings.weekly_in) == (was.deadline, was.weekly_in)
        ends_series = was.weekly_in and not settings.weekly_in
        if orders and ends_series and settings.deadline in (was.deadline, orders.ends):
            # The date that is under way is the series' last. Its first may be long past.
            settings = replace(settings, deadline=orders.ends)
            orders = replace(orders, keeps_date=None)
        elif settings.deadline != was.deadline or not (same_series or orders):
            orders = self._first_due(campaign, play.time)
        clock = Clock(
            settings=settings,
            orders=orders,
            turns=self._turns(old, play.time.now),
            unreached=old.unreached if same_series else None,
        )
        play.game = replace(play.game, clock=None if settings == ClockSettings() else clock)
        announce(play, "set", _in_words(settings))

    def _first_due(self, campaign: Campaign | None, time: Time) -> OrdersDue | None:
        ends, zone = self.settings.deadline, self.settings.weekly_in
        if not (ends and campaign):
            return None
        if zone:
            ends = time.next_weekly(ends, zone, time.now)
        if ends <= time.now:
            raise Illegal("deadline_past", "That time has already passed.")
        return OrdersDue(cycle=campaign.cycle + (campaign.phase != "planning"), ends=ends)

    def _turns(self, old: Clock, now: float) -> dict[Id, TurnDue]:
        """A new length starts each turn's time afresh, but lifts no pause."""
        timer, was = self.settings.turn_timer, old.settings.turn_timer
        if not timer or not was:
            return {}
        if timer.seconds == was.seconds:
            return old.turns
        ends = now + timer.seconds
        return {
            id: replace(due, ends=ends, paused_at=due.paused_at and now)
            for id, due in old.turns.items()
        }


def put_countdown(play: Play, battle: Id | None, due: Countdown) -> None:
    clock = play.game.clock
    assert clock, "it was vetted"
    if isinstance(due, OrdersDue):
        clock = replace(clock, orders=due)
    elif isinstance(due, TurnDue) and battle:
        clock = replace(clock, turns=clock.turns | {battle: due})
    play.game = replace(play.game, clock=clock)


class Adjustment(Command):
    battle: Id | None = None
    """Whose turn timer is meant. Left out, it is the deadline for orders."""

    @property
    def _name(self) -> str:
        return "the turn timer" if self.battle else "the deadline"

    def _countdown(self, world: World) -> Countdown:
        clock = world.clock
        due = clock and (clock.turns.get(self.battle) if self.battle else clock.orders)
        if not due:
            what = "timed turn in that battle" if self.battle else "deadline"
            raise Illegal("no_countdown", f"There is no {what} just now.")
        return due

    def vet(self, world: World, actor: Actor) -> Self:
        if self.battle:
            field_of(world, self.battle)
        actor.must_be_gm()
        due = self._countdown(world)
        if self.battle and due.state == "passed":
            raise Illegal("time_is_up", "The computer has already taken over this turn.")
        self.check(due)
        return self

    def check(self, due: Countdown) -> None:
        """Raise `Illegal` if the countdown is in no state for it."""

    def _put(self, play: Play, due: Countdown, change: Change, how: str = "") -> None:
        put_countdown(play, self.battle, due)
        announce(play, change, f"The GM {change} {self._name}{how}.", self.battle)


class ExtendCountdown(Adjustment):
    """Give more time, for this cycle or this turn only."""

    tag = "ExtendCountdown"
    type: Literal["extend"] = "extend"
    seconds: Seconds

    def apply(self, play: Play) -> None:
        due = self._countdown(play.game).extended(self.seconds, play.time.now)
        self._put(play, due, "extended", f" by {_span(self.seconds)}")


class PauseCountdown(Adjustment):
    """Keep the time that is left. A turn timer stays paused from turn to turn."""

    tag = "PauseCountdown"
    type: Literal["pause"] = "pause"

    def check(self, due: Countdown) -> None:
        if due.state != "running":
            raise Illegal("not_running", f"{self._name.capitalize()} is not running.")

    def apply(self, play: Play) -> None:
        self._put(play, self._countdown(play.game).paused(play.time.now), "paused")


class ResumeCountdown(Adjustment):
    """End a pause, or let a deadline that passed while the server was down take effect."""

    tag = "ResumeCountdown"
    type: Literal["resume"] = "resume"

    def check(self, due: Countdown) -> None:
        if due.state not in ("paused", "missed"):
            raise Illegal("not_paused", f"{self._name.capitalize()} is not paused.")

    def apply(self, play: Play) -> None:
        due = self._countdown(play.game)
        if due.state == "missed":
            put_countdown(play, None, replace(due, state="passed"))
            announce(play, "passed", "The GM let the deadline stand: time is up for orders.")
        elif self.battle:
            self._put(play, due.resumed(play.time.now), "resumed")
        else:
            announce(play, "resumed", "The GM resumed the deadline.")
            resume_deadline(play)


AnyAdjustment = Annotated[
    ExtendCountdown | PauseCountdown | ResumeCountdown, pydantic.Field(discriminator="type")
]
