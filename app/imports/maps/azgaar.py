"""Converts a map from Azgaar's Fantasy Map Generator to provinces and factions."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import median, mode
from typing import Literal

import numpy as np
import shapely
from PIL import ImageColor

from app.imports.core.names import IdMaker, clean_name
from app.imports.core.record_index import MOST_FACTIONS
from app.imports.core.schemas import Imported, Part, unreadable
from app.imports.maps.azgaar_export import Burg, Cell, Pack, State, active_by_number, read_pack
from app.imports.maps.provinces import build_provinces, check_count, describe_provinces
from app.imports.maps.shapes import Pair, Shapes, valid_union
from app.imports.maps.wilderness import divide_wilderness
from engine.core.record import Json
from engine.core.values import Id
from engine.core.wording import counted
from engine.model.campaign.province import Province
from engine.model.units.roster import Faction

_HILLS_FROM = 50
_TERRAIN_BY_WORD = {"marsh": ("wetland", "marsh", "swamp"), "forest": ("forest", "taiga", "jungle")}
_FEWEST_TRACTS, _MOST_TRACTS = 40, 1000  # For a map that is all wilderness.


@dataclass
class _Region:
    """The cells that will become one province."""

    cells: list[int]
    state: int
    name: str = ""
    """Empty for wilderness."""
    burgs: list[Burg] = field(default_factory=list)


def read_azgaar(document: Json) -> Imported:
    pack = read_pack(document)
    factions, provinces = convert_pack(pack)
    on_land = {cell.province for cell in pack.cells if cell.is_land}
    named = len(on_land & active_by_number(pack.provinces).keys())
    hubs = Counter(province.hub for province in provinces.values())
    understood = (
        *describe_provinces(provinces),
        f"The map names {named} of them, and {len(provinces) - named} are made of its wilderness.",
        describe_states(factions),
        f"{counted(hubs['capital'], 'capital')} and {counted(hubs['port'], 'port')} as hubs.",
        "Terrain is from biome and height.",
    )
    left_out = ["Rivers, roads, sea routes, markers, armies, cultures, religions and diplomacy."]
    if isinstance(notes := document.get("notes"), list) and notes:
        left_out.append(f"{counted(len(notes), 'note')}, which the generator keeps as HTML.")
    if deleted := sum(entry.removed for entry in (*pack.states, *pack.provinces, *pack.burgs)):
        left_out.append(f"States, provinces and burgs that were deleted: {deleted}.")
    return Imported(
        part=Part(factions=dict(factions), provinces=provinces),
        understood=understood,
        left_out=tuple(left_out),
    )


def convert_pack(pack: Pack) -> tuple[dict[Id, Faction], dict[Id, Province]]:
    states = {number: _faction(state) for number, state in active_by_number(pack.states).items()}
    if len(states) > MOST_FACTIONS:
        raise unreadable(
            f"It has {len(states)} states, and a game may have {MOST_FACTIONS} factions."
            " Merge or remove some in the generator."
        )
    ids = IdMaker("faction")
    owners = {number: ids.new(faction.name) for number, faction in states.items()}

    regions = _regions(pack)
    check_count(len(regions))
    region_of = {cell: n for n, region in enumerate(regions) for cell in region.cells}
    for burg in active_by_number(pack.burgs).values():
        if burg.cell in region_of:
            regions[region_of[burg.cell]].burgs.append(burg)
    plain = _provinces(pack, regions, owners)
    provinces = build_provinces(plain, _shapes(pack, regions), _borders(pack.cells, region_of))
    return {owners[number]: faction for number, faction in states.items()}, provinces


def describe_states(factions: dict[Id, Faction]) -> str:
    return f"{counted(len(factions), 'state')} as factions, each with its land as its core."


def _faction(state: State) -> Faction:
    name = clean_name(state.name) or f"State {state.i}"
    try:
        red, green, blue, *_ = ImageColor.getrgb(state.color or "")
    except ValueError:  # A hatch pattern, say. The faction then gets a default colour.
        return Faction(name=name)
    return Faction(name=name, color=f"#{red:02x}{green:02x}{blue:02x}")


def _regions(pack: Pack) -> list[_Region]:
    """Group all land cells: by the map's own provinces, and the wilderness into tracts."""
    cells = pack.cells
    provinces, states = active_by_number(pack.provinces), active_by_number(pack.states)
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
            state=mode(cells[cell].state for cell in members),
            name=clean_name(provinces[number].name) or f"Province {number}",
        )
        for number, members in sorted(settled.items())
    ]
    usual = median(map(len, settled.values())) if settled else len(land) / _FEWEST_TRACTS
    size = max(1.5 * usual, len(land) / _MOST_TRACTS, 1)
    islets = []
    for state, members in sorted(wild.items()):
        for tract in divide_wilderness(cells, members, size):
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
    adjacent = {other for n in tract for other in cells[n].neighbours if cells[other].is_land}
    return adjacent <= set(tract)


def _annex(cells: list[Cell], islets: list[list[int]], regions: list[_Region]) -> None:
    """Add each islet to the nearest region. As a province of its own, no army could reach it."""
    homes = [region for region in regions for _ in region.cells]
    centres = shapely.points([cells[n].at for region in regions for n in region.cells])
    tree = shapely.STRtree(centres)
    for islet in islets:
        homes[tree.nearest(shapely.Point(cells[islet[0]].at))].cells += islet


def _provinces(pack: Pack, regions: list[_Region], owners: dict[int, Id]) -> list[Province]:
    biomes = {biome.i: biome.name for biome in pack.biomes}
    provinces, uses = [], Counter[str]()
    for region in regions:
        cells = [pack.cells[cell] for cell in region.cells]
        name = region.name
        if not name:
            town = max(region.burgs, key=lambda burg: burg.population or 0, default=None)
            biome = biomes.get(mode(cell.biome for cell in cells), "")
            name = f"{town.name if town else biome.rpartition(' ')[2].title()} Wilds"
            uses[name] += 1
            name = clean_name(f"{name} {uses[name]}" if uses[name] > 1 else name)
        terrain = mode(_terrain(cell.height, biomes.get(cell.biome, "")) for cell in cells)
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
    if any(burg.capital for burg in burgs):
        return "capital"
    return "port" if any(burg.port for burg in burgs) else None


def _shapes(pack: Pack, regions: list[_Region]) -> Shapes:
    corners = np.array([vertex.at for vertex in pack.vertices])
    shapes = []
    for region in regions:
        shape = valid_union(shapely.Polygon(corners[pack.cells[n].corners]) for n in region.cells)
        if shape.is_empty:
            raise unreadable(f"pack.cells.{region.cells[0]}: its outline encloses nothing.")
        shapes.append(shape)
    return np.array(shapes)


def _borders(cells: list[Cell], region_of: dict[int, int]) -> set[Pair]:
    return {
        (min(one, other), max(one, other))
        for cell, one in region_of.items()
        for neighbour in cells[cell].neighbours
        if (other := region_of.get(neighbour, one)) != one
    }
