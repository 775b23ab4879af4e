"""The columns that a roster can have: one table, for reading and for writing."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from app.imports.core.names import folded
from app.imports.rosters.cells import dice, number, qualities, unit_type, word_list, words
from engine.core.wording import titled
from engine.model.units.sheets import Skill

GAMES = ("campaign", "battle")


@dataclass(frozen=True, eq=False)
class Column:
    path: tuple[str, ...]
    """To its field in a unit."""
    title: str
    read: Callable[[str], object]
    aliases: tuple[str, ...]
    required: bool
    """Of every new unit or, if the column is a game's, of every unit that is new to that game."""

    @property
    def game(self) -> str | None:
        return self.path[0] if self.path[0] in GAMES else None

    @property
    def full_title(self) -> str:
        """Names the game too, where the other game has a column of the same title."""
        shared = len(meanings(self.title)) > 1
        return f"{titled(self.path[0])} {self.title.lower()}" if shared else self.title


def _column(
    path: str, read: Callable[[str], object], *aliases: str, title: str = "", required: bool = False
) -> Column:
    steps = tuple(path.split("."))
    return Column(steps, title or titled(steps[-1]), read, aliases, required)


COLUMNS = (
    NAME := _column("name", words, "unit", "unit name", required=True),
    FACTION := _column("faction", words, "faction name", "side", required=True),
    CHAMPION := _column("champion", words, "champion name", "commander"),
    HP := _column("hp", number, "hit points", "health", "current hp", title="HP"),
    MAX_HP := _column("max_hp", number, "hp max", "maximum hp", "max hit points", title="Max HP"),
    TAGS := _column("tags", word_list, "tag", "keywords", "tags/traits", "traits/tags"),
    PROVINCE := _column("campaign.province", words, "location"),
    _column("campaign.offense", dice, "offence", required=True),
    _column("campaign.armor", number, "armour"),
    _column("campaign.defense", number, "defence", "def"),
    _column("campaign.speed", number, "spd", "move", "movement"),
    _column("campaign.vision", number, "sight"),
    *(_column(f"campaign.skills.{it}", number, f"{it} rank") for it in get_args(Skill)),
    _column("battle.attack", number, "atk", "attack bonus", required=True),
    _column("battle.defense", number, "defence", "def", required=True),
    _column("battle.damage", dice, "dmg", required=True),
    _column("battle.speed", number, "spd", "move", "movement", required=True),
    _column("battle.morale", number, required=True),
    _column("battle.veterancy", number, "vet"),
    TYPE := _column("battle.type", unit_type, "unit type"),
    RANGE := _column("battle.range_increment", number, "range"),
    _column("battle.qualities", qualities, "quality"),
    _column("battle.melee_attack", number, "melee atk"),
    _column("battle.melee_damage", dice, "melee dmg"),
    ID := _column("id", words, "unit id"),
    COUNT := _column("count", number, "quantity", "qty"),
)


def _bare(heading: str) -> str:
    return re.sub(r"\W", "", folded(heading))


def _by_heading() -> dict[str, list[Column]]:
    found = defaultdict(list)
    for column in COLUMNS:
        for title in (column.title, *column.aliases):
            found[_bare(title)].append(column)
            if column.game:
                found[_bare(column.game + title)].append(column)
                found[_bare(title + column.game)].append(column)
    return dict(found)


_BY_HEADING = _by_heading()


def meanings(heading: str) -> list[Column]:
    """None if it is unknown, and two if it could be either game's."""
    return _BY_HEADING.get(_bare(heading), [])
