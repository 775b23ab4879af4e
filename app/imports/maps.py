"""Campaign maps from other tools."""

from app.imports import geojson
from app.imports.azgaar import read_azgaar
from app.imports.documents import parsed
from app.imports.result import Imported, unreadable

_EXPECTED = "GeoJSON or a full export from Azgaar's Fantasy Map Generator"


def read_map(file: bytes, name_property: str | None = None) -> Imported:
    document = parsed(file, _EXPECTED, geojson.packed)
    if document.get("type") in geojson.TYPES:
        return geojson.read_geojson(document, name_property)
    if "pack" in document or "info" in document:
        return read_azgaar(document)
    if document.get("type") == "Topology":
        raise unreadable("That is TopoJSON. Export the map as GeoJSON.")
    if "resolution" in document:
        raise unreadable("That looks like a Universal VTT file. Import it as a battle map.")
    raise unreadable(f"That is JSON, but not {_EXPECTED}.")
