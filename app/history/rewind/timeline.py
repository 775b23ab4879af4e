"""The points to which a game can be rewound, and what each rewind would undo."""

from collections.abc import Mapping, Sequence
from datetime import UTC
from typing import Literal, NamedTuple

from pydantic.alias_generators import to_snake
from pydantic_core import from_json

from app.history.queries import LoggedUpdate
from app.history.undone import Place, not_undone
from app.storage.log import SCENARIO_TAG
from engine.battle.commands import InBattle
from engine.campaign.orders.narrative import Propose
from engine.campaign.orders.planning import GiveOrder, RepeatOrders, SetReady, UseAbilities
from engine.campaign.phases.cycle import RevealDice
from engine.clock.commands import ExtendCountdown, PauseCountdown, ResumeCountdown, SetClock
from engine.clock.timed_commands import CutTurnShort, TimeOutTurn
from engine.core.record import Json, Record
from engine.core.values import Id
from engine.core.wording import titled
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
    """To go back to just before the command, give this as `before`."""
    at: float
    """In Unix seconds."""
    kind: PointKind
    """`turn` marks the first command of a turn, and `phase` the command that began a phase."""
    title: str | None = None
    """The title of that turn or phase."""
    text: str
    by: str | None = None
    battle: Id | None = None


class _Step(NamedTuple):
    update: LoggedUpdate
    tag: str
    fields: Json

    @property
    def battle(self) -> Id | None:
        return self.fields.get("battle") if self.tag in _IN_A_BATTLE else None

    def place(self) -> Place:
        undoes_from = self.fields["before"] if self.tag == Rewind.tag else None
        return Place(self.update.position, self.battle, undoes_from)


class Timeline:
    """A game's commands, taken from the GM's updates."""

    def __init__(self, updates: Sequence[LoggedUpdate], seat_names: Mapping[str, str]) -> None:
        self._seat_names = seat_names
        self._steps = [_Step(update, *update.parsed_command()) for update in updates]

    def points(self) -> list[Point]:
        """The commands that no rewind has undone, from the oldest.

        Orders at the very end are left out: a rewind keeps orders, so it would undo nothing there.
        """
        steps = not_undone(self._steps, _Step.place)
        while steps and (steps[-1].tag in _ORDERS or steps[-1].tag in _NEVER_UNDONE):
            steps.pop()
        return _described(steps, self._seat_names)

    def changes(
        self, before: int, battle: Id | None, orders_of: int | None
    ) -> tuple[list[Point], list[Point]]:
        """The commands that a rewind undoes, and those that it brings back.

        The orders of the cycle `orders_of` are in neither list, since the rewind keeps them.
        """
        earlier = [step for step in self._steps if step.update.position < before]
        now, then = not_undone(self._steps, _Step.place), not_undone(earlier, _Step.place)

        def only_in(steps: list[_Step], others: list[_Step]) -> list[Point]:
            shared = {step.update.position for step in others}
            wanted = {
                step.update.position
                for step in steps
                if step.update.position not in shared and battle in (None, step.battle)
                if step.tag not in _ORDERS or step.fields["cycle"] != orders_of
            }
            described = _described(steps, self._seat_names)
            return [point for point in described if point.position in wanted]

        return only_in(now, then), only_in(then, now)


def _described(steps: Sequence[_Step], seat_names: Mapping[str, str]) -> list[Point]:
    points: list[Point] = []
    unplayed_turns: dict[Id | None, str] = {}
    for step in steps:
        events = from_json(step.update.events)
        if step.tag not in _NEVER_UNDONE:
            turn = None if step.tag == Rewind.tag else unplayed_turns.pop(step.battle, None)
            points.append(_point(step, events, turn, seat_names))
        unplayed_turns |= {
            event["battle"]: event["text"] for event in events if event["type"] == "turn"
        }
    return points


def _point(
    step: _Step, events: list[Json], turn: str | None, seat_names: Mapping[str, str]
) -> Point:
    phase = next((event["text"] for event in events if event["type"] == "phase"), None)
    kind: PointKind = "phase" if phase else "turn" if turn else "command"
    if step.tag == Rewind.tag:
        kind, events = "rewind", [event for event in events if event["type"] == "rewound"]
    text = " ".join(event["text"] for event in events if event["type"] != "report")
    if step.tag == SetReady.tag and not text:
        state = "ready" if step.fields["ready"] else "no longer ready"
        text = f"{seat_names.get(step.fields['seat'], 'A player who has left')} was {state}."
    if not text:
        name = step.fields["command"]["type"] if step.tag == InBattle.tag else to_snake(step.tag)
        text = f"{titled(name)}."
    return Point(
        position=step.update.position,
        at=step.update.at.replace(tzinfo=UTC).timestamp(),
        kind=kind,
        title=phase or turn,
        text=text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT].rstrip()}…",
        by=events[0]["by"] if events else None,
        battle=step.battle,
    )
