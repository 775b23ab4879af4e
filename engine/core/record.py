"""The one kind of value that state, commands and events are made of."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.core.validation import Subject, explained

Json = dict[str, Any]


def _as_written(schema: Json) -> None:
    """Describe a record as it is written: `None` is left out, and a kind's `type` never is."""
    for name, described in schema.get("properties", {}).items():
        described.pop("title", None)
        if "const" in described and name == "type" and name not in schema.get("required", ()):
            schema.setdefault("required", []).append(name)
        choices = described.get("anyOf", [])
        if {"type": "null"} in choices:
            choices.remove({"type": "null"})
            if len(choices) == 1:
                described.update(described.pop("anyOf")[0])
            described.pop("default", None)
            if name in schema.get("required", ()):
                schema["required"].remove(name)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Record:
    """A frozen dataclass. Pydantic checks it where it comes in from outside, and only there."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(
        extra="forbid",
        json_schema_serialization_defaults_required=True,
        json_schema_extra=_as_written,
    )

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


R = TypeVar("R", bound=Record)
K = TypeVar("K")
V = TypeVar("V")


if TYPE_CHECKING:
    from dataclasses import replace as replace  # For which mypy checks each field's name and type.
else:

    def replace(record, /, **changes):
        """As `dataclasses.replace`, in a fifth of the time. It skips `__init__` and its checks."""
        copy = object.__new__(type(record))
        object.__setattr__(copy, "__dict__", record.__dict__ | changes)
        return copy


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(record: Record) -> Json:
    kind: type = type(record)
    written: Json = adapter(kind).serializer.to_python(record, mode="json", exclude_none=True)
    return written


def load(kind: type[R], written: object) -> R:
    hashable: type = kind
    record: R = adapter(hashable).validate_python(written)
    return record


def load_or_refuse(kind: type[R], written: object, subject: Subject | None = None) -> R:
    """For a record made of what a user gave."""
    try:
        return load(kind, written)
    except ValidationError as invalid:
        raise explained(invalid.errors(), written, subject) from invalid


def without(table: dict[K, V], *keys: K) -> dict[K, V]:
    """The table less these keys. Given none, it is the very same table, which is free to diff."""
    if not keys:
        return table
    rest = dict(table)
    for key in keys:
        rest.pop(key, None)
    return rest
