"""Universal VTT files."""

from app.imports.result import Imported


def read_battlemap(file: bytes, filename: str) -> Imported:
    raise NotImplementedError
