"""Rosters from spreadsheets, and back."""

from app.imports.result import Imported, Known
from engine.scenario import Scenario


def read_roster(file: bytes, filename: str, known: Known) -> Imported:
    raise NotImplementedError


def write_roster(scenario: Scenario) -> bytes:
    raise NotImplementedError
