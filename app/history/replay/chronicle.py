"""A campaign's reports as one Markdown document."""

from app.core.markdown import escape_paragraph
from app.history.replay.queries import Tape
from engine.campaign.phases.reports import HEADING
from engine.core.record import Json
from engine.model.game import World


def chronicle(tape: Tape, last: int, world: World) -> str:
    parts, cycle = [f"# {escape_paragraph(world.name)}"], None
    for report in sorted(_standing(tape, last), key=lambda it: (it["cycle"], "faction" in it)):
        if report["cycle"] != cycle:
            cycle = report["cycle"]
            parts.append(f"## Cycle {cycle}")
        parts.append(f"### {escape_paragraph(_reader(report, world))}")
        parts += (_paragraph(line) for line in report["text"].splitlines() if line.strip())
    return "\n\n".join(parts if cycle else [*parts, "No report has been made yet."]) + "\n"


def _standing(tape: Tape, last: int) -> list[Json]:
    """Read backwards, a rewind hides all since the seq that it went back to, rewinds included."""
    kinds = ("report", "rewound")
    told = [
        it for update in tape.read(0, last, kinds) for it in update.events if it["type"] in kinds
    ]
    reports = []
    for event in reversed(told):
        if event["seq"] > last:
            continue
        if event["type"] == "report":
            reports.append(event)
        elif "battle" not in event:
            last = event["back_to"]
    return reports[::-1]


def _reader(report: Json, world: World) -> str:
    if "faction" not in report:
        return "What everyone knows"
    faction = world.factions.get(report["faction"])
    return faction.name if faction else "A faction that is gone"


def _paragraph(line: str) -> str:
    return (
        f"#### {escape_paragraph(line.removeprefix(HEADING))}"
        if line.startswith(HEADING)
        else escape_paragraph(line)
    )
