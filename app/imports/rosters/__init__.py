"""Rosters from spreadsheets, and back."""

from app.imports.rosters.reading import read_roster
from app.imports.rosters.writing import write_roster

__all__ = ["read_roster", "write_roster"]
