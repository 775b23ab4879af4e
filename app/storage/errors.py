"""What storage raises of its own, beside SQLAlchemy's errors."""


class Unusable(Exception):
    """The database, or a game in it, cannot be opened. The message says why."""


class Superseded(Exception):
    """The game was written to since this write was decided, and so nothing was stored."""
