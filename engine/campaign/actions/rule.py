"""What all actions have in common."""

from collections.abc import Iterable
from typing import ClassVar, Generic, NamedTuple, TypeVar

from engine.campaign.context import Happened, Theatre, War
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.model.campaign.order import Action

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
        """Every way to order it that might be legal."""
        raise NotImplementedError

    def check(self, doer: Doer, action: A) -> None:
        """Raise `Illegal` if it cannot be done. Asked of the order, and again before the deed."""

    def label(self, doer: Doer, action: A) -> str:
        return self.name

    def effect(self, doer: Doer, action: A) -> str:
        """What a player can expect of it."""
        raise NotImplementedError

    def perform(self, war: War, id: Id, action: A) -> None:
        """Raise `Illegal`, having changed nothing, if it turns out to be impossible."""
        raise NotImplementedError


def done(war: War, id: Id, text: str) -> None:
    war.tell_own(id, Happened(type="action", rule="C5", text=text, unit=id, province=war.where(id)))
