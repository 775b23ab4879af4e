from random import Random

import pytest
import shapely
from shapely import MultiPolygon, Point, Polygon, box
from shapely.affinity import translate

from app.imports.maps.reading import read_map
from tests.support.map_files import (
    borders,
    drawn_borders,
    geojson,
    grid_borders,
    provinces_of,
    refusal,
    winding_grid,
)

FLAWS = {
    "exact": lambda shape, _: shape,
    "simplified a little": lambda shape, _: shape.simplify(0.01),
    "simplified a lot": lambda shape, chance: shape.simplify(chance.uniform(0.01, 0.05)),
    "shifted": lambda shape, chance: translate(shape, *(chance.random() / 200 for _ in "xy")),
    "shrunk": lambda shape, _: shape.buffer(-0.01, join_style="mitre"),
    "swollen": lambda shape, _: shape.buffer(0.01, join_style="mitre"),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_borders_are_found_and_drawn_but_corners_are_none(flaw):
    chance = Random(1)
    shapes = {name: FLAWS[flaw](shape, chance) for name, shape in winding_grid(4).items()}
    provinces = provinces_of(geojson(**shapes))
    assert borders(provinces) == drawn_borders(provinces) == grid_borders(4)


def test_the_preview_says_when_outlines_were_mended():
    mended = "Slivers and gaps between the outlines were closed."
    assert mended in read_map(geojson(a=box(0, 0, 1, 1), b=box(1.02, 0, 2, 1))).understood
    assert mended not in read_map(geojson(a=box(0, 0, 1, 1), b=box(1, 0, 2, 1))).understood


@pytest.mark.parametrize(
    "other",
    [box(1, 1, 2, 2), Polygon([(1, 0.5), (2, 0), (2, 1)]), box(1.1, 0, 2, 1)],
    ids=["corner to corner", "corner to side", "over a strait"],
)
def test_these_are_not_neighbours(other):
    imported = read_map(geojson(a=box(0, 0, 1, 1), b=other))
    assert not borders(imported.part.provinces)
    assert "No border leads to" in imported.understood[1]


def test_slices_of_a_pie_border_only_the_next():
    rim = Point(0, 0).buffer(5, quad_segs=6).exterior.coords
    slices = {f"s{n}": Polygon([(0, 0), rim[n], rim[n + 1]]) for n in range(24)}
    assert {len(it.neighbors) for it in provinces_of(geojson(**slices)).values()} == {2}


def test_a_border_needs_no_point_in_common():
    provinces = provinces_of(geojson(a=box(0, 0, 4, 1), b=box(1, 1, 2, 2), c=box(2, 1, 3, 2)))
    assert drawn_borders(provinces) == {("a", "b"), ("a", "c"), ("b", "c")}


def test_one_gap_in_an_exact_map_is_still_a_border():
    shapes = {f"r{y}c{x}": box(x, y, x + 1, y + 1) for x in range(3) for y in range(3)}
    shapes["r0c0"] = box(0, 0, 0.99, 0.99)
    assert borders(provinces_of(geojson(**shapes))) == grid_borders(3)


def test_a_tiny_province_survives_the_mending_of_large_ones():
    file = geojson(a=box(0, 0, 10.4, 10), b=box(10, 0, 20, 10), city=box(3, 10, 3.2, 10.2))
    assert provinces_of(file)["city"].neighbors == ("a",)


@pytest.mark.parametrize("hole", [True, False], ids=["in a hole", "laid on top"])
def test_an_enclave_comes_after_the_land_around_it(hole):
    enclave, land = box(1, 1, 9, 9), box(0, 0, 10, 10)
    provinces = provinces_of(geojson(inner=enclave, outer=land - enclave if hole else land))
    assert list(provinces) == ["outer", "inner"]
    assert provinces["inner"].neighbors == ("outer",)
    assert not Polygon(provinces["inner"].shape).contains(Point(provinces["outer"].at))


def test_lesser_parts_are_islands_and_have_borders_too():
    realm = MultiPolygon([box(5, 0, 6, 1), box(0, 0, 3, 3)])
    provinces = provinces_of(geojson(realm=realm, far=box(6, 0, 8, 1)))
    (island,) = provinces["realm"].islands
    assert Polygon(provinces["realm"].shape).area > Polygon(island).area
    assert provinces["realm"].neighbors == ("far",)


def test_outlines_and_islands_are_kept_modest():
    isles = [box(x, y, x + 0.5, y + 0.5) for x in range(12, 30) for y in range(15)]
    realm = MultiPolygon([Point(0, 0).buffer(10, quad_segs=3000), *isles])
    (province,) = provinces_of(geojson(realm=realm)).values()
    assert len(province.shape) < 200
    assert len(province.islands) == 200


def test_an_outline_that_crosses_itself_is_repaired():
    bow = Polygon([(0, 0), (2, 2), (2, 0), (0, 3)])
    assert borders(provinces_of(geojson(a=bow, b=box(2, 0, 4, 2)))) == {("a", "b")}


def test_the_same_outline_twice_is_two_provinces():
    assert set(provinces_of(geojson(a=box(0, 0, 1, 1), b=box(0, 0, 1, 1)))) == {"a", "b"}


def test_too_many_borders_are_refused_by_name():
    plots = {f"p{n}": shapely.box(n, 1, n + 1, 2) for n in range(101)}
    assert "Road has 101 borders" in refusal(read_map, geojson(Road=box(0, 0, 101, 1), **plots))
