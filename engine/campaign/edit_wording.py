"""What an edit changed, in words that its readers know: names, and no ids."""

from collections.abc import Mapping
from typing import Any

from engine.campaign.theatre import Theatre
from engine.patch import diff, in_words
from engine.record import Json, Record, dump
from engine.values import Id

_KEYED_BY_ID = ("actions", "abilities")


def change_in_words(theatre: Theatre, before: Record, after: Record) -> str:
    was, now = (_with_names(theatre, dump(version)) for version in (before, after))
    return in_words(was, diff(was, now)) or "one name for another like it"


def _with_names(theatre: Theatre, written: Json) -> Json:
    tables: dict[str, Mapping[Id, Any]] = {
        **dict.fromkeys(("faction", "owner", "core"), theatre.factions),
        **dict.fromkeys(
            ("province", "watching", "neighbors", "closed", "bridged"), theatre.provinces
        ),
        "champion": theatre.champions,
        "unit": theatre.units,
    }

    def named(field: str, value: Any) -> Any:
        if field in _KEYED_BY_ID:
            return {row["name"]: row for row in value.values()}
        if isinstance(value, dict):
            return {inner: named(inner, part) for inner, part in value.items()}
        if not (table := tables.get(written["about"] if field == "subject" else field)):
            return value
        if isinstance(value, list):
            return [named(field, id) for id in value]
        return table[value].name if value in table else value

    return {field: named(field, value) for field, value in written.items()}
