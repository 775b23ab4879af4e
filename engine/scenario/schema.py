"""The document from which a game starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import field
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationInfo

from engine.battle.setup.opening import open_battle
from engine.campaign.gm.apply_edits import put, relate
from engine.campaign.map.fog import show
from engine.campaign.map.geography import MOST_PROVINCES, check_province, joined
from engine.campaign.map.layout import laid_out
from engine.campaign.phases.cycle import announce_phase
from engine.campaign.war import dice_scope, waging
from engine.core.dice import Dice
from engine.core.record import Record, dump, replace
from engine.core.refusal import Refusal
from engine.core.validation import Subject
from engine.core.values import Flag, Id, Name, OwnId, Text
from engine.house_rules.checks import check_kinds_exist
from engine.model.battle.plan import BattlePlan
from engine.model.campaign.edits import Note, Relation
from engine.model.campaign.province import Backdrop, Province
from engine.model.campaign.state import Campaign, DiceKey, Plans
from engine.model.enlistment import check_champion, check_unit, coloured, commission, enlist
from engine.model.game import Game
from engine.model.house_rules import HouseRules, with_defaults
from engine.model.play import Play, Told
from engine.model.units.roster import ChampionSheet, Faction, UnitSheet


class Pact(Record):
    factions: tuple[Id, Id]
    relation: Relation


def _whole_rules(written: object, info: ValidationInfo) -> object:
    return written if info.data.get("complete_rules") else with_defaults(written)


class Scenario(Record):
    format: Literal[1] = 1
    name: Name
    description: Text = ""
    complete_rules: Flag | None = None  # Before `rules`, whose validator reads it.
    """If true, no bundled row or figure is laid under the tables of `rules`."""
    rules: Annotated[HouseRules, BeforeValidator(_whole_rules)] = field(default_factory=HouseRules)
    factions: Annotated[dict[OwnId, Faction], Field(min_length=1, max_length=32)]
    champions: Annotated[dict[OwnId, ChampionSheet], Field(max_length=200)] = field(
        default_factory=dict
    )
    units: Annotated[dict[OwnId, UnitSheet], Field(max_length=5000)] = field(default_factory=dict)
    battles: Annotated[dict[OwnId, BattlePlan], Field(max_length=20)] = field(default_factory=dict)
    provinces: Annotated[dict[OwnId, Province], Field(max_length=MOST_PROVINCES)] = field(
        default_factory=dict
    )
    """With any, the game is a campaign."""
    relations: Annotated[tuple[Pact, ...], Field(max_length=1000)] = ()
    """A pair of factions that is not listed is hostile."""
    notes: Annotated[dict[OwnId, Note], Field(max_length=5000)] = field(default_factory=dict)
    backdrop: Backdrop | None = None
    pictures: Annotated[dict[OwnId, str], Field(max_length=21)] = field(default_factory=dict)
    """In base64. The server keeps them apart from the game's state."""

    def __post_init__(self) -> None:
        # Otherwise what was taken off would come back when this is written and read again.
        if with_defaults(written := dump(self.rules)) != written:
            object.__setattr__(self, "complete_rules", True)


def start(scenario: Scenario, dice: Dice) -> tuple[Game, list[Told]]:
    """The game at its beginning. Raises `Malformed` if the scenario contradicts itself."""
    with _blaming("rules"):
        check_kinds_exist(scenario.rules)
    play = Play(_assembled(charted(scenario)), dice)
    if scenario.provinces:  # First, so that its fog lies over the battles.
        _open_campaign(play, scenario)
    elif scenario.relations or scenario.notes:
        detail = "Relations and notes belong to a campaign, which needs provinces."
        raise Subject("provinces").fault("", detail)
    for id, plan in scenario.battles.items():
        with _blaming(f"battles.{id}", plan):
            open_battle(play, id, plan)
    return play.game, play.told


@contextmanager
def _blaming(path: str, record: object = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Subject(path, record).fault("", refusal.detail, refusal.rule) from refusal


def _blank(scenario: Scenario) -> Game:
    return Game(
        name=scenario.name,
        description=scenario.description,
        rules=scenario.rules,
        factions=scenario.factions,
        champions={},
        units={},
        battles={},
        provinces=scenario.provinces,
        backdrop=scenario.backdrop,
    )


def charted(scenario: Scenario) -> Scenario:
    """With its factions coloured, its borders running both ways and its provinces drawn."""
    factions = dict(scenario.factions)
    for id in factions:
        factions[id] = coloured(factions[id], factions)
    world = _blank(scenario)
    provinces = {id: check_province(world, scenario.provinces, id) for id in scenario.provinces}
    return replace(scenario, factions=factions, provinces=laid_out(joined(provinces)))


def _assembled(scenario: Scenario) -> Game:
    boards = ((f"battles.{id}", plan) for id, plan in scenario.battles.items())
    for path, shown in (*boards, ("backdrop", scenario.backdrop)):
        if shown and shown.picture and shown.picture not in scenario.pictures:
            raise Subject(path, shown).fault("picture", f"There is no picture {shown.picture!r}.")
    game = _blank(scenario)
    game = replace(
        game,
        champions={id: commission(game, sheet) for id, sheet in scenario.champions.items()},
        units={id: enlist(game, sheet) for id, sheet in scenario.units.items()},
    )
    for id, champion in game.champions.items():
        check_champion(game, id, champion)
    for id, unit in game.units.items():
        check_unit(game, id, unit)
    return game


def _open_campaign(play: Play, scenario: Scenario) -> None:
    campaign = Campaign(
        dice={"1": DiceKey(hash=play.dice.key_hash(dice_scope(1)))},
        plans={id: Plans() for id in scenario.factions},
    )
    play.game = replace(play.game, campaign=campaign)
    with waging(play) as war:
        for n, pact in enumerate(scenario.relations):
            with _blaming(f"relations.{n}"):
                relate(war, *pact.factions, pact.relation)
        for id, note in scenario.notes.items():
            with _blaming(f"notes.{id}", note):
                put(war, id, note)
        show(war)
        announce_phase(war, "planning")
