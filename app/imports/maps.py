"""Campaign maps from other tools."""

from app.imports.result import Imported


def read_map(file: bytes, name_property: str | None = None) -> Imported:
    raise NotImplementedError
