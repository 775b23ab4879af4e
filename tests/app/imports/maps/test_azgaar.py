import gzip

import pytest
from shapely import box

from app.imports.maps.reading import read_map
from engine.core.record import dump
from engine.model.units.roster import Faction
from tests.support.map_files import (
    as_file,
    azgaar,
    borders,
    collection,
    drawn_borders,
    feature,
    playable,
    provinces_of,
    reachable,
    refusal,
)


def test_states_are_factions_that_own_their_provinces():
    imported = read_map(as_file(azgaar("1122", "1122")))
    assert imported.part.factions == {
        "avel": Faction(name="Avel", color="#66c2a5"),
        "brund": Faction(name="Brund", color="#ff8800"),
    }
    west, east = map(playable(imported).get, ("westmark", "eastmark"))
    assert (west.owner, west.core, west.neighbors) == ("avel", "avel", ("eastmark",))
    assert (east.owner, east.core) == ("brund", "brund")


def test_wilderness_keeps_the_land_connected():
    provinces = provinces_of(as_file(azgaar(*["11.........22"] * 2, "~~.........~~")))
    wilds = [it for it in provinces.values() if "Wilds" in it.name]
    assert len(wilds) == len(provinces) - 2 > 2
    assert not any(it.owner for it in wilds)
    assert reachable(provinces) == set(provinces)
    assert drawn_borders(provinces) == borders(provinces)


def test_a_states_land_outside_its_provinces_is_still_its_own():
    provinces = provinces_of(as_file(azgaar("1122", provinces=[0])))
    assert {it.owner for it in provinces.values()} == {"avel", "brund"}


def test_an_unclaimed_islet_joins_the_nearest_province():
    provinces = provinces_of(as_file(azgaar("111222~.", "111222~~")))
    assert {id: len(it.islands) for id, it in provinces.items()} == {"westmark": 0, "eastmark": 1}


@pytest.mark.parametrize("newer", [False, True], ids=["biomesData", "pack.biomes"])
@pytest.mark.parametrize(
    ("height", "biome", "terrain"),
    [(20, 1, "open"), (20, 2, "forest"), (20, 3, "marsh"), (60, 2, "hills")],
)
def test_terrain_is_what_most_cells_have(newer, height, biome, terrain):
    document = azgaar("111")
    for cell in document["pack"]["cells"][1:]:
        cell.update(h=height, biome=biome)
    if newer:
        names = document.pop("biomesData")["name"]
        document["pack"]["biomes"] = [{"i": n, "name": it} for n, it in enumerate(names)]
    assert provinces_of(as_file(document))["westmark"].terrain == terrain


def test_capitals_and_ports_are_hubs():
    burgs = [
        {},
        {"i": 1, "cell": 0, "port": 1},
        {"i": 2, "cell": 1, "capital": 1},
        {"i": 3, "cell": 2, "port": 4},
        {"i": 4, "cell": 3, "capital": 1, "removed": True},
        {"i": 5, "cell": 4, "name": "Tarn"},
    ]
    provinces = provinces_of(as_file(azgaar("1122..", burgs=burgs)))
    hubs = {id: it.hub for id, it in provinces.items()}
    assert hubs == {"westmark": "capital", "eastmark": "port", "tarn-wilds": None}


def test_deleted_entries_and_notes_are_left_out():
    document = azgaar("1122")
    document["pack"]["provinces"][2]["removed"] = document["pack"]["states"][2]["removed"] = True
    imported = read_map(as_file(document))
    assert len(playable(imported)) == 2
    assert not any(it in str(dump(imported)) for it in ("Eastmark", "Brund", "Dragons"))
    assert "1 note" in imported.left_out[1]
    assert "deleted: 2" in imported.left_out[2]


def test_a_hatched_state_is_left_to_be_coloured():
    states = [{}, {"i": 1, "name": "Avel", "color": "url(#hatch3)"}]
    assert read_map(as_file(azgaar("1", states=states))).part.factions["avel"].color is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda pack: pack.pop("cells"), "choosing Full"),
        (lambda pack: pack.pop("vertices"), "pack.vertices"),
        (lambda pack: pack["cells"][1].update(h="high"), "pack.cells.1.h"),
        (lambda pack: pack["cells"][1].update(v=[0, 1, 99]), "pack.cells.1.v: there is no vertex"),
        (lambda pack: pack["cells"][1].update(c=[-1]), "pack.cells.1.c: there is no cell -1"),
        (lambda pack: pack["cells"][1].update(v=[0, 0, 0]), "pack.cells.1: its outline"),
        (lambda pack: pack.update(cells=[]), "no land"),
        (lambda pack: pack.update(states=[{"i": n} for n in range(34)]), "33 states"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_fault_is_refused_with_its_place(change, cause):
    document = azgaar("12")
    change(document["pack"])
    assert cause in refusal(read_map, as_file(document))


def cells(*rows):
    """The Cells export of the map that `azgaar` draws. Its y runs north."""
    features = []
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            province = int(mark) if mark.isdigit() else 0
            properties = {"height": 60, "biome": 6, "neighbors": [], "province": province}
            kind = "ocean" if mark == "~" else "island"
            outline = box(x / 4, -y / 4, (x + 1) / 4, (1 - y) / 4)
            features.append(feature(outline, type=kind, state=(province + 1) // 2, **properties))
    return collection(*features)


def test_cells_merge_by_province_and_the_sea_is_left_out():
    imported = read_map(cells("~1122", "~3344"))
    provinces = playable(imported)
    assert borders(provinces) == {
        (f"province-{one}", f"province-{other}") for one, other in ((1, 2), (1, 3), (2, 4), (3, 4))
    }
    first, third = provinces["province-1"], provinces["province-3"]
    assert (first.owner, third.owner, first.terrain) == ("state-1", "state-2", "forest")
    assert first.at[1] < third.at[1]


def test_there_may_be_more_cells_than_a_map_has_provinces():
    assert len(read_map(cells(*["~" * 70 + "12"] * 72)).part.provinces) == 2


def test_the_generators_own_save_is_refused_with_the_export_to_make():
    save = b"1.97.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024-1-1\r\nmi|3"
    assert "a .map save" in refusal(read_map, save)
    for file in (save, gzip.compress(save)):
        assert "export it to JSON and choose Full" in refusal(read_map, file)
