"""`warcouncil verify`."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import TypeAdapter, ValidationError

from app.cli.output import fail
from app.history.dice_audit.proof import check
from app.history.dice_audit.record import DiceRecord
from engine.core.wording import counted


def verify(
    file: Annotated[Path, typer.Argument(help="A seat's dice record, from the History page.")],
) -> None:
    """Check each roll whose key is revealed, and the totals and results that follow from it."""
    record = _read(file)
    verdict = check(record)
    lines = [f"{record.game}, as told to {record.audience}"]
    if record.seeded:
        lines.append("The host chose the seed of these dice, and could foresee them.")
    sections = {
        "GM overrides, which no dice decided:": [
            f"Seq {override.seq}, {override.by}: {override.text}" for override in record.overrides
        ],
        "Not checked, as the key is not revealed:": [
            f"{scope}: {counted(count, 'roll')}" for scope, count in verdict.unchecked.items()
        ],
        "Faults:": verdict.faults,
    }
    for heading, items in sections.items():
        lines += ["", heading, *(f"  {item}" for item in items)] if items else []
    lines += [
        "",
        f"Events borne out by proved rolls: {verdict.results} of {len(record.events)}.",
        "Not proved: the other events' figures, any modifier, Defense, Armor or DC, the overrides,",
        "and all text but the result of an attack on a unit, a trap, initiative or a skill check.",
    ]
    tally = f"{counted(verdict.proved, 'roll')} proved, {verdict.unchecked.total()} not checked"
    failed = f"FAILED: {counted(len(verdict.faults), 'fault')}. " if verdict.faults else ""
    for line in (*lines, "", f"{failed}{tally}."):
        # The file may come from anyone, so its control characters must not reach the terminal.
        print("".join(char if char.isprintable() else " " for char in line))
    if verdict.faults:
        raise typer.Exit(1)


def _read(file: Path) -> DiceRecord:
    try:
        return TypeAdapter(DiceRecord).validate_json(file.read_bytes())
    except OSError as error:
        fail(f"Cannot verify {file}. {error.strerror}.", exit_code=2)
    except ValidationError as invalid:
        newer = any(
            fault["loc"] == ("format",) and fault["type"] != "missing" for fault in invalid.errors()
        )
        cause = "Its format needs a newer War Council." if newer else "It is not a dice record."
        fail(f"Cannot verify {file}. {cause}", exit_code=2)
