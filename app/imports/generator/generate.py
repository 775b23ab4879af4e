"""Generates a campaign map: a grid of cells, then its terrain and rivers, then names."""

from collections import Counter
from random import Random
from typing import Literal

from app.imports.core.schemas import Imported, Part
from app.imports.core.target_scenario import TargetScenario
from app.imports.generator.cell_grid import CellGrid
from app.imports.generator.place_names import PlaceNames
from app.imports.generator.terrain import TerrainMap
from app.imports.maps.merging import merge_map
from app.imports.maps.provinces import build_provinces, describe_provinces
from engine.core.wording import counted, listed
from engine.model.campaign.province import Province


def generate_map(
    kind: Literal["provinces", "hexes"], size: int, seed: int, target: TargetScenario | None = None
) -> Imported:
    rng = Random(seed)
    grid = CellGrid(size, regular=kind == "hexes", rng=rng)
    terrain_map, names = TerrainMap(grid, rng), PlaceNames(rng)
    target = target or TargetScenario()
    terrains = [terrain if target.allows(terrain) else "open" for terrain in terrain_map.terrain]
    plain = [
        Province(name=names.new("peaks"), terrain=terrain, impassable=True)
        if cell in terrain_map.impassable
        else Province(name=names.new(terrain), terrain=terrain)
        for cell, terrain in enumerate(terrains)
    ]
    shapes = grid.plain_shapes() if kind == "hexes" else grid.natural_shapes(rng)
    provinces = build_provinces(
        plain, shapes, set(grid.borders.values()), terrain_map.closed, terrain_map.bridged
    )

    grounds = Counter("impassable" if cell.impassable else cell.terrain for cell in plain)
    understood = describe_provinces(provinces)
    understood.append(f"Terrain: {listed(f'{n} {ground}' for ground, n in grounds.most_common())}.")
    if terrain_map.rivers:
        rivers, bridges = len(terrain_map.rivers), len(terrain_map.bridged)
        understood.append(f"{counted(rivers, 'river')}, with {counted(bridges, 'bridge')}.")
    generated = Imported(
        part=Part(provinces=provinces),
        understood=tuple(understood),
        left_out=("Owners, cores and hubs, which are yours to paint.",),
    )
    return merge_map(generated, target, ["terrain", "impassable", "closed", "bridged"])
