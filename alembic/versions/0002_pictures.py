"""The pictures of a game's map and boards."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    op.create_table(
        "pictures",
        sa.Column("game", sa.String, owner, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
