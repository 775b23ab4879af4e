"""The campaign map as a PNG, for chat servers and phones."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from itertools import pairwise
from math import ceil
from statistics import median

from PIL import Image, ImageColor, ImageDraw, ImageFont

from app.campaigns.map_labels import Clearings
from app.core.paths import STATIC
from engine.campaign.context import campaign_of
from engine.core.actor import GM, Audience, faction_of
from engine.core.values import Id
from engine.core.wording import titled
from engine.model.campaign.province import Outline, Point, Province
from engine.model.campaign.state import Sighting
from engine.model.game import World
from engine.model.units.roster import Unit

NARROWEST, WIDEST = 1200, 4000
PROVINCE_PX = 190
NAME_PX, SMALLEST_NAME_PX = 34, 20
MARGIN, HEADER, ROW = 30, 120, 48
MOST_LISTED = 400
MOST_STACKED = 8
SMALLEST_SPAN = 1e-9

INK, PAPER, SEA, RIVER = "#2a2118", "#f8f1e1", "#a9c7d1", "#3b7fb0"
LAND, PEAKS = "#f1ebd8", "#b3ab9c"
WILD = {"forest": "#e1e6c9", "hills": "#ebe0c4", "marsh": "#e1e7db", "urban": "#e9e1d8"}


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
    sheet.draw_names(occupied={province for _, province in forces})
    sheet.draw_forces(forces)
    png = BytesIO()
    sheet.image.save(png, "PNG")
    return png.getvalue()


def _mixed(ground: str, tint: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(ground), ImageColor.getrgb(tint), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)


def _span(values: Sequence[float]) -> float:
    return max(max(values) - min(values), SMALLEST_SPAN)


def _area(outline: Outline) -> float:
    return abs(sum(a * d - b * c for (a, b), (c, d) in pairwise((*outline, *outline[:1])))) / 2


def _ground(province: Province) -> str:
    """Owned land is left plain, so that a faction has one colour."""
    if province.terrain == "water":
        return SEA
    if province.impassable:
        return PEAKS
    return LAND if province.owner else WILD.get(province.terrain, LAND)


def _marks(province: Province) -> str:
    if province.impassable:
        return "impassable"
    terrain = None if province.terrain == "open" else province.terrain
    return ", ".join(filter(None, (province.hub, province.works or terrain)))


def _shared_edges(one: Province, other: Province) -> list[tuple[Point, Point]]:
    corners = set(other.shape)
    return [edge for edge in pairwise((*one.shape, one.shape[0])) if corners.issuperset(edge)]


class _Sheet:
    def __init__(self, world: World, listed: int) -> None:
        self.world = world
        shapes = [province.shape for province in world.provinces.values()]
        islands = [island for province in world.provinces.values() for island in province.islands]
        xs, ys = zip(*(point for shape in (*shapes, *islands) for point in shape), strict=True)
        self.west, self.north = min(xs), min(ys)
        across, down = _span(xs), _span(ys)
        widths = sorted(_span([x for x, _ in it]) for it in shapes)
        typical, small = median(widths), widths[len(widths) // 4]
        wanted = max(PROVINCE_PX / small, min((NARROWEST - 2 * MARGIN) / across, 400 / typical))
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
        parts = [(part, it) for it in provinces.values() for part in (it.shape, *it.islands)]
        for part, province in sorted(parts, key=lambda it: -_area(it[0])):  # Enclaves come last.
            if len(part) < 3:
                continue
            ground = _ground(province)
            fill = _mixed(ground, self.colour(province.owner), 0.42) if province.owner else ground
            outline = [self.at(point) for point in part]
            pen.polygon(outline, fill)
            pen.line([*outline, outline[0]], "#6b5d48", 2)
        for (one, _, id), shared in zip(borders, edges, strict=True):
            for start, end in shared if id in one.closed or id in one.bridged else ():
                pen.line([self.at(start), self.at(end)], RIVER, 9)
            if shared and id in one.bridged:
                x, y = self.at(shared[len(shared) // 2][0])
                pen.rectangle((x - 11, y - 11, x + 11, y + 11), "#c39e68", INK, 3)

    def draw_names(self, occupied: set[Id]) -> None:
        """The smallest provinces choose first, as the others have room to give way."""
        clearings = Clearings((0, HEADER, self.width, self.foot))
        for id, province in sorted(self.world.provinces.items(), key=lambda it: _area(it[1].shape)):
            room = 0.8 * self.scale * _span([x for x, _ in province.shape])
            length = self.pen.textlength(province.name, _font(NAME_PX))
            smallest = SMALLEST_NAME_PX if self.province_px > PROVINCE_PX / 2 else 12
            size = max(smallest, min(NAME_PX, int(NAME_PX * room / (length or 1))))
            marks, marks_size = _marks(province), max(12, min(22, size - 3))
            width = max(length * size / NAME_PX, self.pen.textlength(marks, _font(marks_size))) + 8
            height = size + (marks_size if marks else 0)
            x, y = self.at(province.at)
            above_counters = y + 8 - height / 2 if id in occupied else y
            if place := clearings.claim((x, above_counters), width, height):
                x, top = place[0], place[1] - height / 2
                self.write((x, top + size / 2), province.name, size, "mm", room=width)
                self.write((x, top + size + marks_size / 2), marks, marks_size, "mm", room=width)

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
