"""The versions of a game's stored state, and the migrations between them.

Every snapshot and every entry's changes name the version that they were written in. The log is
never rewritten: the state is migrated in memory, when a later entry or this program needs it.
"""

from collections.abc import Callable
from copy import deepcopy

from app.storage.errors import Unusable
from engine.core.patch import merged
from engine.core.record import Json, without


def _drop_unknown_kinds(state: Json) -> None:
    """House rules could name hiding terrain and allowances that did not exist, to no effect."""
    campaign, battle = state["rules"]["campaign"], state["rules"]["battle"]
    campaign["hiding_terrain"] = [
        terrain for terrain in campaign["hiding_terrain"] if terrain in campaign["cover"]
    ]
    features = battle["structures"] | battle["traps"]
    for allowance in battle["allowances"].values():
        for kind in allowance.keys() - features.keys():
            del allowance[kind]


MIGRATIONS: tuple[Callable[[Json], None], ...] = (_drop_unknown_kinds,)
"""The first leads from version 1 to 2. Each changes the JSON in place, and uses no engine code."""

VERSION = len(MIGRATIONS) + 1


def versioned(written: Json) -> Json:
    """A state or its changes, as this program stores them."""
    return {"version": VERSION, **written}


def version_of(stored: Json) -> int:
    version = stored.get("version", 1)
    if type(version) is not int or not 1 <= version <= VERSION:
        raise Unusable("This game was stored by a newer War Council. Upgrade this one.")
    return version


def applied(state: Json, changes: Json) -> Json:
    """The stored state after one entry."""
    after: Json = merged(_migrated(state, version_of(changes)), changes)
    return after


def current(state: Json) -> Json:
    """A stored state, as the fields of this program's `Game`."""
    return unversioned(_migrated(state, VERSION))


def unversioned(stored: Json) -> Json:
    return without(stored, "version")


def _migrated(state: Json, version: int) -> Json:
    """Migrations run on a copy, since the caller may yet apply entries of the old version."""
    due = MIGRATIONS[version_of(state) - 1 : version - 1]
    if state and due:  # Before the first entry the state is empty.
        state = deepcopy(state)
        for migrate in due:
            migrate(state)
    return state
