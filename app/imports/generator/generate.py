"""Generated campaign maps."""

from collections import Counter
from random import Random
from typing import Literal

from app.imports.core.schemas import Imported, Part
from app.imports.core.target_scenario import TargetScenario
from app.imports.generator.cell_grid import Land
from app.imports.generator.place_names import PlaceNames
from app.imports.generator.terrain import Landscape
from app.imports.maps.merging import merged_map
from app.imports.maps.provinces import described, drawn
from engine.core.wording import counted, listed
from engine.model.campaign.province import Province


def generate_map(
    kind: Literal["provinces", "hexes"], size: int, seed: int, target: TargetScenario | None = None
) -> Imported:
    chance = Random(seed)
    land = Land(size, regular=kind == "hexes", chance=chance)
    landscape, names = Landscape(land, chance), PlaceNames(chance)
    plain = [
        Province(name=names.coin("peaks"), terrain=terrain, impassable=True)
        if cell in landscape.impassable
        else Province(name=names.coin(terrain), terrain=terrain)
        for cell, terrain in enumerate(landscape.terrain)
    ]
    shapes = land.plain_shapes() if kind == "hexes" else land.natural_shapes(chance)
    provinces = drawn(
        plain, shapes, set(land.borders.values()), landscape.closed, landscape.bridged
    )

    grounds = Counter("impassable" if it.impassable else it.terrain for it in plain)
    understood = described(provinces)
    understood.append(f"Terrain: {listed(f'{n} {it}' for it, n in grounds.most_common())}.")
    if landscape.rivers:
        rivers, bridges = len(landscape.rivers), len(landscape.bridged)
        understood.append(f"{counted(rivers, 'river')}, with {counted(bridges, 'bridge')}.")
    generated = Imported(
        part=Part(provinces=provinces),
        understood=tuple(understood),
        left_out=("Owners, cores and hubs, which are yours to paint.",),
    )
    return merged_map(
        generated, target or TargetScenario(), ["terrain", "impassable", "closed", "bridged"]
    )
