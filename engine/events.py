"""Finding every kind of event, since each is defined beside the rule that causes it."""

from importlib import import_module
from pkgutil import walk_packages

import engine
from engine.model.play import Event


def event_kinds() -> list[type[Event]]:
    """Sorted by name, so that the OpenAPI document does not depend on the order of imports."""
    for module in walk_packages(engine.__path__, "engine."):
        import_module(module.name)
    return sorted(Event.__subclasses__(), key=lambda kind: kind.__name__)
