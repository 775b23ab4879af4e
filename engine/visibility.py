"""The one place that hides things."""

from collections.abc import Container

from engine.core.actor import GM, PUBLIC, Audience, audience_of, faction_of
from engine.core.record import replace, without
from engine.core.values import Id
from engine.model.battle.state import Battle
from engine.model.campaign.state import Campaign, Intelligence, Picture
from engine.model.clock import Clock
from engine.model.game import Game, World
from engine.model.units.roster import Unit

_BLANK = Picture()
_KNOWABLE = tuple(World.__annotations__)


def known(game: Game, audience: Audience) -> World:
    """The game as far as the audience knows it. Views, options, odds and refusals use only this."""
    if audience == GM:
        return World(**{name: getattr(game, name) for name in _KNOWABLE})
    faction = faction_of(audience)
    battles = {
        id: _battle(battle, faction)
        for id, battle in game.battles.items()
        if game.lets_watch(battle, audience)
    }
    if game.campaign:
        return _as_pictured(game, game.campaign, audience, battles)
    return World(
        name=game.name,
        description=game.description,
        rules=game.rules,
        factions=game.factions,
        champions=game.champions,
        units=_units(game, battles, faction),
        battles=battles,
        clock=_clock(game.clock, battles),
        paused=game.paused,
    )


def known_to_each(game: Game) -> dict[Audience, World]:
    """What the public knows, all know. If that is everything, one world does for all of them."""
    truth, public = known(game, GM), known(game, PUBLIC)
    if not game.campaign and public == truth:
        return dict.fromkeys(game.audiences, public)
    factions = map(audience_of, game.factions)
    return {GM: truth, PUBLIC: public} | {it: known(game, it) for it in factions}


def _as_pictured(
    game: Game, campaign: Campaign, audience: Audience, battles: dict[Id, Battle]
) -> World:
    """The map as `fog.show` last drew it, with the faction's own plans and any battle, live."""
    backstage, faction = game.backstage, faction_of(audience)
    picture = backstage.pictures.get(audience, _BLANK)
    units, champions = picture.units, picture.champions
    on_boards: dict[Id, Unit] = {}
    for battle in battles.values():
        if battle.stage == "closed":
            # Its survivors stay as it left them, until Narration shows the map again.
            fresh = campaign.holds_results and battle.province and battle.cycle == campaign.cycle
            finals = {
                id: it.final
                for id, it in battle.roster.items()
                if fresh and it.final and id in units
            }
            on_boards = finals | on_boards
            continue
        on_boards |= {id: game.units[id] for id in battle.roster}
        champions = champions | {
            id: replace(
                game.champions[id], commander=champions[id].commander if id in champions else None
            )
            for id in battle.champions
        }
    if on_boards:
        units = units | {
            id: _on_the_board(it, units.get(id), champions) for id, it in on_boards.items()
        }
    return World(
        name=game.name,
        description=game.description,
        rules=game.rules,
        factions=game.factions | backstage.factions,
        champions=champions,
        units=units,
        battles=battles,
        provinces=backstage.provinces,
        backdrop=game.backdrop,
        clock=_clock(game.clock, battles),
        paused=game.paused,
        campaign=Campaign(
            cycle=campaign.cycle,
            phase=campaign.phase,
            ended=campaign.ended,
            dice=campaign.dice,
            plans={
                id: backstage.plans.get(id, it)
                for id, it in campaign.plans.items()
                if id == faction
            },
            **{name: getattr(picture, name) for name in Intelligence.__annotations__},
        ),
    )


def _clock(clock: Clock | None, battles: dict[Id, Battle]) -> Clock | None:
    """A turn's timer would give away a battle that is out of sight."""
    if clock and (unseen := clock.turns.keys() - battles.keys()):
        return replace(clock, turns=without(clock.turns, *unseen))
    return clock


def _on_the_board(unit: Unit, pictured: Unit | None, champions: Container[Id]) -> Unit:
    champion = unit.champion if unit.champion and unit.champion in champions else None
    return replace(unit, champion=champion, campaign=pictured.campaign if pictured else None)


def _battle(battle: Battle, faction: Id | None) -> Battle:
    """Reserves and traps are their side's secret (B3), and prompts are for the GM (B16)."""
    side, roster = battle.side_of(faction), battle.roster
    off_field = roster.keys() - battle.units.keys() if len(roster) > len(battle.units) else ()
    secret = [id for id in off_field if roster[id].status == "reserve" and roster[id].side != side]
    if not (secret or battle.traps or battle.prompts or battle.watchers):
        return battle  # The very same, so that audiences share one diff of it.
    return replace(
        battle,
        roster=without(roster, *secret),
        traps={id: trap for id, trap in battle.traps.items() if trap.side == side},
        prompts={},
        watchers=None if battle.watchers is None else (),
    )


def _units(game: Game, battles: dict[Id, Battle], faction: Id | None) -> dict[Id, Unit]:
    """A faction's own units, and those that it has seen in battle."""
    if any(it.stage != "closed" and len(it.roster) == len(game.units) for it in battles.values()):
        return game.units  # All are in plain sight.
    unseen = set(game.units).difference(*(battle.roster for battle in battles.values()))
    units = without(game.units, *(id for id in unseen if game.units[id].faction != faction))
    # One that was seen in an earlier battle must not show what befalls it in a hidden reserve.
    as_last_seen = {
        id: replace(units[id], hp=truth.roster[id].start_hp)
        for key, battle in battles.items()
        if battle.stage != "closed" and (truth := game.battles[key]).roster is not battle.roster
        for id in truth.roster.keys() - battle.roster.keys()
        if id in units
    }
    return units | as_last_seen if as_last_seen else units
