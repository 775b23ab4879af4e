"""The fields that we read from the full JSON export of Azgaar's Fantasy Map Generator."""

from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from app.imports.core.json_files import validate
from app.imports.core.schemas import unreadable
from engine.core.record import Json
from engine.model.campaign.province import Point

EXPECTED = "a full export from Azgaar's Fantasy Map Generator"
HOW_TO_EXPORT = "Open the map in the generator, export it to JSON and choose Full."
SEA_LEVEL = 20

T = TypeVar("T")
SparseList = list[Annotated[T, BeforeValidator(lambda entry: entry or {})]]
"""A list in which the generator may mark an unused place with 0, null or {}."""


@dataclass(slots=True)
class Cell:
    corners: Annotated[list[int], Field(alias="v", min_length=3)]
    neighbours: Annotated[list[int], Field(alias="c")]
    at: Annotated[Point, Field(alias="p")]
    height: Annotated[float, Field(alias="h")]
    biome: int = 0
    state: int = 0
    province: int = 0

    @property
    def is_land(self) -> bool:
        return self.height >= SEA_LEVEL


@dataclass(slots=True)
class Vertex:
    at: Annotated[Point, Field(alias="p")]


@dataclass
class Entry:
    i: int = 0
    name: str = ""
    removed: bool = False


@dataclass
class State(Entry):
    color: str | None = None


@dataclass
class Burg(Entry):
    cell: int = 0
    capital: int | None = 0
    port: int | None = 0
    population: float | None = 0


@dataclass
class Pack:
    cells: list[Cell]
    vertices: list[Vertex]
    states: SparseList[State] = field(default_factory=list)
    provinces: SparseList[Entry] = field(default_factory=list)
    burgs: SparseList[Burg] = field(default_factory=list)
    biomes: SparseList[Entry] = field(default_factory=list)


@dataclass
class _OlderBiomes:
    name: list[str] = field(default_factory=list)


@dataclass
class _Export:
    pack: Pack
    biomesData: _OlderBiomes = field(default_factory=_OlderBiomes)


E = TypeVar("E", bound=Entry)


def active_by_number(entries: list[E]) -> dict[int, E]:
    """The entries that are not deleted. Entry 0 is left out, as it stands for "none"."""
    return {entry.i: entry for entry in entries if entry.i and not entry.removed}


def read_pack(document: Json) -> Pack:
    if not isinstance(document.get("pack"), dict) or "cells" not in document["pack"]:
        raise unreadable(f"That is not {EXPECTED}. Export the map to JSON again, choosing Full.")
    export = validate(_Export, document, EXPECTED)
    pack = export.pack
    pack.biomes = pack.biomes or [Entry(*biome) for biome in enumerate(export.biomesData.name)]
    for n, cell in enumerate(pack.cells):
        if cell.is_land:
            _check_references(f"pack.cells.{n}.v", cell.corners, "vertex", len(pack.vertices))
            _check_references(f"pack.cells.{n}.c", cell.neighbours, "cell", len(pack.cells))
    return pack


def _check_references(where: str, numbers: list[int], thing: str, count: int) -> None:
    for number in numbers:
        if not 0 <= number < count:
            raise unreadable(f"{where}: there is no {thing} {number}.")
