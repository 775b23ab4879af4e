"""Finds a scenario's factions, champions or provinces by name, and adds new ones."""

from collections import defaultdict

from app.imports.core.names import IdMaker, match_key, visible_text
from app.imports.core.target_scenario import Table, name_of
from engine.core.record import Json
from engine.core.values import Id

MOST_FACTIONS = 32


class RecordIndex:
    """One table's records: `known` are the scenario's, and `new` are those an import adds."""

    def __init__(self, kind: str, known: Table) -> None:
        self.kind = kind
        self.known = known
        self.new: Table = {}
        self._ids = IdMaker(kind, known)
        self._by_name = defaultdict[str, list[Id]](list)
        self._by_id = defaultdict[str, list[Id]](list)
        for id, record in known.items():
            self._by_name[match_key(name_of(record))].append(id)
            self._by_id[match_key(id)].append(id)

    def __len__(self) -> int:
        return len(self.known) + len(self.new)

    def get(self, id: Id) -> Json:
        return self.known.get(id) or self.new.get(id, {})

    def named(self, name: str) -> list[Id]:
        return self._by_name.get(match_key(name), [])

    def matches(self, text: str) -> list[Id]:
        """The ids that a name or an id could mean. An exact id wins, as names can be shared."""
        if text in self.known:
            return [text]
        return self.named(text) or self._by_id.get(match_key(text), [])

    def spelling(self, id: Id) -> str:
        """How to refer to a record in an export: by name if that is unambiguous, or else by id."""
        name = " ".join(visible_text(name_of(self.get(id))).split())
        return name if name and self.matches(name) == [id] else id

    def add(self, record: Json) -> Id:
        id = self._ids.new(record["name"])
        self.new[id] = record
        self._by_name[match_key(record["name"])].append(id)
        return id
