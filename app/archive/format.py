"""An export's format: a zip of a manifest, a file of JSON lines for each table, and pictures.

Only what is named here leaves the server. Any change to it needs a new `FORMAT`, and the importer
must go on reading the old ones.
"""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints
from sqlmodel import SQLModel

from app.storage.tables import EntryRow, SecretRow, UpdateRow
from engine.core.values import Id

FORMAT = 2
"""Format 1 differs only in that its entries name no version of the state."""
MANIFEST = "manifest.json"
SEATS = "seats.jsonl"
PICTURES = "pictures/"

_NO_NUL = r"^[^\x00]*$"  # PostgreSQL cannot store one.
_Hex = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
_Label = Annotated[str, StringConstraints(max_length=200, pattern=_NO_NUL)]
_Count = Annotated[int, Field(strict=True, ge=0, le=2**53)]


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Version(BaseModel):
    """The fields that the manifest has in every format."""

    kind: Literal["warcouncil-game"]
    format: Annotated[int, Field(strict=True, ge=1)]


class Manifest(Version, Line):
    name: _Label
    created_at: datetime
    secret: _Hex
    seeded: bool
    position: _Count
    """The position of the last entry."""
    pictures: list[Id]


class SeatLine(Line):
    id: Annotated[str, StringConstraints(pattern=r"^[^/\s\x00]{1,100}$")]
    rank: _Count
    actor: str
    revoked: bool


class EntryLine(Line):
    """A log entry, without its idempotency key and stored answer."""

    position: _Count
    at: datetime
    seat: _Label
    command: str
    subject: Annotated[str, StringConstraints(pattern=_NO_NUL)] | None
    changes: str


class UpdateLine(Line):
    audience: _Label
    seq: _Count
    position: _Count
    events: str
    patch: str


class SecretLine(Line):
    position: _Count
    scope: _Label
    secret: _Hex


HISTORY: dict[type[Line], type[SQLModel]] = {
    EntryLine: EntryRow,
    UpdateLine: UpdateRow,
    SecretLine: SecretRow,
}
"""The lines that are copied column for column, and their tables."""


def file_of(line: type[Line]) -> str:
    return f"{HISTORY[line].__tablename__}.jsonl"
