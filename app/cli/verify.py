"""`warcouncil verify`."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import TypeAdapter, ValidationError
from rich.console import Console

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
            f"Seq {it.seq}, {it.by}: {it.text}" for it in record.overrides
        ],
        "Not checked, as the key is not revealed:": [
            f"{scope}: {counted(count, 'roll')}" for scope, count in verdict.unchecked.items()
        ],
        "Faults:": verdict.faults,
    }
    for heading, items in sections.items():
        lines += ["", heading, *(f"  {it}" for it in items)] if items else []
    lines += [
        "",
        f"Events borne out by proved rolls: {verdict.results} of {len(record.events)}.",
        "Not proved: the other events' figures, any modifier, Defense, Armor or DC, the overrides,",
        "and all text but the result of an attack on a unit, a trap, initiative or a skill check.",
    ]
    tally = f"{counted(verdict.proved, 'roll')} proved, {verdict.unchecked.total()} not checked"
    failed = f"FAILED: {counted(len(verdict.faults), 'fault')}. " if verdict.faults else ""
    for line in (*lines, "", f"{failed}{tally}."):
        # The file is someone else's, and its words must not steer the terminal.
        print("".join(it if it.isprintable() else " " for it in line))
    if verdict.faults:
        raise typer.Exit(1)


def _read(file: Path) -> DiceRecord:
    try:
        return TypeAdapter(DiceRecord).validate_json(file.read_bytes())
    except OSError as error:
        cause = f"{error.strerror}."
    except ValidationError as invalid:
        newer = any(it["loc"] == ("format",) for it in invalid.errors() if it["type"] != "missing")
        cause = "Its format needs a newer War Council." if newer else "It is not a dice record."
    Console(stderr=True, soft_wrap=True, highlight=False, markup=False).print(
        f"Cannot verify {file}. {cause}"
    )
    raise typer.Exit(2)
