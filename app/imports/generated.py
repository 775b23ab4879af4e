"""Generated campaign maps."""

from typing import Literal

from app.imports.result import Imported


def generate_map(kind: Literal["provinces", "hexes"], size: int, seed: int) -> Imported:
    raise NotImplementedError
