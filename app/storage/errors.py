"""The errors that storage raises, besides SQLAlchemy's."""


class Unusable(Exception):
    """The database, or a game in it, cannot be opened. The message says why."""


class Superseded(Exception):
    """Another write to the game came first, so this write was not stored."""
