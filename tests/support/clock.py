"""A game whose clock is told the time, and run as the server would run it."""

from app.core.wall_clock import next_weekly
from app.games.seat import first_seats
from engine.clock.commands import SetClock
from engine.clock.timed_commands import CLOCK, due_command, wake_at
from engine.core.record import load
from engine.decide import decide
from engine.model.clock import Time
from engine.visibility import known
from tests.support.text_battle import GM, Events

START = 1_800_000_000


class Timed:
    """Takes over from a `field` or a `war`. The server has been up since `START`."""

    def __init__(self, table, **settings):
        self.game, self.dice, self.told = table.game, table.dice, []
        self.now = self.up_since = START
        self.seats = {seat.id: seat.actor for seat in first_seats(self.game)}
        self.set(**settings)

    @property
    def clock(self):
        return self.game.clock

    @property
    def wake_at(self):
        return wake_at(self.game, self.seats)

    def set(self, **settings):
        return self.do(SetClock, settings=settings)

    def do(self, kind, by=GM, **fields):
        return self.send(load(kind, fields), by).wait(0)

    def send(self, command, by=CLOCK):
        self.game, told = decide(self.game, by, command, self.dice, Time(self.now, next_weekly))
        self.told += told
        return self

    def wait(self, seconds):
        self.now += seconds
        while command := due_command(self.game, self.seats, self.now, self.up_since):
            self.send(command)
        return self

    def seen(self, actor):
        return known(self.game, actor.audience)

    def heard(self, actor=GM):
        return Events(event for event, to in self.told if actor.audience in to)
