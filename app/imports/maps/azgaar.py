"""A map from Azgaar's Fantasy Map Generator as provinces and factions."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median, mode
from typing import Literal

import numpy as np
import shapely
from PIL import ImageColor

from app.imports.core.names import Ids, tidied
from app.imports.core.record_index import MOST_FACTIONS
from app.imports.core.schemas import Imported, Part, unreadable
from app.imports.maps.azgaar_export import Burg, Cell, Pack, State, living, opened
from app.imports.maps.provinces import check_count, described, drawn
from app.imports.maps.shapes import Pair, Shapes, solid
from app.imports.maps.wilderness import divided
from engine.core.record import Json
from engine.core.values import Id
from engine.core.wording import counted
from engine.model.campaign.province import Province
from engine.model.units.roster import Faction

_HILLS_FROM = 50
_TERRAIN_BY_WORD = {"marsh": ("wetland", "marsh", "swamp"), "forest": ("forest", "taiga", "jungle")}
_FEWEST_TRACTS, _MOST_TRACTS = 40, 1000  # If all of the land were wilderness.


@dataclass
class _Region:
    cells: list[int]
    state: int
    name: str = ""
    """Empty for wilderness."""
    burgs: list[Burg] = field(default_factory=list)


def read_azgaar(document: Json) -> Imported:
    pack = opened(document)
    factions, provinces = charted(pack)
    named = len(
        {cell.province for cell in pack.cells if cell.is_land} & set(living(pack.provinces))
    )
    hubs = Counter(province.hub for province in provinces.values())
    understood = (
        *described(provinces),
        f"The map names {named} of them, and {len(provinces) - named} are made of its wilderness.",
        states_understood(factions),
        f"{counted(hubs['capital'], 'capital')} and {counted(hubs['port'], 'port')} as hubs.",
        "Terrain is from biome and height.",
    )
    left_out = ["Rivers, roads, sea routes, markers, armies, cultures, religions and diplomacy."]
    if isinstance(notes := document.get("notes"), list) and notes:
        left_out.append(f"{counted(len(notes), 'note')}, which the generator keeps as HTML.")
    if deleted := sum(it.removed for it in (*pack.states, *pack.provinces, *pack.burgs)):
        left_out.append(f"States, provinces and burgs that were deleted: {deleted}.")
    return Imported(
        part=Part(factions=dict(factions), provinces=provinces),
        understood=understood,
        left_out=tuple(left_out),
    )


def charted(pack: Pack) -> tuple[dict[Id, Faction], dict[Id, Province]]:
    states = {number: _faction(state) for number, state in living(pack.states).items()}
    if len(states) > MOST_FACTIONS:
        raise unreadable(
            f"It has {len(states)} states, and a game may have {MOST_FACTIONS} factions."
            " Merge or remove some in the generator."
        )
    ids = Ids("faction")
    owners = {number: ids.new(faction.name) for number, faction in states.items()}

    regions = _regions(pack)
    check_count(len(regions))
    region_of = {cell: n for n, region in enumerate(regions) for cell in region.cells}
    for burg in living(pack.burgs).values():
        if burg.cell in region_of:
            regions[region_of[burg.cell]].burgs.append(burg)
    plain = _provinces(pack, regions, owners)
    provinces = drawn(plain, _shapes(pack, regions), _borders(pack.cells, region_of))
    return {owners[number]: faction for number, faction in states.items()}, provinces


def states_understood(factions: dict[Id, Faction]) -> str:
    return f"{counted(len(factions), 'state')} as factions, each with its land as its core."


def _faction(state: State) -> Faction:
    name = tidied(state.name) or f"State {state.i}"
    try:
        red, green, blue, *_ = ImageColor.getrgb(state.color or "")
    except ValueError:  # Such as a hatching. The scenario will choose a colour.
        return Faction(name=name)
    return Faction(name=name, color=f"#{red:02x}{green:02x}{blue:02x}")


def _regions(pack: Pack) -> list[_Region]:
    """Every land cell is in one."""
    cells, provinces, states = pack.cells, living(pack.provinces), living(pack.states)
    land = [n for n, cell in enumerate(cells) if cell.is_land]
    if not land:
        raise unreadable("The map has no land.")
    settled, wild = defaultdict[int, list[int]](list), defaultdict[int, set[int]](set)
    for n in land:
        if cells[n].province in provinces:
            settled[cells[n].province].append(n)
        else:
            wild[cells[n].state if cells[n].state in states else 0].add(n)
    regions = [
        _Region(
            members,
            state=mode(cells[it].state for it in members),
            name=tidied(provinces[number].name) or f"Province {number}",
        )
        for number, members in sorted(settled.items())
    ]
    usual = median(len(it.cells) for it in regions) if regions else len(land) / _FEWEST_TRACTS
    size = max(1.5 * usual, len(land) / _MOST_TRACTS, 1)
    islets = []
    for state, members in sorted(wild.items()):
        for tract in divided(cells, members, size):
            small = not state and len(tract) < size / 4
            if small and _is_island(cells, tract):
                islets.append(tract)
            else:
                regions.append(_Region(tract, state))
    if not regions:
        return [_Region(islet, state=0) for islet in islets]
    _annex(cells, islets, regions)
    return regions


def _is_island(cells: list[Cell], tract: list[int]) -> bool:
    return {it for n in tract for it in cells[n].neighbours if cells[it].is_land} <= set(tract)


def _annex(cells: list[Cell], islets: list[list[int]], regions: list[_Region]) -> None:
    """On its own, each would be a province that no army could reach."""
    homes = [region for region in regions for _ in region.cells]
    tree = shapely.STRtree(shapely.points([cells[n].at for it in regions for n in it.cells]))
    for islet in islets:
        homes[tree.nearest(shapely.Point(cells[islet[0]].at))].cells += islet


def _provinces(pack: Pack, regions: list[_Region], owners: dict[int, Id]) -> list[Province]:
    biomes = {it.i: it.name for it in pack.biomes}
    provinces, uses = [], Counter[str]()
    for region in regions:
        cells = [pack.cells[it] for it in region.cells]
        name = region.name
        if not name:
            town = max(region.burgs, key=lambda it: it.population or 0, default=None)
            biome = biomes.get(mode(it.biome for it in cells), "")
            name = f"{town.name if town else biome.rpartition(' ')[2].title()} Wilds"
            uses[name] += 1
            name = tidied(f"{name} {uses[name]}" if uses[name] > 1 else name)
        terrain = mode(_terrain(it.height, biomes.get(it.biome, "")) for it in cells)
        owner = owners.get(region.state)
        provinces.append(
            Province(name=name, terrain=terrain, owner=owner, core=owner, hub=_hub(region.burgs))
        )
    return provinces


def _terrain(height: float, biome: str) -> str:
    if height >= _HILLS_FROM:
        return "hills"
    for terrain, words in _TERRAIN_BY_WORD.items():
        if any(word in biome.lower() for word in words):
            return terrain
    return "open"


def _hub(burgs: list[Burg]) -> Literal["capital", "port"] | None:
    if any(it.capital for it in burgs):
        return "capital"
    return "port" if any(it.port for it in burgs) else None


def _shapes(pack: Pack, regions: list[_Region]) -> Shapes:
    corners = np.array([it.at for it in pack.vertices])
    shapes = []
    for region in regions:
        shape = solid(shapely.Polygon(corners[pack.cells[it].corners]) for it in region.cells)
        if shape.is_empty:
            raise unreadable(f"pack.cells.{region.cells[0]}: its outline encloses nothing.")
        shapes.append(shape)
    return np.array(shapes)


def _borders(cells: list[Cell], region_of: dict[int, int]) -> set[Pair]:
    return {
        (min(one, other), max(one, other))
        for cell, one in region_of.items()
        for it in cells[cell].neighbours
        if (other := region_of.get(it, one)) != one
    }
