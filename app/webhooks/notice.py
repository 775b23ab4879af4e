"""A notice, before it is put into any service's form."""

from engine.core.record import Record
from engine.model.game import World


class Notice(Record):
    title: str
    text: str = ""
    """Plain, but for a report's headings. Players may have written any of it, and of the title."""
    mentions: tuple[str, ...] = ()
    """Chat ids."""
    deadline: float | None = None
    """In seconds since 1970."""
    map_of: World | None = None
    """As the webhook's audience knows it."""
    topic: str | None = None
    """A later notice on the same topic takes the place of one that is still waiting."""
