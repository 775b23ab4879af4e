"""Recover, Rally and Transfer."""

from collections.abc import Iterable

from engine.campaign.actions.rule import ActionRule, Doer, approval, done
from engine.campaign.context import Happened, War
from engine.campaign.map.supply import Supply
from engine.campaign.modifiers import hunger, skill_modifiers
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.campaign.order import SimpleAction, TransferAction
from engine.model.campaign.state import Request

RECOVERS_EVERY = 2
MOST_ARMOR = 99


class Recover(ActionRule[SimpleAction]):
    name = "Recover"

    def candidates(self, doer: Doer) -> Iterable[SimpleAction]:
        return [SimpleAction(type="recover")]

    def check(self, doer: Doer, action: SimpleAction) -> None:
        theatre, last = doer.theatre, doer.theatre[doer.id].recovered_in
        if last is not None and theatre.campaign.cycle < last + RECOVERS_EVERY:
            detail = f"It can next Recover in cycle {last + RECOVERS_EVERY}."
            raise Illegal("recovered_lately", detail, "C5")
        if not theatre.friendly(doer.faction, theatre.provinces[doer.where].owner):
            raise Illegal("not_safe", f"{theatre.place(doer.where)} is not friendly ground.", "C5")

    def effect(self, doer: Doer, action: SimpleAction) -> str:
        return "If it is in supply and does not fight: +1 HP, full Morale, and no longer Shaken."

    def perform(self, war: War, id: Id, action: SimpleAction) -> None:
        war.doings[id] = replace(war.did(id), recovers=True)


def drop_unsupplied_recoveries(war: War) -> None:
    """Supply is tested after movement, before any fighting clears or blocks the way."""
    supply = Supply(war)
    for id in war:
        if war.did(id).recovers and id not in supply:
            _cannot_recover(war, id, "It was out of supply.")


def settle_recoveries(war: War) -> None:
    for id in (id for id in war if war.did(id).recovers):
        if war.did(id).fought:
            _cannot_recover(war, id, "It had to fight.")
            continue
        unit, formation = war.units[id], war[id]
        hp = unit.hp if hunger(war, id) >= 2 else min(unit.max_hp, unit.hp + 1)
        morale, cycle = formation.morale_rank, war.campaign.cycle
        war.put(id, replace(formation, morale=morale, shaken=False, recovered_in=cycle))
        war.set_hp(id, hp)
        done(war, id, f"{unit.name} recovered, to {hp} of {unit.max_hp} HP and full Morale.")


def _cannot_recover(war: War, id: Id, why: str) -> None:
    war.doings[id] = replace(war.did(id), recovers=False)
    text = f"{war.name(id)} could not Recover. {why}"
    war.tell_own(id, Happened(type="action_failed", rule="C5", text=text, unit=id))


class Rally(ActionRule[SimpleAction]):
    name = "Rally"

    def candidates(self, doer: Doer) -> Iterable[SimpleAction]:
        return [SimpleAction(type="rally")]

    def check(self, doer: Doer, action: SimpleAction) -> None:
        unit, formation = doer.theatre.units[doer.id], doer.theatre[doer.id]
        worn = unit.hp < unit.max_hp or formation.morale < formation.morale_rank
        if not (formation.shaken or worn):
            detail = "Only a unit that is Shaken, damaged or low on Morale can Rally."
            raise Illegal("nothing_to_rally", detail, "C5")

    def effect(self, doer: Doer, action: SimpleAction) -> str:
        return f"On {_rallies_on(doer)} or less on a d6: +1 Morale point, and no longer Shaken."

    def perform(self, war: War, id: Id, action: SimpleAction) -> None:
        formation, needed = war[id], _rallies_on(Doer(war, id, war.where(id), moves=False))
        rolled = war.roll(id, "rally", "1d6")
        if rolled <= needed:
            morale = min(formation.morale + 1, formation.morale_rank)
            war.put(id, replace(formation, morale=morale, shaken=False))
        outcome = "rallied" if rolled <= needed else "failed to rally"
        text = f"{war.name(id)} {outcome}, rolling {rolled} where {needed} or less would do."
        done(war, id, text)


def _rallies_on(doer: Doer) -> int:
    """The highest roll of a d6 on which the unit rallies. A 1 always succeeds."""
    return max(1, min(6, sum(skill_modifiers(doer.theatre, doer.id, "morale").values())))


def _goods(hp: int, armor: int, text: str) -> str:
    goods = [f"{hp} HP"] * bool(hp) + [f"{armor} Armor"] * bool(armor) + [f"“{text}”"] * bool(text)
    return listed(goods) if goods else "nothing"


class Transfer(ActionRule[TransferAction]):
    name = "Transfer"

    def candidates(self, doer: Doer) -> Iterable[TransferAction]:
        theatre, provinces = doer.theatre, (doer.where, *doer.neighbors)
        near = (id for province in provinces for id in theatre.units_in(province))
        friends = (id for id in near if theatre.friendly(doer.faction, theatre.faction(id)))
        return [TransferAction(target=id, hp=1) for id in friends if id != doer.id]

    def check(self, doer: Doer, action: TransferAction) -> None:
        """The distance between the two units depends on both moves, so `perform` checks that."""
        theatre, target = doer.theatre, action.target
        friend = target in theatre and theatre.friendly(doer.faction, theatre.faction(target))
        if target == doer.id or not friend:
            raise Illegal("not_a_friend", "It takes another friendly unit on the map.", "C5")
        if not (action.hp or action.armor or action.text.strip()):
            raise Illegal("nothing_to_give", "Say what it hands over: HP, Armor or words.", "C5")

    def label(self, doer: Doer, action: TransferAction) -> str:
        target = doer.theatre.heard_of(action.target)
        goods = _goods(action.hp, action.armor, action.text)
        return f"Transfer {goods} to {target.name if target else 'a unit that is gone'}"

    def effect(self, doer: Doer, action: TransferAction) -> str:
        return "If they end up at most a border apart and the GM agrees. The giver keeps 1 HP."

    def perform(self, war: War, id: Id, action: TransferAction) -> None:
        if war.where(action.target) not in war.within(war.where(id), 1):
            raise Illegal("not_adjacent", f"{war.name(action.target)} ended up too far away.", "C5")
        goods = _goods(action.hp, action.armor, action.text)
        text = f"{war.billed(id)} would transfer {goods} to {war.name(action.target)}."
        text += " What is in words changes no stats." if action.text else ""
        war.ask(replace(approval("transfer", id, text), transfer=action))


def settle_transfer(war: War, request: Request) -> str:
    id, action = request.unit, request.transfer
    if request.answer != "approve" or not action or action.target not in war:
        return f"The transfer from {war.name(id)} did not take place."
    giver, taker = war.units[id], war.units[action.target]
    hp = min(action.hp, giver.hp - 1, taker.max_hp - taker.hp)
    armor = min(action.armor, war[id].armor, MOST_ARMOR - war[action.target].armor)
    for unit, sign in ((id, -1), (action.target, 1)):
        war.set_hp(unit, war.units[unit].hp + sign * hp)
        war.put(unit, replace(war[unit], armor=war[unit].armor + sign * armor))
    return f"{giver.name} transferred {_goods(hp, armor, action.text)} to {taker.name}."
