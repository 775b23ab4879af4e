"""Describing what an edit changed, with names in place of ids."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.campaign.context import Theatre
from engine.core.patch import diff
from engine.core.record import Json, Record, dump
from engine.core.values import Id

_KEYED_BY_ID = ("actions", "abilities")
_PROVINCE_FIELDS = ("province", "watching", "neighbors", "closed", "bridged")


def change_in_words(theatre: Theatre, before: Record, after: Record) -> str:
    was, now = (_with_names(theatre, dump(version)) for version in (before, after))
    return ", ".join(_changes(was, diff(was, now), "")) or "one name for another like it"


def _with_names(theatre: Theatre, written: Json) -> Json:
    tables: dict[str, Mapping[Id, Any]] = {
        **dict.fromkeys(("faction", "owner", "core"), theatre.factions),
        **dict.fromkeys(_PROVINCE_FIELDS, theatre.provinces),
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
            return [named(field, item) for item in value]
        return table[value].name if value in table else value

    return {field: named(field, value) for field, value in written.items()}


def _changes(before: Json, patch: Json, prefix: str) -> Iterator[str]:
    for key, now in sorted(patch.items()):
        was, name = before.get(key), f"{prefix}{key.replace('_', ' ')}"
        if isinstance(now, dict):
            yield from _changes(was or {}, now, "" if key in ("campaign", "skills") else f"{name} ")
        elif isinstance(now, bool):
            yield f"{name} turned {'on' if now else 'off'}"
        elif isinstance(was, dict):
            yield f"{name} removed"
        elif isinstance(items := now or was, list) and items and not isinstance(items[0], str):
            yield name  # A list of points or records is too long to spell out.
        else:
            yield f"{name} from {_word(was)} to {_word(now)}"


def _word(value: object) -> str:
    if isinstance(value, list):
        return " + ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)
