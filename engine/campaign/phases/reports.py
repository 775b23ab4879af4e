"""Entering Narration: what was held back goes out, with a report for each audience (C1)."""

import hashlib
import re
from collections import defaultdict
from typing import Literal

from engine.campaign.base import CycleCommand, must_know_faction
from engine.campaign.context import Theatre, War, campaign_of
from engine.campaign.map.fog import show
from engine.campaign.news import take_unreported_news
from engine.campaign.phases.resolution import settle
from engine.core.actor import PUBLIC, Audience, audience_of, faction_of
from engine.core.dice import Dice
from engine.core.record import Json, Record, replace, without
from engine.core.refusal import Illegal
from engine.core.values import Id
from engine.core.wording import listed
from engine.model.campaign.state import EditedReport, Picture
from engine.model.game import Game
from engine.model.play import Event, Play, event_from

HEADING = "## "
_SECTIONS = {
    "Movement": ("marched", "halted", "head_on"),
    "Fighting": ("fought", "left_map", "withdrew", "shaken"),
    "In the field": ("action", "action_failed", "ruling", "check"),
    "Supply": ("supply",),
    "The war": ("clash", "conquered", "completed"),
    "Tidings": ("news",),
}
_SECTION_OF = {kind: section for section, kinds in _SECTIONS.items() for kind in kinds}


class Reported(Event):
    """`text` is plain, but for headings: lines that start with `## `."""

    type: Literal["report"] = "report"
    rule: str = "C1"
    faction: Id | None = None
    """Absent on the public summary."""
    last: bool | None = None
    """The campaign ended with it. After Narration, that makes it its cycle's second."""
    markdown: str
    """The same for a chat server, with nothing in it that formats or mentions by accident."""


class Draft(Record):
    draft: str
    """As the server would write it, if the open requests got their suggestions."""
    text: str
    """As it will go out."""
    outdated: bool
    """The draft has changed since the GM edited it."""
    draft_hash: str
    """Send it with an edit, so that a change to the draft in between is noticed."""


def release(war: War) -> dict[Audience, str]:
    """Show everyone the map as it is, and tell what was held. Gives the reports as drafted."""
    heard = defaultdict[Audience, list[Json]](list)
    for news in take_unreported_news(war.play):
        for audience in news.to:
            heard[audience].append({"type": "news", "text": news.text})
    for _, held in sorted(war.held.items(), key=lambda item: int(item[0])):
        war.play.tell(event_from(held.event), held.to)
        for audience in held.to:
            heard[audience].append(held.event)
    for faction, plans in war.campaign.plans.items():
        if answered := plans.narrative.keys() & set(war.campaign.answered):
            war.put_plans(faction, replace(plans, narrative=without(plans.narrative, *answered)))
    war.held, war.campaign = {}, replace(war.campaign, answered=())
    show(war)
    return {audience: _compose(war, audience, heard[audience]) for audience in war.everyone}


def _narrated(war: War) -> dict[Audience, str]:
    settle(war)
    war.campaign = replace(war.campaign, phase="narration")
    return release(war)


def narrate(war: War) -> None:
    publish(war, _narrated(war))


def publish(war: War, drafted: dict[Audience, str], postscript: str = "") -> None:
    """Send each report, in the GM's words if there are any. The postscript follows those."""
    for audience, draft in drafted.items():
        edited, faction = war.campaign.reports.get(audience), faction_of(audience)
        text = "\n\n".join(filter(None, (edited.text, postscript))) if edited else draft
        title = (
            f"Cycle {war.campaign.cycle}: {war.factions[faction].name if faction else 'the war'}"
        )
        report = Reported(
            text=text,
            faction=faction,
            last=war.campaign.ended or None,
            markdown=_markdown(title, text),
        )
        war.announce(report, [audience] if faction else war.everyone)
    war.campaign = replace(war.campaign, reports={})


def drafts(game: Game, dice: Dice) -> dict[Audience, Draft]:
    """The reports that leaving Resolution would send. The game itself is left as it is."""
    found = {}
    for audience, draft in _narrated(War(Play(game, dice))).items():
        edited = campaign_of(game).reports.get(audience)
        outdated = bool(edited and edited.draft_hash != _hash(draft))
        found[audience] = Draft(
            draft=draft,
            text=edited.text if edited else draft,
            outdated=outdated,
            draft_hash=_hash(draft),
        )
    return found


