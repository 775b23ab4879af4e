"""The requests and answers of the drafts' routes."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from engine.core.record import Json, Record

Revision = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
KeyPath = Annotated[tuple[str, ...], Field(min_length=1, max_length=16)]


class NewDraft(Record):
    scenario: Json
    """Any of a scenario's top-level fields, whatever they hold."""


class Assignment(Record):
    path: KeyPath
    """The keys that lead to the field, such as `["units", "pikes", "hp"]`. A list is set whole."""
    value: Any
    """`null` is stored like any other value."""


class DraftChanges(Record):
    revision: Revision
    """The revision that the changes build on."""
    remove: tuple[KeyPath, ...] = ()
    set: tuple[Assignment, ...] = ()
    """Applied in order, after the removals."""


class SavedDraft(Record):
    id: str
    revision: Revision


class ScenarioDraft(SavedDraft):
    scenario: Json
    """The scenario exactly as it was saved."""
    saves: tuple[str, ...]
    """The `Idempotency-Key` of each of the draft's latest saves."""
    filled: Json | None = None
    """With `?fill=true`: each incomplete top-level field, with its defaults filled in."""


class ListedDraft(SavedDraft):
    created_at: datetime
    saved_at: datetime
    name: str = ""
    factions: int = 0
    provinces: int = 0
    units: int = 0
    battles: int = 0


REQUEST_BODIES = (NewDraft, DraftChanges)
"""The routes parse these bodies themselves, off the event loop, so FastAPI does not see them."""
