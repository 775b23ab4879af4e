"""Recognizes the format of a map's file, and passes the file to that format's reader."""

from app.imports.core.json_files import parse_json_object
from app.imports.core.schemas import Imported, unreadable
from app.imports.core.target_scenario import TargetScenario
from app.imports.maps import azgaar_cells, geojson
from app.imports.maps.azgaar import read_azgaar
from app.imports.maps.azgaar_export import HOW_TO_EXPORT
from app.imports.maps.merging import merge_map

_EXPECTED = "GeoJSON or a full export from Azgaar's Fantasy Map Generator"
_AZGAAR_SAVE = b"|File can be loaded in azgaar.github.io"
_OTHER_FORMATS = {
    (b"\x1f\x8b",): f"That file is compressed. If it is a save of Azgaar's: {HOW_TO_EXPORT}",
    (b"PK\x03\x04",): "That is a zip archive. Unpack it, and export a shapefile or KML as GeoJSON.",
    (b"\0\0\x27\x0a",): "That is a shapefile. Export the map as GeoJSON.",
    (b"<",): "That is XML, such as KML or SVG. Export the map as GeoJSON.",
    (b"\x89PNG", b"\xff\xd8\xff"): "That is a picture. Use it as one, and put provinces on it.",
}


def read_map(
    file: bytes,
    name_property: str | None = None,
    flip: bool = False,
    target: TargetScenario | None = None,
) -> Imported:
    _refuse_other_formats(file)
    target = target or TargetScenario()
    document = parse_json_object(file, _EXPECTED, object_hook=geojson.compact_geometry)
    if document.get("type") in geojson.TYPES:
        if name_property or not azgaar_cells.are_cells(document):
            return merge_map(geojson.read_geojson(document, name_property, flip), target)
        imported, supplied_fields = azgaar_cells.read_cells(document), ["terrain", "owner", "core"]
    elif "pack" in document or "info" in document:
        imported, supplied_fields = read_azgaar(document), ["terrain", "owner", "core", "hub"]
    elif document.get("type") == "Topology":
        raise unreadable("That is TopoJSON. Export the map as GeoJSON.")
    elif "resolution" in document:
        raise unreadable("That looks like a Universal VTT file. Import it as a battle map.")
    else:
        raise unreadable(f"That is JSON, but not {_EXPECTED}.")
    if flip:
        raise unreadable("A map of Azgaar's says where its north is, so it cannot be flipped.")
    return merge_map(imported, target, supplied_fields)


def _refuse_other_formats(file: bytes) -> None:
    if _AZGAAR_SAVE in file[:200]:
        raise unreadable(
            f"That is a .map save of Azgaar's Fantasy Map Generator, not an export. {HOW_TO_EXPORT}"
        )
    for beginnings, refusal in _OTHER_FORMATS.items():
        if file.startswith(beginnings):
            raise unreadable(refusal)
