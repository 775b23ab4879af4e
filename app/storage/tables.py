"""The tables. A change here needs a migration in `alembic/versions`."""

from datetime import datetime

from sqlalchemy import Column, ForeignKey, Index, String
from sqlmodel import Field, SQLModel


def game_key() -> Column[str]:
    # Deferred, since a group commit may insert a new game's entries before the game.
    owner = ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    return Column(String, owner, primary_key=True)


class GameRow(SQLModel, table=True):
    __tablename__ = "games"

    id: str = Field(primary_key=True)
    name: str
    secret: str
    """In hex. Dice keys are derived from it, until a `SecretRow` takes its place."""
    seeded: bool
    created_at: datetime
    wake_at: float | None = None
    """When its clock next needs the server, in Unix seconds."""


class SecretRow(SQLModel, table=True):
    """A secret that came into force with an entry. The old ones stay, to reveal their keys."""

    __tablename__ = "secrets"

    game: str = Field(sa_column=game_key())
    position: int = Field(primary_key=True)
    scope: str = Field(primary_key=True)
    """The one battle or cycle that it is for. Empty, it is for all."""
    secret: str


class SeatRow(SQLModel, table=True):
    __tablename__ = "seats"

    game: str = Field(sa_column=game_key())
    id: str = Field(primary_key=True)
    rank: int
    actor: str
    token_hash: str | None


class EntryRow(SQLModel, table=True):
    """One command and what it changed. The key refuses a second writer."""

    __tablename__ = "entries"
    __table_args__ = (Index("entries_by_key", "game", "seat", "idempotency_key", unique=True),)

    game: str = Field(sa_column=game_key())
    position: int = Field(primary_key=True)
    at: datetime
    seat: str
    command: str
    subject: str | None
    changes: str
    """A merge patch of the true state. The first is the whole of it."""
    idempotency_key: str | None
    answer: str | None


class UpdateRow(SQLModel, table=True):
    """What one audience was told of one entry."""

    __tablename__ = "updates"

    game: str = Field(sa_column=game_key())
    audience: str = Field(primary_key=True)
    seq: int = Field(primary_key=True)
    position: int
    events: str
    patch: str


class SnapshotRow(SQLModel, table=True):
    """The true state after an entry, so that loading need not start from the first."""

    __tablename__ = "snapshots"

    game: str = Field(sa_column=game_key())
    position: int = Field(primary_key=True)
    state: str


class PictureRow(SQLModel, table=True):
    __tablename__ = "pictures"

    game: str = Field(sa_column=game_key())
    id: str = Field(primary_key=True)
    data: bytes
