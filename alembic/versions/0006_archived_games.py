"""Which games are archived."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    op.create_table("archived_games", sa.Column("game", sa.String, owner, primary_key=True))
