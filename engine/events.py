"""Every kind of event. Each is defined beside the rule that tells of it."""

from importlib import import_module

from engine.play import Event

_TELLERS = (
    "amend_rules",
    "battle.commands",
    "campaign.commands",
    "clock.following",
    "join.starting",
    "keys",
    "messages",
    "rewind",
    "scenario",
)


def event_kinds() -> list[type[Event]]:
    for module in _TELLERS:
        import_module(f"engine.{module}")
    return Event.__subclasses__()
