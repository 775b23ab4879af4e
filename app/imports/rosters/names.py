"""From the names in a roster to ids, whether the scenario has them already or not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from anyascii import anyascii

from app.imports.result import Known, Namesake
from app.imports.rosters.cells import either, folded, nearest, quoted
from engine.values import Id

MOST_FACTIONS = 32
MOST_CHAMPIONS = 200
_LONGEST_STEM = 56  # Leaves room in an id for a number.


class Ids:
    """Makes readable ids: "Légion d'Or" gives legion-dor, and after that legion-dor-2."""

    def __init__(self, kind: str, taken: Iterable[Id]) -> None:
        self._kind = kind
        self._taken = set(taken)
        self._uses = Counter[str]()

    def new(self, name: str) -> Id:
        words = re.findall(r"[a-z0-9]+", anyascii(name).lower().replace("'", ""))
        id = stem = "-".join(words)[:_LONGEST_STEM].rstrip("-") or self._kind
        while id in self._taken:
            self._uses[stem] += 1
            id = f"{stem}-{self._uses[stem] + 1}"
        self._taken.add(id)
        return id


class Register:
    """The things of one kind that a roster can name."""

    def __init__(self, kind: str, known: dict[Id, Namesake]) -> None:
        self.kind = kind
        self.known = known
        self.new: dict[Id, Namesake] = {}
        self._ids = Ids(kind, known)
        self._by_name = defaultdict[str, list[Id]](list)
        self._by_id = defaultdict[str, list[Id]](list)
        for id, it in known.items():
            self._by_name[folded(it.name)].append(id)
            self._by_id[folded(id)].append(id)

    def __getitem__(self, id: Id) -> Namesake:
        return self.known.get(id) or self.new[id]

    def matches(self, text: str) -> list[Id]:
        """An id to the letter comes first, as it is the one way to tell namesakes apart."""
        if text in self.known:
            return [text]
        return self._by_name.get(folded(text)) or self._by_id.get(folded(text), [])

    def spelling(self, id: Id) -> str:
        """Its name, if that leads back to it alone."""
        it = self.known.get(id)
        return it.name if it and self.matches(it.name) == [id] else id

    def near(self, text: str, cutoff: float = 0.6) -> list[str]:
        return nearest(text, {folded(it.name): it.name for it in self.known.values()}, cutoff)

    def only(self, text: str, ids: list[Id]) -> Id:
        if len(ids) > 1:
            raise ValueError(
                f"{len(ids)} {self.kind}s are called {quoted(text)}. "
                f"Give the id instead: {either(ids[:10])}"
            )
        return ids[0]

    def add(self, it: Namesake, most: int | None = None) -> Id:
        if most and len(self.known) + len(self.new) >= most:
            raise ValueError(f"{quoted(it.name)} is one too many: a game has {most} {self.kind}s")
        id = self._ids.new(it.name)
        self.new[id] = it
        self._by_name[folded(it.name)].append(id)
        return id


class Names:
    """Each method gives an id, or raises `ValueError` with the cause."""

    def __init__(self, known: Known) -> None:
        self.factions = Register("faction", known.factions)
        self.champions = Register("champion", known.champions)
        self.provinces = Register("province", known.provinces)

    def faction(self, name: str) -> Id:
        if ids := self.factions.matches(name):
            return self.factions.only(name, ids)
        return self.factions.add(Namesake(name=name), MOST_FACTIONS)

    def champion(self, name: str, faction: Id) -> Id:
        ids = self.champions.matches(name)
        if not ids:
            return self.champions.add(Namesake(name=name, faction=faction), MOST_CHAMPIONS)
        if own := [id for id in ids if self.champions[id].faction in (faction, None)]:
            return self.champions.only(name, own)
        theirs = self.factions.spelling(self.champions[ids[0]].faction or "")
        raise ValueError(f"{quoted(name)} is a champion of another faction, {theirs}")

    def province(self, name: str) -> Id:
        if ids := self.provinces.matches(name):
            return self.provinces.only(name, ids)
        if not self.provinces.known:
            return self.provinces.add(Namesake(name=name))
        near = self.provinces.near(name)
        hint = f". Did you mean {either(near)}?" if near else ""
        raise ValueError(f"the map has no province {quoted(name)}{hint}")
