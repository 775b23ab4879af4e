"""Reads a scenario's file for the editor, and reviews it before play."""

from dataclasses import replace

from app.core.pictures import from_base64
from app.imports.core.json_files import parse_json
from app.imports.core.schemas import unreadable
from engine.core.dice import Dice
from engine.core.record import Record, load_or_refuse
from engine.core.refusal import FieldError, Refusal
from engine.scenario.schema import Scenario
from engine.scenario.start import charted, start
from engine.scenario.warnings import Advice, advise


class Review(Record):
    error: str | None = None
    """Why the scenario cannot be played."""
    errors: tuple[FieldError, ...] | None = None
    """The fields that caused `error`."""
    advice: tuple[Advice, ...] = ()


def _refuse_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise unreadable(f"{key!r} stands twice in one place, so one of the two would be lost.")
        found[key] = value
    return found


def scenario_document(file: bytes) -> object:
    """The file's JSON, not yet checked against the format."""
    return parse_json(file, "a scenario", object_pairs_hook=_refuse_duplicate_keys)


def _parse(file: bytes) -> Scenario:
    return load_or_refuse(Scenario, scenario_document(file))


def _redrawn_pictures(scenario: Scenario) -> dict[str, str]:
    return {id: from_base64(data, f"pictures.{id}").data for id, data in scenario.pictures.items()}


def read_scenario(file: bytes) -> Scenario:
    """The scenario with its defaults filled in, borders made two-way and provinces drawn."""
    scenario = _parse(file)
    return replace(charted(scenario), pictures=_redrawn_pictures(scenario))


def review(file: bytes) -> Review:
    try:
        scenario = _parse(file)
        game, _ = start(scenario, Dice(b""))
        _redrawn_pictures(scenario)  # Starting a game refuses a bad picture, so the review must.
    except Refusal as refusal:
        return Review(error=refusal.detail, errors=refusal.errors or None)
    return Review(advice=tuple(advise(game)))
