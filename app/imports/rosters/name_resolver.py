"""From the names in a roster to ids, whether the scenario has them already or not."""

from app.imports.core.names import folded
from app.imports.core.record_index import MOST_FACTIONS, Register
from app.imports.core.target_scenario import TargetScenario, name_of, text_at
from app.imports.rosters.cells import either, nearest, quoted
from app.imports.rosters.columns import CHAMPION, FACTION, PROVINCE
from engine.campaign.map.geography import MOST_PROVINCES
from engine.core.record import Json
from engine.core.values import Id

MOST_CHAMPIONS = 200


class Names:
    """Each method gives an id, or raises `ValueError` with the cause."""

    def __init__(self, target: TargetScenario) -> None:
        self.factions = Register("faction", target.factions)
        self.champions = Register("champion", target.champions)
        self.provinces = Register("province", target.provinces)
        self.registers = {
            FACTION: self.factions,
            CHAMPION: self.champions,
            PROVINCE: self.provinces,
        }
        self._has_map = target.has_map

    def faction(self, name: str) -> Id:
        if ids := self.factions.matches(name):
            return _only(self.factions, name, ids)
        return _added(self.factions, {"name": name}, MOST_FACTIONS)

    def champion(self, name: str, faction: Id) -> Id:
        ids = self.champions.matches(name)
        if not ids:
            return _added(self.champions, {"name": name, "faction": faction}, MOST_CHAMPIONS)
        sides = {id: text_at(self.champions.get(id), "faction") for id in ids}
        if own := [id for id in ids if sides[id] in (faction, "")]:
            return _only(self.champions, name, own)
        theirs = name_of(self.factions.get(sides[ids[0]]))
        raise ValueError(f"{quoted(name)} is a champion of another faction, {theirs}")

    def province(self, name: str) -> Id:
        if ids := self.provinces.matches(name):
            return _only(self.provinces, name, ids)
        if not self._has_map:
            return _added(self.provinces, {"name": name}, MOST_PROVINCES)
        near = lookalikes(self.provinces, name)
        hint = f". Did you mean {either(near)}?" if near else ""
        raise ValueError(f"the map has no province {quoted(name)}{hint}")


def lookalikes(register: Register, text: str, cutoff: float = 0.6) -> list[str]:
    names = map(name_of, register.known.values())
    return nearest(text, {folded(name): name for name in names}, cutoff)


def _only(register: Register, text: str, ids: list[Id]) -> Id:
    if len(ids) > 1:
        raise ValueError(
            f"{len(ids)} {register.kind}s are called {quoted(text)}. "
            f"Give the id instead: {either(ids[:10])}"
        )
    return ids[0]


def _added(register: Register, record: Json, most: int) -> Id:
    if len(register) >= most:
        name = quoted(record["name"])
        raise ValueError(f"{name} is one too many: a game has {most} {register.kind}s")
    return register.add(record)
