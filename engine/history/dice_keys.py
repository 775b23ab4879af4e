"""The ledger of dice keys: a changed key's hash is published, and the old key is still owed."""

from typing import Literal, Self

from engine.campaign.context import dice_scope
from engine.core.actor import Actor, Audience
from engine.core.record import replace, without
from engine.core.values import Id
from engine.model.campaign.state import DiceKey, Held
from engine.model.game import Game, World
from engine.model.play import Command, Event, Play


class KeyChanged(Event):
    type: Literal["key_changed"] = "key_changed"
    scope: str
    dice_hash: str


class FormerKey(Event):
    type: Literal["former_key"] = "former_key"
    scope: str
    dice_key: str


def battle_scope(id: Id) -> str:
    return f"battle/{id}"


def _battle_of(scope: str) -> Id | None:
    return scope.removeprefix("battle/") if scope.startswith("battle/") else None


def ledger(world: World) -> dict[str, DiceKey]:
    """The hash of each battle and cycle, and its key if that is revealed, by scope."""
    cycles = world.campaign.dice if world.campaign else {}
    return {dice_scope(int(cycle)): it for cycle, it in cycles.items()} | {
        battle_scope(id): DiceKey(hash=it.dice_hash, key=it.dice_key)
        for id, it in world.battles.items()
    }


def still_rolling(world: World) -> list[str]:
    scopes = [battle_scope(id) for id, it in world.battles.items() if not it.dice_key]
    campaign = world.campaign
    return [dice_scope(campaign.cycle), *scopes] if campaign and not campaign.ended else scopes


def called(world: World, scope: str) -> str:
    id = _battle_of(scope)
    return world.battles[id].name if id else scope.replace("/", " ")


def witnesses(world: World, scope: str) -> list[Audience]:
    id = _battle_of(scope)
    return [it for it in world.audiences if not id or world.lets_watch(world.battles[id], it)]


def _tell(play: Play, event: KeyChanged | FormerKey) -> None:
    cycle = play.game.campaign.cycle if play.game.campaign else None
    placed = replace(event, battle=_battle_of(event.scope), cycle=cycle)
    play.tell(placed, witnesses(play.game, event.scope))


def owing(game: Game, scope: str, hash: str) -> Game:
    """With a note to reveal this hash's key when the scope's own is revealed."""
    owed = game.former_hashes.get(scope, ())
    if hash in owed:
        return game
    return replace(game, former_hashes=game.former_hashes | {scope: (*owed, hash)})


def publish_hashes(play: Play) -> None:
    """For each battle or cycle that will roll under another key than it says."""
    published = ledger(play.game)
    for scope in still_rolling(play.game):
        old, new = published[scope].hash, play.dice.key_hash(scope)
        if old != new:
            play.game = _with_hash(owing(play.game, scope, old), scope, old, new)
            text = f"From here on, {called(play.game, scope)} has a new dice key."
            _tell(play, KeyChanged(text=text, scope=scope, dice_hash=new))


def _with_hash(game: Game, scope: str, old: str, new: str) -> Game:
    if id := _battle_of(scope):
        return replace(game, battles=game.battles | {id: replace(game.battles[id], dice_hash=new)})
    assert game.campaign, "the scope is a cycle's"
    dice = game.campaign.dice | {str(game.campaign.cycle): DiceKey(hash=new)}
    held = {number: _stamped(it, old) for number, it in game.backstage.held.items()}
    return replace(
        game,
        campaign=replace(game.campaign, dice=dice),
        backstage=replace(game.backstage, held=held),
    )


def _stamped(held: Held, hash: str) -> Held:
    """Its rolls will be told after the new hash, so they have to name their own."""
    if "rolls" not in held.event:
        return held
    rolls = [{"dice_hash": hash} | roll for roll in held.event["rolls"]]
    return replace(held, event=held.event | {"rolls": rolls})


def reveal_former_keys(play: Play) -> None:
    """Those of each battle or cycle whose last key is revealed."""
    published = ledger(play.game)
    for scope, hashes in play.game.former_hashes.items():
        if not (last := published.get(scope)) or not last.key:
            continue
        play.game = replace(play.game, former_hashes=without(play.game.former_hashes, scope))
        text = f"Another dice key that {called(play.game, scope)} once had is revealed."
        for hash in (it for it in hashes if it != last.hash):
            key = play.dice.key_with(scope, hash).hex()
            _tell(play, FormerKey(text=text, scope=scope, dice_key=key))


class Rekey(Command):
    """Given with dice that have a new secret."""

    tag = "Rekey"

    def vet(self, world: World, actor: Actor) -> Self:
        actor.must_be_gm()
        return self

    def apply(self, play: Play) -> None:
        publish_hashes(play)
