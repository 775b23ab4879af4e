"""What a rewind takes from the past, and what it keeps of the present."""

from engine.campaign.context import campaign_of, dice_scope
from engine.core.record import replace, without
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.encounters.write_back import follow_allegiances
from engine.history.dice_keys import battle_scope, ledger, owing
from engine.model.battle.state import Battle
from engine.model.campaign.state import Campaign, DiceKey
from engine.model.game import Game, World
from engine.model.play import Play


def restore_game(play: Play, past: Game) -> None:
    now = play.game
    # Seats stay, and those of a faction that is undone must never see another under its id.
    retired = {*now.backstage.retired, *now.factions} - past.factions.keys()
    game = replace(
        past,
        campaign=past.campaign and _with_keys_revealed(play, past.campaign),
        backstage=replace(past.backstage, retired=tuple(sorted(retired))),
        former_hashes=now.former_hashes,
        clock=now.clock,
    )
    restored = ledger(game)
    for scope, published in ledger(now).items():
        if not published.key and restored.get(scope) != published:
            game = owing(game, scope, published.hash)
    play.game = game


def _with_keys_revealed(play: Play, past: Campaign) -> Campaign:
    """A cycle that is still over keeps its key in the open."""
    revealed = {
        cycle: DiceKey(hash=it.hash, key=play.dice.key_with(dice_scope(int(cycle)), it.hash).hex())
        for cycle, it in past.dice.items()
        if int(cycle) < past.cycle and campaign_of(play.game).dice.get(cycle, it).key
    }
    return replace(past, dice=past.dice | revealed)


def check_stands_alone(now: World, id: Id, then: Battle) -> None:
    if now.battles[id].stage == "closed":
        detail = f"{then.name} is closed, and its result has taken effect. Rewind the whole game."
        raise Illegal("battle_closed", detail)
    others = (it for key, it in now.battles.items() if key != id and it.stage != "closed")
    free = now.units.keys() - {unit for it in others for unit in it.roster}
    if then.roster.keys() - free or then.champions.keys() - now.champions.keys():
        detail = "A unit that fought here is gone, or in another battle. Rewind the whole game."
        raise Illegal("battle_entangled", detail)


def restore_battle(play: Play, past: Game, id: Id) -> None:
    """With its units' HP and allegiance. One that joined later goes back to how it came."""
    now, then, scope = play.game, past.battles[id], battle_scope(id)
    present = now.battles[id]
    units = {key: replace(now.units[key], hp=it.start_hp) for key, it in present.roster.items()}
    for key in then.roster:
        was = past.units[key]
        units[key] = replace(now.units[key], hp=was.hp, faction=was.faction, champion=was.champion)
    champions = {
        key: replace(now.champions[key], hp=past.champions[key].hp) for key in then.champions
    }
    counts = {scope: past.rolls[scope]} if scope in past.rolls else {}
    play.game = replace(
        now,
        battles=now.battles | {id: replace(then, watchers=present.watchers)},
        units=now.units | units,
        champions=now.champions | champions,
        rolls=without(now.rolls, scope) | counts,
    )
    if present.dice_hash != then.dice_hash:
        play.game = owing(play.game, scope, present.dice_hash)
    if now.campaign and any(it.faction != now.units[key].faction for key, it in units.items()):
        follow_allegiances(play, now.units)
