"""Going back to an earlier state. The server finds that state in the log."""

from typing import Annotated, Literal, Self

from pydantic import Field

from engine.battle.commands import field_of
from engine.campaign.context import dice_scope
from engine.campaign.orders.kept_orders import keep_orders
from engine.core.actor import Actor, Audience
from engine.core.dice import Dice
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed, titled
from engine.history.dice_keys import (
    battle_scope,
    called,
    ledger,
    publish_hashes,
    reveal_former_keys,
    still_rolling,
    witnesses,
)
from engine.history.pause import Paused, pause
from engine.history.restore import check_stands_alone, restore_battle, restore_game
from engine.model.campaign.state import PlansByCycle
from engine.model.game import Game, World
from engine.model.play import Command, Event, Play

DiceChoice = Literal["same", "new"]


class Rewound(Event):
    """With `battle`, that battle alone was rewound."""

    type: Literal["rewound"] = "rewound"
    back_to: int
    """Things stand as they did at this `seq`. Messages since then stay."""
    dice: DiceChoice
    new_dice_for: tuple[str, ...] = ()
    """The battles and cycles that cannot have the same dice, by name."""


def rewind_subject(battle: Id | None) -> str:
    return f"rewind/{battle}" if battle else "rewind"


class Rewind(Command):
    """As the GM asks for it, and as the log keeps it."""

    tag = "Rewind"
    before: Annotated[int, Field(strict=True, ge=1, le=2**53)]
    """The `position` of the first command to undo."""
    battle: Id | None = None
    """An open battle to rewind alone."""
    dice: DiceChoice = "same"


def revealed_since(now: World, past: World, battle: Id | None) -> list[str]:
    """The scopes that would roll again under a key that is in the open."""
    if battle:
        return []  # It is open, so its key is still secret.
    over = {dice_scope(it) for it in range(1, past.campaign.cycle)} if past.campaign else set()
    over |= {scope for scope, it in ledger(past).items() if it.key}
    return [scope for scope, it in ledger(now).items() if it.key and scope not in over]


def not_the_same(now: World, past: World, battle: Id | None, dice: Dice) -> list[str]:
    """The scopes whose key of that time was revealed, or has been replaced."""
    published = ledger(past)
    rolling = [battle_scope(battle)] if battle else still_rolling(past)
    replaced = [it for it in rolling if published[it].hash != dice.key_hash(it)]
    return list(dict.fromkeys((*replaced, *revealed_since(now, past, battle))))


def check_can_go_back(now: World, past: World, battle: Id | None) -> None:
    if not battle:
        return
    name = field_of(now, battle).battle.name
    if battle not in past.battles or past.battles[battle].stage == "closed":
        raise Illegal("battle_not_open", f"{name} was not open at that point.")
    check_stands_alone(now, battle, past.battles[battle])


def _point_of_battle(world: World, battle: Id) -> str:
    it = world.battles[battle]
    if it.turn:
        return f"round {it.round}, the turn of {world.champions[it.turn].name}"
    return "its set-up" if it.stage == "setup" else "its aftermath"


def place_in_words(world: World, battle: Id | None, audience: Audience) -> str:
    """Where one battle stands, or else the game, with the open battles that the audience sees."""
    if battle:
        return _point_of_battle(world, battle)
    battles = "; ".join(
        f"{it.name} at {_point_of_battle(world, id)}"
        for id, it in world.battles.items()
        if it.stage != "closed" and world.lets_watch(it, audience)
    )
    if not world.campaign:
        return battles or "a time with no battle open"
    cycle = f"cycle {world.campaign.cycle}, {titled(world.campaign.phase)}"
    return f"{cycle}, with {battles}" if battles else cycle


class GoBack(Rewind):
    """A rewind, with all that it needs from the log."""

    heavy = True
    past: Game
    plans: PlansByCycle | None
    """For a whole campaign: the last that were made in each Planning since then."""
    seqs: dict[Audience, int]
    """Each audience's at the time."""

    @property
    def subject(self) -> str:
        return rewind_subject(self.battle)

    def vet(self, world: World, actor: Actor) -> Self:
        actor.must_be_gm()
        check_can_go_back(world, self.past, self.battle)
        return self

    def apply(self, play: Play) -> None:
        now = play.game
        if self.battle:
            restore_battle(play, self.past, self.battle)
        else:
            restore_game(play, self.past)
        renewed = not_the_same(now, self.past, self.battle, play.dice)
        scope = self.battle and battle_scope(self.battle)
        for audience in witnesses(play.game, scope) if scope else play.game.audiences:
            self._tell(play, now, audience, renewed)
        if self.plans is not None:
            keep_orders(play, now.backstage.set_aside | self.plans)
        publish_hashes(play)
        reveal_former_keys(play)
        pause(play, self.battle)

    def _tell(self, play: Play, now: World, audience: Audience, renewed: list[str]) -> None:
        """Only of what this audience knows, and never of which commands were undone."""
        game, battle = play.game, self.battle
        standing = ledger(game)
        worlds = {scope: game if scope in standing else now for scope in renewed}
        seen = {it: called(w, it) for it, w in worlds.items() if audience in witnesses(w, it)}
        rolling = [battle_scope(battle)] if battle else still_rolling(game)
        watched = {it for it in rolling if audience in witnesses(game, it)}
        dice: DiceChoice = "new" if watched and watched <= seen.keys() else self.dice
        names = tuple(seen.values()) if dice == "same" else ()
        but = f", but new for {listed(names)}" if names else ""
        how = f"The dice are the same{but}." if dice == "same" else "The dice are new."
        what = game.battles[battle].name if battle else "the game"
        rewound = Rewound(
            battle=battle,
            text=f"The GM rewound {what} to {place_in_words(game, battle, audience)}. {how}",
            back_to=self.seqs.get(audience, 0),
            dice=dice,
            new_dice_for=names,
            cycle=game.campaign.cycle if game.campaign else None,
        )
        play.tell(rewound, (audience,))
        for id in () if battle else game.battles:
            if battle_scope(id) in watched:  # A battle's log has only its own events.
                text = f"The rewind took this battle to {_point_of_battle(game, id)}. {how}"
                play.tell(Paused(type="paused", text=text, battle=id), (audience,))
