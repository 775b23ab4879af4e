"""Validation errors name records and fields in the user's words, and give programs the path."""

import json
import re
from random import Random

import pytest

from engine.core.record import load_or_refuse
from engine.core.refusal import Malformed
from engine.scenario.schema import Scenario
from tests.support.battle_api import patched, refused, send, skirmish, unit
from tests.support.campaign_api import change, command, regiment, small_campaign

GENERATED_ID = "3042945737-1-2-3"
JARGON = re.compile("should|valid|constrained|function-|literal|Tuple|Input|pattern|Value error")


@pytest.fixture(scope="module")
def war(server):
    return server.new_game(small_campaign())


def told(answer):
    problem = refused(answer, 422)
    return problem["detail"], [error["field"] for error in problem["errors"]]


def test_a_union_speaks_only_of_the_branch_that_was_meant(game):
    sheet = unit("Hover Tanks", "red", "ada", 10_000)
    answer = send(game.gm, {"type": "add_unit", "champion": "ada", "unit": sheet})
    assert told(answer) == ("Hover Tanks, HP: Give 9,999 or less.", ["unit.hp"])


def test_an_edit_is_known_by_its_place(war):
    edit = {"type": "change", "what": "note", "id": "purse", "add": {"value": 1.5}}
    assert told(command(war.gm, "decree", edits=[edit])) == (
        "Edit 1, add, value: Give a whole number.",
        ["edits.0.add.value"],
    )


def test_a_changed_record_is_known_by_its_name(war):
    answer = command(war.gm, "decree", edits=[change("unit", "guards", {"campaign.offense": "2d"})])
    detail, fields = told(answer)
    assert detail.startswith("Guards, offense: Write dice like")
    assert fields == ["units.guards.campaign.offense"]


def test_a_new_unit_that_does_not_fit_is_not_called_by_its_made_up_id(war):
    sheet = regiment("Levy", "red", "keep") | {"max_hp": 5}
    detail, _ = told(command(war.gm, "decree", edits=[{"type": "add_unit", "unit": sheet}]))
    assert detail == "Levy, HP: 12 is more than the maximum of 5."


@pytest.mark.parametrize(
    ("name", "detail"),
    [("Moat", "Moat, HP: Give 1 or more."), (" ", "name: Fill this in.")],
)
def test_a_custom_structure_is_never_shown_as_its_id(game, name, detail):
    design = {"name": name, "hp": 0 if name == "Moat" else 5}
    patch = {"battle": {"structures": {GENERATED_ID: design}}}
    shown, fields = told(game.gm.request("PATCH", "/rules", json=patch))
    assert shown.endswith(detail)
    assert GENERATED_ID not in shown
    assert fields[0].startswith(f"rules.battle.structures.{GENERATED_ID}.")


def test_a_list_whose_item_is_wrong_is_not_also_called_too_short(server):
    scenario = patched(skirmish(), {"battles": {"ford": {"initiator": {"factions": [7]}}}})
    answer = server.as_host("POST", "/api/scenarios/review", files={"file": json.dumps(scenario)})
    assert answer.json()["errors"] == [
        {"field": "battles.ford.initiator.factions.0", "message": "Give text."}
    ]


def test_a_parameter_is_named(game):
    answer = game.gm.request("GET", "/events", params={"after": "soon"})
    assert told(answer) == ("After: Give a whole number.", ["after"])


def leaves(value, path=()):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    yield path


def test_no_slip_in_a_scenario_gets_a_validators_words():
    random, refusals = Random(1), {}
    slips = ["", "\x00", "x" * 9000, -1000, 10**9, 1.5, True, [], [[]], {"what": 1}]
    for scenario in (small_campaign(), skirmish()):
        for path in filter(None, leaves(scenario)):
            slip = random.choice(slips)
            for key in reversed(path):
                slip = {key: slip}
            try:
                load_or_refuse(Scenario, patched(scenario, slip))
            except Malformed as refusal:
                refusals[".".join(path)] = refusal
    assert len(refusals) > 120
    for field, refusal in refusals.items():
        assert not JARGON.search(refusal.detail), refusal.detail
        assert refusal.errors[0].field.startswith(field)
