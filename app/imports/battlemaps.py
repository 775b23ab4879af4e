"""Imports a battle map from a Universal VTT file: its grid and its picture."""

import math
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from typing import Annotated

from pydantic import Field

from app.core.pictures import Picture, from_base64
from app.imports.core.json_files import parse_json_object, validate
from app.imports.core.names import IdMaker, clean_name
from app.imports.core.schemas import BareBoard, Imported, Part, unreadable
from engine.core.refusal import Malformed
from engine.core.wording import counted

_EXPECTED = "a Universal VTT file"
_LONGEST_SIDE = 100
_TOLERANCE = 0.01  # In squares. Exporters divide pixels to get the size, so it is inexact.

_Squares = Annotated[float, Field(gt=_TOLERANCE, allow_inf_nan=False)]


@dataclass
class _Size:
    x: _Squares
    y: _Squares


@dataclass
class _Resolution:
    map_size: _Size
    """In squares. The picture covers exactly this size, so `map_origin` can be ignored."""


@dataclass
class _Export:
    resolution: _Resolution
    image: str | None = None
    line_of_sight: list[object] | None = None
    objects_line_of_sight: list[object] | None = None
    portals: list[object] | None = None
    lights: list[object] | None = None


def read_battlemap(file: bytes, filename: str) -> Imported:
    export = validate(_Export, parse_json_object(file, _EXPECTED), _EXPECTED)
    size = export.resolution.map_size
    width, height = math.ceil(size.x - _TOLERANCE), math.ceil(size.y - _TOLERANCE)
    if max(width, height) > _LONGEST_SIDE:
        raise unreadable(
            f"resolution.map_size: it is {width} by {height} squares,"
            f" and a board may be {_LONGEST_SIDE} by {_LONGEST_SIDE}."
        )
    name = _name(filename)
    board = BareBoard(name=name, width=width, height=height)
    understood = [f"A board of {width} by {height} squares, all open ground."]
    picture = _picture(export.image) if export.image else None
    if not picture:
        understood.append("The file has no picture, so the board is bare.")
    else:
        board = replace(board, picture=picture.id)
        understood.append(f"Its picture, at {picture.width} by {picture.height} pixels.")
        if not math.isclose(picture.width / size.x, picture.height / size.y, rel_tol=0.01):
            understood.append("The picture is not the board's shape, so its grid may not line up.")
        if max(width - size.x, height - size.y) > _TOLERANCE:
            board = replace(board, picture_area=(0, 0, size.x, size.y))
            understood.append("The picture ends within the last squares, which are partly bare.")

    walls = len(export.line_of_sight or ()) + len(export.objects_line_of_sight or ())
    doors, lights = len(export.portals or ()), len(export.lights or ())
    unused = (
        f"Its thin walls, doors and lights ({counted(walls, 'wall')}, {counted(doors, 'door')}"
        f" and {counted(lights, 'light')}). Terrain here fills whole squares, so paint it on."
    )
    return Imported(
        part=Part(
            battles={IdMaker("battle").new(name): board},
            pictures={picture.id: picture.data} if picture else None,
        ),
        understood=tuple(understood),
        left_out=(unused,) if walls or doors or lights else (),
    )


def _picture(image: str) -> Picture:
    try:
        return from_base64(image, "image")
    except Malformed as refusal:
        raise unreadable(refusal.detail) from refusal


def _name(filename: str) -> str:
    stem = PureWindowsPath(filename).stem  # Windows paths split at both kinds of slash.
    name = clean_name(stem.replace("_", " ").replace("-", " "))
    return clean_name(name[:1].upper() + name[1:]) or "Battle map"
