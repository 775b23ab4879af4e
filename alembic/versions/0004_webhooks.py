"""Webhooks, and the chat ids by which they mention seats."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _game() -> sa.Column[str]:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    return sa.Column("game", sa.String, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "webhooks",
        _game(),
        sa.Column("audience", sa.String, primary_key=True),
        sa.Column("url", sa.String, nullable=False),
        sa.Column("service", sa.String, nullable=False),
        sa.Column("delivered_at", sa.Float),
        sa.Column("failed_at", sa.Float),
        sa.Column("failure", sa.String),
    )
    op.create_table(
        "chat_ids",
        _game(),
        sa.Column("seat", sa.String, primary_key=True),
        sa.Column("chat_id", sa.String, nullable=False),
    )
