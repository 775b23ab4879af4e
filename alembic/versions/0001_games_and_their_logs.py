"""Games, seats and the log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _game_key() -> sa.Column[str]:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    return sa.Column("game", sa.String, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("secret", sa.String, nullable=False),
        sa.Column("seeded", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "seats",
        _game_key(),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("actor", sa.String, nullable=False),
        sa.Column("token_hash", sa.String),
    )
    op.create_table(
        "entries",
        _game_key(),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("command", sa.String, nullable=False),
        sa.Column("subject", sa.String),
        sa.Column("changes", sa.String, nullable=False),
        sa.Column("idempotency_key", sa.String),
        sa.Column("answer", sa.String),
    )
    op.create_index("entries_by_key", "entries", ["game", "seat", "idempotency_key"], unique=True)
    op.create_table(
        "updates",
        _game_key(),
        sa.Column("audience", sa.String, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("events", sa.String, nullable=False),
        sa.Column("patch", sa.String, nullable=False),
    )
    op.create_table(
        "snapshots",
        _game_key(),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("state", sa.String, nullable=False),
    )
