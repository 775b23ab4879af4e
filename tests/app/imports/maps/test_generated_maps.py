import pytest
import shapely

from app.imports.generator.generate import generate_map
from tests.support.map_files import borders, drawn_borders, playable, reachable


@pytest.mark.parametrize("kind", ["provinces", "hexes"])
@pytest.mark.parametrize("size", [2, 3, 7, 30, 120])
def test_a_map_is_one_land_that_can_be_crossed(kind, size):
    for seed in range(3):
        provinces = playable(generate_map(kind, size, seed))
        assert len({it.name for it in provinces.values()}) == size
        assert reachable(provinces) == {id for id, it in provinces.items() if not it.impassable}
        assert drawn_borders(provinces) == borders(provinces)
        assert not any(it.owner or it.core for it in provinces.values())


def test_the_seed_decides_the_map():
    assert generate_map("provinces", 20, 5) == generate_map("provinces", 20, 5)
    assert generate_map("provinces", 20, 5) != generate_map("provinces", 20, 6)


def test_hexes_are_hexagons_and_provinces_are_not():
    assert {len(it.shape) for it in generate_map("hexes", 30, 1).part.provinces.values()} == {6}
    assert min(len(it.shape) for it in generate_map("provinces", 30, 1).part.provinces.values()) > 9


def test_provinces_do_not_overlap():
    provinces = generate_map("provinces", 80, 1).part.provinces
    assert shapely.coverage_is_valid([shapely.Polygon(it.shape) for it in provinces.values()])


def test_a_large_land_has_every_terrain_in_patches_and_rivers_with_bridges():
    provinces = generate_map("provinces", 200, 1).part.provinces
    every = provinces.values()
    assert {it.terrain for it in every} == {"open", "forest", "hills", "marsh", "urban"}
    assert 0 < sum(it.impassable for it in every) <= 8
    assert sum(len(it.closed) for it in every) > sum(len(it.bridged) for it in every) > 0
    beside_forest = [
        provinces[id].terrain for it in every if it.terrain == "forest" for id in it.neighbors
    ]
    assert beside_forest.count("forest") > 0.4 * len(beside_forest)
