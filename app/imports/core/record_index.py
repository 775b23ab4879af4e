"""Finding a scenario's factions, champions and provinces by name, and adding new ones."""

from collections import defaultdict

from app.imports.core.names import Ids, as_seen, folded
from app.imports.core.target_scenario import Table, name_of
from engine.core.record import Json
from engine.core.values import Id

MOST_FACTIONS = 32


class Register:
    """The records of one kind."""

    def __init__(self, kind: str, known: Table) -> None:
        self.kind = kind
        self.known = known
        self.new: Table = {}
        self._ids = Ids(kind, known)
        self._by_name = defaultdict[str, list[Id]](list)
        self._by_id = defaultdict[str, list[Id]](list)
        for id, record in known.items():
            self._by_name[folded(name_of(record))].append(id)
            self._by_id[folded(id)].append(id)

    def __len__(self) -> int:
        return len(self.known) + len(self.new)

    def get(self, id: Id) -> Json:
        return self.known.get(id) or self.new.get(id, {})

    def named(self, name: str) -> list[Id]:
        return self._by_name.get(folded(name), [])

    def matches(self, text: str) -> list[Id]:
        """An id to the letter comes first, as it is the one way to tell namesakes apart."""
        if text in self.known:
            return [text]
        return self.named(text) or self._by_id.get(folded(text), [])

    def spelling(self, id: Id) -> str:
        """The record's name, if that leads back to it alone, and otherwise its id."""
        name = " ".join(as_seen(name_of(self.get(id))).split())
        return name if name and self.matches(name) == [id] else id

    def add(self, record: Json) -> Id:
        id = self._ids.new(record["name"])
        self.new[id] = record
        self._by_name[folded(record["name"])].append(id)
        return id
