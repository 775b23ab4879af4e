"""The order in which the commands of both games are checked."""

from typing import ClassVar, Generic, Self, TypeVar

from engine.core.actor import Actor

Context = TypeVar("Context")


class Vettable(Generic[Context]):
    """A command that is checked in steps, against a battle or a campaign as its actor knows it."""

    rule: ClassVar[str]
    """The rule that is cited when the wrong seat gives the command."""

    def vet_in(self, context: Context, actor: Actor) -> Self:
        """`Unknown` comes first, so that no other refusal confirms that a hidden thing exists."""
        self.check_known(context)
        self.authorize(context, actor)
        self.check_timing(context)
        self.check(context)
        return self.settled(context, actor)

    def check_known(self, context: Context, /) -> None:
        """Raise `Unknown` if the command names something that the actor does not know of."""

    def authorize(self, context: Context, actor: Actor, /) -> None:
        """Raise `NotYours` if the actor may not give the command. By default only the GM may."""
        actor.must_be_gm(self.rule)

    def check_timing(self, context: Context, /) -> None:
        """Raise `Illegal` if this is the wrong stage or phase for the command."""

    def check(self, context: Context, /) -> None:
        """Raise `Illegal` if the rules forbid the command."""

    def settled(self, context: Context, actor: Actor, /) -> Self:
        """The command, with whatever the actor left out filled in."""
        return self
