"""What all actions have in common."""

from collections.abc import Iterable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from engine.campaign.context import Theatre, War
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import Action
from engine.model.campaign.state import Choice, Request, RequestKind

A = TypeVar("A", bound=Action)


class Doer(NamedTuple):
    """A unit about to act: as its faction expects it in Planning, or as it is in Execution."""

    theatre: Theatre
    id: Id
    where: Id
    moves: bool

    @property
    def faction(self) -> Id:
        return self.theatre.faction(self.id)

    @property
    def neighbors(self) -> tuple[Id, ...]:
        return self.theatre.provinces[self.where].neighbors

    def check_stationary(self, name: str) -> None:
        if self.moves:
            raise Illegal("not_stationary", f"{name} is only for a unit that does not move.", "C5")

    def check_neighbor(self, province: Id) -> None:
        if province not in self.neighbors:
            detail = f"That province does not border {self.theatre.place(self.where)}."
            raise Illegal("not_adjacent", detail, "C5")


class ActionRule(Generic[A]):
    name: ClassVar[str]
    repeatable: ClassVar[bool] = False
    before_movement: ClassVar[bool] = False

    def candidates(self, doer: Doer) -> Iterable[A]:
        """Every way to order the action that might be legal."""
        raise NotImplementedError

    def check(self, doer: Doer, action: A) -> None:
        """Raise `Illegal` if the action is not allowed. Runs in Planning and in Execution."""

    def label(self, doer: Doer, action: A) -> str:
        return self.name

    def effect(self, doer: Doer, action: A) -> str:
        """A sentence that tells the player what the action would do."""
        raise NotImplementedError

    def perform(self, war: War, id: Id, action: A) -> None:
        """Carry out the action. If it proves impossible, raise `Illegal` and change nothing."""
        raise NotImplementedError


def approval(kind: RequestKind, unit: Id, text: str, suggestion: Choice = "approve") -> Request:
    """A request that the GM approve or refuse a unit's action."""
    choices: tuple[Choice, ...] = ("approve", "refuse")
    return Request(kind=kind, unit=unit, text=text, choices=choices, suggestion=suggestion)


def done(war: War, id: Id, text: str) -> None:
    war.tell_own(id, war.event(id, "action", "C5", text))