def check_edits_are_current(play: Play) -> None:
    """Refuse to publish words that a later ruling or edit may have made false."""
    if not campaign_of(play.game).reports:
        return
    outdated = (reader for reader, draft in drafts(play.game, play.dice).items() if draft.outdated)
    if names := [
        play.game.factions[id].name if id else "everyone" for id in map(faction_of, outdated)
    ]:
        detail = (
            f"The cycle has turned out otherwise since you edited the report for {listed(names)}."
        )
        raise Illegal("reports_outdated", detail, "C1")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _compose(war: War, audience: Audience, events: list[Json]) -> str:
    sections = {name: defaultdict[str, list[str]](list) for name in _SECTIONS}
    for n, event in enumerate(events):
        if section := _section(event):
            # Each fight is a paragraph, and so is each piece of news.
            paragraph = {"Fighting": event.get("province", ""), "Tidings": str(n)}.get(section, "")
            sections[section][paragraph].append(_no_headings(event["text"]))
    parts = [
        f"{HEADING}{name}\n" + "\n\n".join(" ".join(it) for it in paragraphs.values())
        for name, paragraphs in sections.items()
        if paragraphs
    ] or ["Nothing was heard of the war." if audience == PUBLIC else "It was a quiet cycle."]
    if seen := _intelligence(war, audience, war.backstage.pictures[audience]):
        parts.append(f"{HEADING}Intelligence\n{seen}")
    return "\n\n".join(parts)


def _section(event: Json) -> str | None:
    if event.get("news"):
        return "Tidings"
    fights = event["type"] == "check" and event["rule"] == "C10"
    return "Fighting" if fights else _SECTION_OF.get(event["type"])


def _no_headings(text: str) -> str:
    """What a player wrote must not pass for a part of the report."""
    return "\n".join(f" {it}" if it.startswith(HEADING) else it for it in text.splitlines())


def _intelligence(war: War, audience: Audience, picture: Picture) -> str:
    faction = faction_of(audience)
    lately = {id: it for id, it in picture.sightings.items() if it.cycle == war.campaign.cycle}
    paragraphs = []
    for opening, units in (("In sight", picture.units), ("Seen, and then lost from sight", lately)):
        places = defaultdict[str, list[str]](list)
        for _, unit in sorted(units.items()):
            if unit.campaign and unit.campaign.province and not war.friendly(unit.faction, faction):
                billed = f"{unit.name} ({war.factions[unit.faction].name}, {unit.hp} HP)"
                places[war.place(unit.campaign.province)].append(billed)
        if places:
            seen = (f"{listed(names)} in {place}" for place, names in sorted(places.items()))
            paragraphs.append(f"{opening}: {'; '.join(seen)}.")
    return "\n\n".join(paragraphs)


def _markdown(title: str, text: str) -> str:
    def escaped(words: str) -> str:
        inert = re.sub(r"([\\`*_~|\[\]<>#])", r"\\\1", words.lstrip())
        inert = re.sub(r"^(?=[-+=])|^(\d+)(?=[.)](\s|$))", r"\1\\", inert)
        return inert.replace("@", "@\N{ZERO WIDTH SPACE}")

    lines = (
        HEADING + escaped(line.removeprefix(HEADING)) if line.startswith(HEADING) else escaped(line)
        for line in text.splitlines()
    )
    return f"# {escaped(title)}\n\n" + "\n".join(lines)


class WriteReport(CycleCommand):
    tag = "WriteReport"
    rule = "C1"
    phases = ("resolution",)
    heavy = True
    faction: Id | None
    """None is the public summary."""
    text: str | None
    """None goes back to the draft."""
    draft_hash: str | None = None
    """Of the draft that the text was written from. None is the present one."""

    @property
    def subject(self) -> str:
        return f"cycles/{self.cycle}/reports/{self.faction}"

    def check_known(self, theatre: Theatre) -> None:
        must_know_faction(theatre, self.faction)

    def apply(self, play: Play) -> None:
        campaign = campaign_of(play.game)
        audience = audience_of(self.faction) if self.faction else PUBLIC
        reports = without(campaign.reports, audience)
        if self.text is not None:
            draft_hash = self.draft_hash or drafts(play.game, play.dice)[audience].draft_hash
            reports = reports | {audience: EditedReport(text=self.text, draft_hash=draft_hash)}
        play.game = replace(play.game, campaign=replace(campaign, reports=reports))
