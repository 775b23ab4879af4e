"""What servers that share a database need to know of each other's doings."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_WIDE = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_WIDENED = {
    "entries": ("position",),
    "full_views": ("opened_at",),
    "seats": ("rank",),
    "secrets": ("position",),
    "snapshots": ("position",),
    "updates": ("seq", "position"),
}


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":  # SQLite's integers are wide already.
        for table, columns in _WIDENED.items():
            for column in columns:
                op.alter_column(table, column, type_=_WIDE)
    _extend_games()
    owner = sa.ForeignKey("games.id", ondelete="CASCADE", deferrable=True, initially="DEFERRED")
    op.create_table(
        "forecasts",
        sa.Column("game", sa.String, owner, primary_key=True),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("battle", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("runs", sa.Integer, nullable=False),
        sa.Column("result", sa.String),
        sa.Column("reported_at", sa.Float, nullable=False),
    )
    op.create_table(
        "tallies",
        sa.Column("game", sa.String, primary_key=True),
        sa.Column("topic", sa.String, primary_key=True),
        sa.Column("server", sa.String, primary_key=True),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.Float, nullable=False),
    )


def _extend_games() -> None:
    for column in (
        sa.Column("revision", _WIDE, nullable=False, server_default="0"),
        sa.Column("remind_at", sa.Float),
        sa.Column("archived", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("finishing", sa.String, nullable=False, server_default="[]"),
    ):
        op.add_column("games", column)
    wakes = sa.text("wake_at IS NOT NULL")
    op.create_index(
        "games_by_wake_time", "games", ["wake_at"], sqlite_where=wakes, postgresql_where=wakes
    )
    op.execute("UPDATE games SET archived = true WHERE id IN (SELECT game FROM archived_games)")
    op.drop_table("archived_games")
    # A game that the computer or a reminder may wait for is woken once, and finds its next time.
    op.execute(
        """UPDATE games SET wake_at = 0 WHERE NOT archived AND id IN (
            SELECT game FROM webhooks
            UNION SELECT game FROM seats WHERE actor LIKE '%"computer"_true%'
        )"""
    )
