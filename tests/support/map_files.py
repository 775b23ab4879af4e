"""Small maps and pictures in other tools' formats, and what every imported map must satisfy."""

import base64
import json
from io import BytesIO
from itertools import pairwise, product

import numpy as np
import pytest
import shapely
from PIL import Image
from shapely.geometry import mapping

from app.imports.maps.reading import read_map
from engine.core.dice import Dice
from engine.core.record import dump, load
from engine.core.refusal import Malformed
from engine.scenario.schema import Scenario
from engine.scenario.start import start


def as_file(document):
    return json.dumps(document).encode()


def feature(shape, **properties):
    geometry = mapping(shape) if isinstance(shape, shapely.Geometry) else shape
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features, **members):
    return as_file({"type": "FeatureCollection", "features": features, **members})


def geojson(**shapes):
    return collection(*(feature(shape, name=name) for name, shape in shapes.items()))


def provinces_of(file):
    return playable(read_map(file))


def winding_grid(side, points=40):
    """Squares named `rXcY`, whose borders wind. Four meet at each inner corner."""
    shapes = {}
    for row, column in product(range(side), repeat=2):
        square = shapely.box(column, row, column + 1, row + 1).segmentize(1 / points)
        x, y = shapely.get_coordinates(square).round(9).T
        for waves, height in ((5, 0.08), (23, 0.02)):
            x = x + height * np.sin(waves * y + 1)
            y = y + height * np.sin(waves * x + 2)
        shapes[f"r{row}c{column}"] = shapely.Polygon(np.column_stack((x, y)))
    return shapes


def grid_borders(side):
    steps = list(product(range(side), range(side - 1)))
    across = {(f"r{a}c{b}", f"r{a}c{b + 1}") for a, b in steps}
    return across | {(f"r{b}c{a}", f"r{b + 1}c{a}") for a, b in steps}


def azgaar(*rows, **pack):
    """A cell to a character: `~` is sea, `.` is wilderness and a digit is that province."""
    width, height = len(rows[0]), len(rows)
    cells = []
    for y, x in product(range(height), range(width)):
        mark, corner = rows[y][x], y * (width + 1) + x
        near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        province = int(mark) if mark.isdigit() else 0
        cells.append(
            {
                "v": [corner, corner + 1, corner + width + 2, corner + width + 1],
                "c": [b * width + a for a, b in near if 0 <= a < width and 0 <= b < height],
                "p": [10 * x + 5, 10 * y + 5],
                "h": 5 if mark == "~" else 20,
                "biome": 1,
                "province": province,
                "state": province,
            }
        )
    corners = product(range(height + 1), range(width + 1))
    return {
        "info": {"version": "1.97"},
        "biomesData": {"name": ["Marine", "Grassland", "Taiga", "Wetland"]},
        "notes": [{"legend": "<b>Dragons</b>"}],
        "pack": {
            "cells": cells,
            "vertices": [{"p": [10 * x, 10 * y]} for y, x in corners],
            "states": [
                {"i": 0, "name": "Neutrals"},
                {"i": 1, "name": "Avel", "color": "#66c2a5"},
                {"i": 2, "name": "Brund", "color": "#f80"},
            ],
            "provinces": [0, {"i": 1, "name": "Westmark"}, {"i": 2, "name": "Eastmark"}],
            "burgs": [{}],
            **pack,
        },
    }


def picture(size=(40, 30), format="PNG", mode="RGB", colour="teal", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    return file.getvalue()


def encoded(file):
    return base64.b64encode(file).decode()


def decoded(data):
    return Image.open(BytesIO(base64.b64decode(data)))


def vtt(x=4, y=3, **members):
    resolution = {"map_origin": {"x": 2, "y": 9}, "map_size": {"x": x, "y": y}}
    return as_file({"resolution": resolution, "image": encoded(picture()), **members})


def refusal(read, *arguments):
    with pytest.raises(Malformed) as raised:
        read(*arguments)
    assert raised.value.code == "bad_file"
    return raised.value.detail


def playable(imported):
    """Checks that a game starts with the imported provinces unchanged, and gives them."""
    written = {"name": "A war", "factions": {"a": {"name": "A"}}, **dump(imported.part)}
    game, _ = start(load(Scenario, written), Dice(b""))
    assert game.provinces == imported.part.provinces
    assert imported.understood
    for province in game.provinces.values():
        assert shapely.Polygon(province.shape).contains(shapely.Point(province.at))
    return imported.part.provinces


def borders(provinces):
    return {(id, other) for id, it in provinces.items() for other in it.neighbors if id < other}


def drawn_borders(provinces):
    """The borders that have an edge to draw a river along."""
    return {
        (id, other)
        for id, other in borders(provinces)
        if any(map(set(provinces[other].shape).issuperset, _edges(provinces[id].shape)))
    }


def _edges(shape):
    return pairwise((*shape, shape[0]))


def reachable(provinces):
    """From the first that can be entered, with no bridge built."""
    found = [next(id for id, it in provinces.items() if not it.impassable)]
    for id in found:
        found += [
            it for it in provinces[id].exits if it not in found and not provinces[it].impassable
        ]
    return set(found)
