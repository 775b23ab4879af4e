"""The secrets that have taken the place of a game's first."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    op.create_table(
        "secrets",
        sa.Column("game", sa.String, owner, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("scope", sa.String, primary_key=True),
        sa.Column("secret", sa.String, nullable=False),
    )
