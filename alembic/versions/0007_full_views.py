"""The games whose GM has opened the full view to every seat."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    op.create_table(
        "full_views",
        sa.Column("game", sa.String, owner, primary_key=True),
        sa.Column("opened_at", sa.Integer, nullable=False),
    )
