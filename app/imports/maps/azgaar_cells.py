"""Reads Azgaar's Cells export: GeoJSON with a feature for each cell, not for each province."""

from dataclasses import dataclass

import numpy as np
import shapely

from app.imports.core.json_files import validate, value_at
from app.imports.core.schemas import Imported, Part
from app.imports.maps.azgaar import convert_pack, describe_states
from app.imports.maps.azgaar_export import (
    HOW_TO_EXPORT,
    SEA_LEVEL,
    Cell,
    Entry,
    Pack,
    State,
    Vertex,
)
from app.imports.maps.borders import shared_edge_lengths
from app.imports.maps.geojson import Feature, features_of
from app.imports.maps.provinces import describe_provinces
from engine.core.record import Json
from engine.core.wording import counted

_PROPERTIES = {"height", "biome", "type", "state", "province", "neighbors"}
_WATER = ("ocean", "lake")
# The file gives only each biome's number, so these default names of the generator's are assumed.
_BIOMES = (
    *("Marine", "Hot desert", "Cold desert", "Savanna", "Grassland", "Tropical seasonal forest"),
    *("Temperate deciduous forest", "Tropical rainforest", "Temperate rainforest", "Taiga"),
    *("Tundra", "Glacier", "Wetland"),
)


@dataclass(slots=True)
class _Properties:
    biome: int
    type: str
    state: int
    province: int


def are_cells(document: Json) -> bool:
    """Whether this is an unedited Cells export. Merged or named cells are ordinary GeoJSON."""
    members = document.get("features")
    return isinstance(members, list) and bool(members) and all(map(_is_cell, members))


def _is_cell(member: object) -> bool:
    properties, parts = value_at(member, "properties"), value_at(member, "geometry", "coordinates")
    is_unnamed = isinstance(properties, dict) and "name" not in properties
    is_unmerged = isinstance(parts, list) and len(parts) < 2
    return is_unnamed and is_unmerged and properties.keys() >= _PROPERTIES


def read_cells(document: Json) -> Imported:
    features, _ = features_of(document)
    pack = _pack(features)
    factions, provinces = convert_pack(pack)
    land = sum(cell.is_land for cell in pack.cells)
    return Imported(
        part=Part(factions=dict(factions), provinces=provinces),
        understood=(
            *describe_provinces(provinces),
            f"It is Azgaar's Cells export, whose {counted(land, 'land cell')} merge by province.",
            describe_states(factions),
            "Terrain is from biome.",
        ),
        left_out=(
            f"{counted(len(pack.cells) - land, 'cell')} of water.",
            f"Names, colours, hills and hubs, which only the full export has. {HOW_TO_EXPORT}",
        ),
    )


def _pack(features: list[Feature]) -> Pack:
    """Rebuild the full export's data. The degrees are just scaled pixels, with y running north."""
    outlines = shapely.transform([cell.parts[0] for cell in features], lambda xy: xy * (1, -1))
    properties = validate(
        list[_Properties], [cell.properties for cell in features], "Azgaar's Cells export"
    )
    pack = Pack(cells=[], vertices=[], biomes=[Entry(*biome) for biome in enumerate(_BIOMES)])
    for outline, cell in zip(outlines, properties, strict=True):
        corners = shapely.get_coordinates(outline.exterior)[:-1]
        first = len(pack.vertices)
        pack.vertices += [Vertex((x, y)) for x, y in corners.tolist()]
        pack.cells.append(
            Cell(
                corners=list(range(first, len(pack.vertices))),
                neighbours=[],
                at=tuple(corners.mean(axis=0)),
                # The file's height is unusable: it may be in feet, metres or fathoms.
                height=0 if cell.type in _WATER else SEA_LEVEL,
                biome=cell.biome,
                state=cell.state,
                province=cell.province,
            )
        )
    for (one, other), length in shared_edge_lengths(np.array(outlines)).items():
        if length:
            pack.cells[one].neighbours.append(other)
            pack.cells[other].neighbours.append(one)
    land = [cell for cell in pack.cells if cell.is_land]
    pack.states = [State(number) for number in sorted({cell.state for cell in land})]
    pack.provinces = [Entry(number) for number in sorted({cell.province for cell in land})]
    return pack
