"""Attack, Dig In, Entrench and Ready Action."""

from collections.abc import Iterable

from engine.campaign.actions.rule import ActionRule, Doer, done
from engine.campaign.context import War
from engine.core.record import replace
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.campaign.order import AttackAction, ReadyAction, SimpleAction


class Attack(ActionRule[AttackAction]):
    name = "Attack"

    def candidates(self, doer: Doer) -> Iterable[AttackAction]:
        enemies = doer.theatre.enemies_in(doer.where, doer.faction)
        return [AttackAction(), *(AttackAction(target=enemy) for enemy in enemies)]

    def check(self, doer: Doer, action: AttackAction) -> None:
        target = doer.theatre.heard_of(action.target)
        if target and not doer.theatre.hostile(doer.faction, target.faction):
            raise Illegal("not_an_enemy", f"{target.name}: not an enemy.", "C5")

    def label(self, doer: Doer, action: AttackAction) -> str:
        target = doer.theatre.heard_of(action.target)
        return f"Attack {target.name}" if target else self.name

    def effect(self, doer: Doer, action: AttackAction) -> str:
        if action.target:
            return "Fires at this unit, if it is still there."
        return "Lets it enter a province where the enemy is seen. Units that meet always fight."

    def perform(self, war: War, id: Id, action: AttackAction) -> None:
        enemies = war.enemies_in(war.where(id), war.faction(id))
        if not enemies:
            raise Illegal("no_enemy", f"There was no enemy in {war.place(war.where(id))}.", "C5")
        war.doings[id] = replace(war.did(id), target=war.did(id).target or action.target)
        if action.target and action.target not in enemies:
            done(war, id, f"{war.name(id)} did not find the target, and turned on who was there.")


class DigIn(ActionRule[SimpleAction]):
    name = "Dig In"

    def candidates(self, doer: Doer) -> Iterable[SimpleAction]:
        return [SimpleAction(type="dig_in")]

    def effect(self, doer: Doer, action: SimpleAction) -> str:
        if doer.theatre[doer.id].stance == "entrenched" and not doer.moves:
            return "Adds nothing, as it is Entrenched."
        return "+1 Defense for this cycle."

    def perform(self, war: War, id: Id, action: SimpleAction) -> None:
        formation = war[id]
        through = max(formation.dug_in_through if formation.stance else 0, war.campaign.cycle)
        war.put(id, replace(formation, stance=formation.stance or "dug_in", dug_in_through=through))
        done(war, id, f"{war.name(id)} dug in at {war.place(war.where(id))}.")


class Entrench(ActionRule[SimpleAction]):
    name = "Entrench"

    def candidates(self, doer: Doer) -> Iterable[SimpleAction]:
        return [SimpleAction(type="entrench")]

    def check(self, doer: Doer, action: SimpleAction) -> None:
        doer.check_stationary(self.name)

    def effect(self, doer: Doer, action: SimpleAction) -> str:
        return "+2 Defense and advantage on Morale until it moves. No extra CP for holding."

    def perform(self, war: War, id: Id, action: SimpleAction) -> None:
        war.put(id, replace(war[id], stance="entrenched"))
        war.doings[id] = replace(war.did(id), holds=False)
        done(war, id, f"{war.name(id)} entrenched at {war.place(war.where(id))}.")


class Ready(ActionRule[ReadyAction]):
    name = "Ready Action"
    before_movement = True

    def candidates(self, doer: Doer) -> Iterable[ReadyAction]:
        return [ReadyAction(), *(ReadyAction(province=id) for id in doer.neighbors)]

    def check(self, doer: Doer, action: ReadyAction) -> None:
        doer.check_stationary(self.name)
        if action.province and action.province != doer.where:
            doer.check_neighbor(action.province)

    def label(self, doer: Doer, action: ReadyAction) -> str:
        return f"{self.name}, watching {doer.theatre.place(action.province or doer.where)}"

    def effect(self, doer: Doer, action: ReadyAction) -> str:
        where = "here or there" if action.province else "here"
        return f"One free shot at an enemy that enters {where}. It waits until it fires or moves."

    def perform(self, war: War, id: Id, action: ReadyAction) -> None:
        watching = tuple(dict.fromkeys((war.where(id), action.province or war.where(id))))
        war.put(id, replace(war[id], watching=watching))
        done(war, id, f"{war.name(id)} stood ready, watching {listed(map(war.place, watching))}.")
