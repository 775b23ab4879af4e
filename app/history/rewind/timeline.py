"""The points to which a game can be rewound, and what each rewind would undo."""

from collections.abc import Sequence
from datetime import UTC
from typing import Literal, NamedTuple

from pydantic.alias_generators import to_snake
from pydantic_core import from_json

from app.history.queries import Heard
from app.storage.log import SCENARIO_TAG
from engine.battle.commands import InBattle
from engine.campaign.orders.narrative import Propose
from engine.campaign.orders.planning import GiveOrder, RepeatOrders, UseAbilities
from engine.campaign.phases.cycle import RevealDice
from engine.clock.commands import ExtendCountdown, PauseCountdown, ResumeCountdown, SetClock
from engine.clock.timed_commands import CutTurnShort, TimeOutTurn
from engine.core.record import Json, Record
from engine.core.values import Id
from engine.history.dice_keys import Rekey
from engine.history.pause import Resume
from engine.history.rewind import Rewind
from engine.messages import Say

PointKind = Literal["command", "turn", "phase", "rewind"]

_NEVER_UNDONE = {
    *(SCENARIO_TAG, Say.tag, Rekey.tag, Resume.tag, RevealDice.tag),
    *(SetClock.tag, ExtendCountdown.tag, PauseCountdown.tag, ResumeCountdown.tag),
}
_IN_A_BATTLE = {InBattle.tag, CutTurnShort.tag, TimeOutTurn.tag, Rewind.tag}
_ORDERS = {GiveOrder.tag, RepeatOrders.tag, UseAbilities.tag, Propose.tag}
_LONGEST_TEXT = 240


class Point(Record):
    """A command in the game's history."""

    position: int
    """To go back to just before it, give this as `before`."""
    at: float
    """In Unix seconds."""
    kind: PointKind
    """A `turn` is the first command of one, and a `phase` is the command that began one."""
    title: str | None = None
    """Of that turn or phase."""
    text: str
    by: str | None = None
    battle: Id | None = None


class _Step(NamedTuple):
    heard: Heard
    name: str
    fields: Json

    @property
    def battle(self) -> Id | None:
        return self.fields.get("battle") if self.name in _IN_A_BATTLE else None


class Timeline:
    """Of all that the GM was told."""

    def __init__(self, heard: Sequence[Heard]) -> None:
        self._steps = [_Step(it, *it.given()) for it in heard]

    def points(self) -> list[Point]:
        """The commands that stand, from the oldest.

        A rewind keeps a Planning's orders, so before the latest of them there is nothing to undo.
        """
        steps = _standing(self._steps)
        while steps and (steps[-1].name in _ORDERS or steps[-1].name in _NEVER_UNDONE):
            steps.pop()
        return _described(steps)

    def changes(
        self, before: int, battle: Id | None, orders_of: int | None
    ) -> tuple[list[Point], list[Point]]:
        """What a rewind undoes, and what it brings back. It keeps the orders of one cycle."""
        earlier = [it for it in self._steps if it.heard.position < before]
        now, then = _standing(self._steps), _standing(earlier)

        def only_in(steps: list[_Step], others: list[_Step]) -> list[Point]:
            shared = {it.heard.position for it in others}
            wanted = {
                it.heard.position
                for it in steps
                if it.heard.position not in shared and battle in (None, it.battle)
                if it.name not in _ORDERS or it.fields["cycle"] != orders_of
            }
            return [it for it in _described(steps) if it.position in wanted]

        return only_in(now, then), only_in(then, now)


def _standing(steps: Sequence[_Step]) -> list[_Step]:
    """Read backwards, a rewind hides all that lies between it and its point."""
    standing: list[_Step] = []
    hidden_from: dict[Id | None, int] = {}
    for step in reversed(steps):
        position = step.heard.position
        if any(position >= hidden_from.get(it, position + 1) for it in (None, step.battle)):
            continue
        standing.append(step)
        if step.name == Rewind.tag:
            hidden_from[step.battle] = step.fields["before"]
    return standing[::-1]


def _described(steps: Sequence[_Step]) -> list[Point]:
    points: list[Point] = []
    fresh_turns: dict[Id | None, str] = {}
    for step in steps:
        events = from_json(step.heard.events)
        if step.name not in _NEVER_UNDONE:
            turn = None if step.name == Rewind.tag else fresh_turns.pop(step.battle, None)
            points.append(_point(step, events, turn))
        fresh_turns |= {it["battle"]: it["text"] for it in events if it["type"] == "turn"}
    return points


def _point(step: _Step, events: list[Json], turn: str | None) -> Point:
    phase = next((it["text"] for it in events if it["type"] == "phase"), None)
    kind: PointKind = "phase" if phase else "turn" if turn else "command"
    if step.name == Rewind.tag:
        kind, events = "rewind", [it for it in events if it["type"] == "rewound"]
    text = " ".join(it["text"] for it in events if it["type"] != "report")
    if not text:
        name = step.fields["command"]["type"] if step.name == InBattle.tag else to_snake(step.name)
        text = f"{name.replace('_', ' ').capitalize()}."
    return Point(
        position=step.heard.position,
        at=step.heard.at.replace(tzinfo=UTC).timestamp(),
        kind=kind,
        title=phase or turn,
        text=text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT].rstrip()}…",
        by=events[0]["by"] if events else None,
        battle=step.battle,
    )
