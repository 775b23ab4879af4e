"""When each game must next wake, for a deadline or a turn timer."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("wake_at", sa.Float))
