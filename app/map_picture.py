"""The campaign map as a PNG, for chat servers and phones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import ceil
from statistics import median

from PIL import Image, ImageColor, ImageDraw, ImageFont

from app.routes.pages import STATIC
from engine.actor import GM, Audience, faction_of
from engine.campaign.province import Point, Province
from engine.campaign.state import Sighting
from engine.campaign.theatre import campaign_of
from engine.game import World
from engine.roster import Unit
from engine.values import Id
from engine.wording import titled

NARROWEST, WIDEST = 1200, 4000
PROVINCE_PX = 190
MARGIN, HEADER, ROW = 30, 120, 48
MOST_LISTED = 400
MOST_STACKED = 8
SMALLEST_SPAN = 1e-9

INK, PAPER, SEA, RIVER = "#2a2118", "#f8f1e1", "#a9c7d1", "#3b7fb0"
LAND, PEAKS = "#f1ebd8", "#b3ab9c"


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(STATIC / "alegreya.ttf", size)


def draw_map(world: World, audience: Audience) -> bytes:
    """`world` is the one that the audience knows."""
    campaign = campaign_of(world)
    forces = [
        (unit, unit.campaign.province)
        for unit in (*world.units.values(), *campaign.sightings.values())
        if unit.campaign and unit.campaign.province
    ]
    forces.sort(key=lambda it: (it[0].faction != faction_of(audience), it[0].faction, it[0].name))
    sheet = _Sheet(world, listed=min(len(forces), MOST_LISTED))
    faction = faction_of(audience)
    reader = world.factions[faction].name if faction else "the GM" if audience == GM else "everyone"
    sheet.write((MARGIN, 44), world.name, 50, "lm", room=sheet.width - 2 * MARGIN)
    subtitle = f"Cycle {campaign.cycle}, {titled(campaign.phase)}, as known to {reader}"
    sheet.write((MARGIN, 92), subtitle, 32, "lm", room=sheet.width - 2 * MARGIN)
    sheet.draw_land()
    sheet.draw_forces(forces)
    png = BytesIO()
    sheet.image.save(png, "PNG")
    return png.getvalue()


def _mixed(ground: str, tint: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(ground), ImageColor.getrgb(tint), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)


def _span(values: Sequence[float]) -> float:
    return max(max(values) - min(values), SMALLEST_SPAN)


def _shared_edges(one: Province, other: Province) -> list[tuple[Point, Point]]:
    corners = set(other.shape)
    return [edge for edge in pairwise((*one.shape, one.shape[0])) if corners.issuperset(edge)]


class _Sheet:
    def __init__(self, world: World, listed: int) -> None:
        self.world = world
        shapes = [province.shape for province in world.provinces.values()]
        xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
        self.west, self.north = min(xs), min(ys)
        across, down = _span(xs), _span(ys)
        typical = median(_span([x for x, _ in it]) for it in shapes)
        wanted = max(PROVINCE_PX / typical, min((NARROWEST - 2 * MARGIN) / across, 400 / typical))
        self.scale = min(wanted, WIDEST / max(across, down))
        self.province_px = typical * self.scale
        self.width = max(NARROWEST, round(across * self.scale) + 2 * MARGIN)
        self.left = (self.width - across * self.scale) / 2
        self.foot = HEADER + round(down * self.scale) + 2 * MARGIN
        self.columns = self.width // 580
        rows = ceil(len(world.factions) / self.columns) + ceil(listed / self.columns)
        self.image = Image.new("RGB", (self.width, self.foot + rows * ROW + 3 * MARGIN), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def at(self, point: Point | None) -> Point:
        """In pixels, and on the map: a label may have been put anywhere."""
        x, y = point or (0, 0)
        across = self.left + (x - self.west) * self.scale
        down = HEADER + MARGIN + (y - self.north) * self.scale
        return min(max(across, 0), self.width), min(max(down, HEADER), self.foot)

    def colour(self, faction: Id) -> str:
        return self.world.factions[faction].color or INK

    def write(
        self, at: Point, text: str, size: int, anchor: str, room: float, ink: str = INK
    ) -> None:
        """Smaller if it must be, to fit the room."""
        length = self.pen.textlength(text, _font(size))
        font = _font(max(12, min(size, int(size * room / (length or 1)))))
        halo = 3 if ink == INK else 0
        self.pen.text(at, text, ink, font, anchor, stroke_width=halo, stroke_fill=PAPER)

    def draw_land(self) -> None:
        provinces, pen = self.world.provinces, self.pen
        pen.rectangle((0, HEADER, self.width, self.foot), SEA)
        borders = [
            (it, provinces[other], other)
            for id, it in provinces.items()
            for other in it.neighbors
            if id < other
        ]
        edges = [_shared_edges(one, other) for one, other, _ in borders]
        for (one, other, id), shared in zip(borders, edges, strict=True):
            if not shared:
                pen.line(
                    [self.at(one.at), self.at(other.at)], RIVER if id in one.closed else INK, 5
                )
        for province in provinces.values():
            ground = SEA if province.terrain == "water" else PEAKS if province.impassable else LAND
            fill = _mixed(ground, self.colour(province.owner), 0.42) if province.owner else ground
            outline = [self.at(point) for point in province.shape]
            pen.polygon(outline, fill)
            pen.line([*outline, outline[0]], "#6b5d48", 2)
        for (one, _, id), shared in zip(borders, edges, strict=True):
            for start, end in shared if id in one.closed or id in one.bridged else ():
                pen.line([self.at(start), self.at(end)], RIVER, 9)
            if shared and id in one.bridged:
                x, y = self.at(shared[len(shared) // 2][0])
                pen.rectangle((x - 11, y - 11, x + 11, y + 11), "#c39e68", INK, 3)
        for province in provinces.values():
            x, y = self.at(province.at)
            terrain = None if province.terrain == "open" else province.terrain
            marks = ", ".join(filter(None, (province.hub, province.works or terrain)))
            marks = "impassable" if province.impassable else marks
            self.write((x, y - 34), province.name, 34, "mm", room=self.province_px * 0.85)
            self.write((x, y - 6), marks, 22, "mm", room=self.province_px * 0.9)

    def draw_forces(self, forces: list[tuple[Unit, Id]]) -> None:
        """Numbered counters on the map, and their key under it."""
        stacks = defaultdict[Id, list[tuple[int, Unit]]](list)
        for number, (unit, province) in enumerate(forces, 1):
            stacks[province].append((number, unit))
        for province, stack in stacks.items():
            x, y = self.at(self.world.provinces[province].at)
            shown = stack[:MOST_STACKED]
            if rest := len(stack) - len(shown):
                self.write((x, y + 112), f"and {rest} more", 22, "mm", room=176)
            for n, (number, unit) in enumerate(shown):
                in_row = min(4, len(shown) - n // 4 * 4)
                self._counter(
                    (x + (n % 4 - (in_row - 1) / 2) * 44, y + 30 + n // 4 * 44), number, unit
                )
        for n, (id, faction) in enumerate(self.world.factions.items()):
            x, y = self._slot(n)
            self.pen.rectangle((x - 20, y - 12, x + 20, y + 12), self.colour(id))
            self.write((x + 32, y), faction.name, 34, "lm", room=500)
        first = ceil(len(self.world.factions) / self.columns) * self.columns
        for n, (unit, province) in enumerate(forces[:MOST_LISTED]):
            x, y = self._slot(first + n)
            state = f"seen in cycle {unit.cycle}" if isinstance(unit, Sighting) else f"{unit.hp} HP"
            self._counter((x, y + MARGIN), n + 1, unit)
            text = f"{unit.name}, {self.world.provinces[province].name}, {state}"
            self.write((x + 32, y + MARGIN), text, 30, "lm", room=510)

    def _slot(self, n: int) -> Point:
        row, column = divmod(n, self.columns)
        return MARGIN + 20 + column * self.width / self.columns, self.foot + MARGIN + 14 + row * ROW

    def _counter(self, at: Point, number: int, unit: Unit) -> None:
        """An old sighting is hollow."""
        (x, y), colour = at, self.colour(unit.faction)
        fill, line = (PAPER, colour) if isinstance(unit, Sighting) else (colour, PAPER)
        self.pen.rounded_rectangle((x - 20, y - 20, x + 20, y + 20), 8, fill, line, 3)
        self.write((x, y - 1), str(number), 30, "mm", room=34, ink=line)
