"""The field as one unit finds it: where it would like to stand, and what it has to fear."""

from functools import cached_property

from engine.battle.combatant import Combatant
from engine.battle.context import Field
from engine.computer.battle.appraisal import punch, worth_of_hp
from engine.computer.battle.chart import Chart, striking_range
from engine.computer.battle.walk_graph import footing
from engine.core.values import Id
from engine.model.battle.board import Square, distance
from engine.model.battle.state import OPPONENT

PER_STEP = 0.25
"""What it is worth to be one step nearer to the enemy."""
MELEE_CAUTION = 0.35
SHOOTER_CAUTION = 1.2
PINNED = 0.2
"""An engaged enemy seldom leaves its fight to come for another unit."""
PATIENCE = 3
"""After so many quiet rounds, a unit stops waiting for the enemy to come to it."""
LONG = 20
"""After so many rounds in all it stops too, as stray shots keep a siege from being quiet."""
STAND_OFF = 3
"""A shooter gains nothing by coming nearer than this."""
SHELTER = 3.0
"""For a shooter, in a protective structure."""
PER_DEFENSE = 0.15
IN_THE_WAY = 1.0
"""For idling at the foot of a wall, where a ram or a siege unit needs to stand."""


class Outlook:
    def __init__(self, field: Field, unit: Combatant) -> None:
        self.field, self.unit = field, unit
        battle, side = field.battle, unit.side
        self.enemies: dict[Id, Square] = {
            id: it.at for id, it in sorted(battle.units.items()) if battle.roster[id].side != side
        }
        self.restless = battle.round - battle.last_damage_in > PATIENCE or battle.round > LONG

    @cached_property
    def chart(self) -> Chart:
        field, side = self.field, self.unit.side
        units = field.battle.units
        staying = {at for id, at in self.enemies.items() if "broken" not in units[id].conditions}
        exposed = {at for at in staying if not ((it := field.structure_on(at)) and it.protective)}
        # With no enemy in sight, their reserves will come on in their zones.
        goals = exposed or staying or field.battle.sides[OPPONENT[side]].zones
        return Chart(field, side, goals)

    @cached_property
    def obstacle(self) -> Square | None:
        """The wall between the unit and the enemy. Its own is spared while the enemy may come."""
        at = self.chart.obstacle_from(self.unit.at)
        wall = at and self.field.structure_on(at)
        return at if wall and (wall.side != self.unit.side or self.restless) else None

    @cached_property
    def threats(self) -> list[tuple[frozenset[Square], float]]:
        """For each enemy that could come to blows with it: where, and for how much damage."""
        field, unit, found = self.field, self.unit, []
        ground, here, speed = footing(field), unit.at, unit.stats.speed
        walls = frozenset(it.at for it in field.battle.structures.values() if it.is_wall)
        for id, at in self.enemies.items():
            stats = field.stats(id)
            if distance(here, at) > speed + stats.speed + 1:
                continue
            enemy = field[id]
            if enemy.melees and not enemy.has("broken"):
                pinned = any(it != unit.id for it in enemy.fighter.engaged)
                squares = striking_range(ground, at, stats.speed, walls)
                found.append((squares, punch(stats) * (PINNED if pinned else 1)))
        return found

    def is_threatened(self, square: Square) -> bool:
        return any(square in squares for squares, _ in self.threats)

    def _has_breachers(self) -> bool:
        friends = map(self.field.__getitem__, self.field.fielded(self.unit.side))
        return any(it.equipment or (it.melees and it.can("siege")) for it in friends)

    def _is_outshot(self) -> bool:
        """Once blood is drawn, waiting only suits the side that shoots the harder."""
        field = self.field
        if not self.unit.melees or not field.battle.last_damage_in:
            return False
        edge = 0.0
        for id in sorted(field.battle.units):
            if (stats := field.stats(id)).range_increment is not None:
                edge += -punch(stats) if id in self.enemies else punch(stats)
        return edge < 0

    def standings(self, squares: list[Square]) -> dict[Square, float]:
        """What it is worth to end the turn on each square, apart from any attack made there."""
        unit, steps = self.unit, self.chart.steps
        near = 0 if unit.melees or self.restless else STAND_OFF
        scores = {it: -PER_STEP * max(near, steps(it)) for it in squares}
        if self.obstacle and not unit.can("siege") and not unit.equipment and self._has_breachers():
            beside = self.chart.footing.beside
            for square in scores.keys() & {it for wall in self.chart.walls for it in beside[wall]}:
                scores[square] -= IN_THE_WAY
        shelters = set()
        for square in scores.keys() & self.field.structure_at.keys():
            structure = self.field.battle.structures[self.field.structure_at[square]]
            if structure.speed:
                scores[square] -= SHELTER  # A crew fights badly.
            elif not self.restless:
                scores[square] += PER_DEFENSE * structure.modifiers.defense
                if structure.shields and unit.stats.range_increment:
                    scores[square] += SHELTER
                    shelters.add(square)
        if not self.restless and not self._is_outshot():
            dread = worth_of_hp(unit) * (MELEE_CAUTION if unit.melees else SHOOTER_CAUTION)
            # Enemies share their attacks out, so each further one counts for less.
            damages: dict[Square, float] = {}
            for reached, damage in self.threats:
                for square in reached.intersection(scores):
                    other = damages.get(square, 0)
                    damages[square] = max(other, damage) + min(other, damage) / 3
            for square in damages.keys() - shelters:
                scores[square] -= dread * damages[square]
        return scores
