"""The bundled scenarios."""

from functools import cache
from pathlib import Path

from pydantic_core import from_json

from engine.record import load
from engine.refusal import Unknown
from engine.scenario import Scenario


@cache
def bundled() -> dict[str, Scenario]:
    """By name, the battles first, from the smallest."""
    files = Path(__file__).with_name("scenarios").glob("*.json")
    scenarios = {file.stem: load(Scenario, from_json(file.read_bytes())) for file in files}
    return dict(
        sorted(scenarios.items(), key=lambda named: (len(named[1].provinces), len(named[1].units)))
    )


def scenario_named(name: str) -> Scenario:
    if name not in bundled():
        detail = f"There is no scenario {name!r}. The bundled ones are {', '.join(bundled())}."
        raise Unknown("unknown_scenario", detail)
    return bundled()[name]
