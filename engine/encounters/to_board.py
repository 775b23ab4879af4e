"""Sending an encounter to the board (J1, J3)."""

from engine.battle.setup.opening import open_battle
from engine.campaign.context import Theatre
from engine.campaign.war import War
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.encounters.battle_plans import plan_on, swapped
from engine.encounters.boards import Layout, generate, grounds_of
from engine.model.battle.board import Facing, bearing
from engine.model.battle.plan import BattlePlan, SidePlan
from engine.model.campaign.state import Encounter
from engine.model.play import Play

Army = list[Id]

_OPPOSITE: dict[Facing, Facing] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
}


def two_armies(theatre: Theatre, province: Id, encounter: Encounter) -> tuple[Army, Army]:
    units = sorted(encounter.targets)
    factions = sorted({theatre.faction(id) for id in units})
    first: dict[Id, bool] = {}
    for start in (it for it in factions if it not in first):
        first[start], frontier = True, [start]
        for faction in frontier:
            for enemy in (it for it in factions if theatre.hostile(faction, it)):
                if first.get(enemy) == first[faction]:
                    names = listed(theatre.factions[id].name for id in factions)
                    detail = (
                        f"A battle has two sides, and {names} do not fall into two "
                        f"in {theatre.place(province)}."
                    )
                    raise Illegal("more_than_two_sides", detail, "J1")
                if enemy not in first:
                    first[enemy] = not first[faction]
                    frontier.append(enemy)
    one = [id for id in units if first[theatre.faction(id)]]
    return one, [id for id in units if id not in one]


def why_not_on_board(theatre: Theatre, province: Id, encounter: Encounter) -> str | None:
    try:
        two_armies(theatre, province, encounter)
    except Illegal as refusal:
        return refusal.detail
    return None


def send_to_board(war: War, province: Id, encounter: Encounter) -> None:
    """It opens on the game as `war` last stored it."""
    id, armies = f"{province}:{war.campaign.cycle}", two_armies(war, province, encounter)
    came = [any(war.did(unit).came_from for unit in army) for army in armies]
    if came[0] == came[1]:
        # Initiative decides. The dice fall the same way again when the battle really opens.
        trial = Play(war.play.game, war.play.dice)
        plan = replace(_plan(war, id, province, encounter, *armies), initiator_by_initiative=True)
        open_battle(trial, id, plan, province, war)
        came = [trial.game.battles[id].roster[army[0]].side == "initiator" for army in armies]
    initiator, defender = armies if came[0] else armies[::-1]
    open_battle(
        war.play, id, _plan(war, id, province, encounter, initiator, defender), province, war
    )


def _plan(
    war: War, id: Id, province: Id, encounter: Encounter, initiator: Army, defender: Army
) -> BattlePlan:
    if isinstance(encounter.board, Layout):
        layout = encounter.board
    else:
        grounds = (encounter.board,) if encounter.board else grounds_of(war.provinces[province])
        units, seed = max(len(initiator), len(defender)), war.play.dice.key(f"board/{id}")
        edge = _edge(war, province, initiator, defender)
        if _owns(war, province, initiator) and not _owns(war, province, defender):
            layout = swapped(generate(grounds, units, seed, _OPPOSITE[edge]))
        else:
            layout = generate(grounds, units, seed, edge)
    sides = (_side(war, province, army) for army in (initiator, defender))
    return plan_on(layout, f"Battle of {war.place(province)}"[:80].strip(), *sides)


def _edge(war: War, province: Id, initiator: Army, defender: Army) -> Facing:
    """The one that the initiator came from."""
    for army in (initiator, defender):
        origins = [it for unit in army if (it := war.did(unit).came_from) in war.provinces and it]
        if origins:
            here, there = (
                war.provinces[province].at,
                war.provinces[max(origins, key=origins.count)].at,
            )
            edge = bearing(here or (0, 0), there or (0, 0))
            return edge if army is initiator else _OPPOSITE[edge]
    return "west"


def _owns(war: War, province: Id, army: Army) -> bool:
    return any(war.friendly(war.faction(id), war.provinces[province].owner) for id in army)


def _side(war: War, province: Id, army: Army) -> SidePlan:
    stances = {war[id].stance for id in army}
    if war.provinces[province].works and _owns(war, province, army):
        stances.add("entrenched")
    rules = war.play.game.rules.battle
    allowance = rules.allowances["entrenched"] if "entrenched" in stances else {}
    allowance = allowance or (rules.allowances["dug_in"] if "dug_in" in stances else {})
    return SidePlan(
        factions=tuple(sorted({war.faction(id) for id in army})),
        units=tuple(army),
        preparation={
            kind: n for kind, n in allowance.items() if n and kind in rules.structures | rules.traps
        },
    )
