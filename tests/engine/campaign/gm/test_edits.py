"""The GM adds, changes and removes, and amends the house rules."""

import pytest

from engine.core.refusal import NotYours, Refusal, Unknown
from tests.support.text_campaign import (
    BLUE,
    RED,
    SPECTATOR,
    act,
    amend,
    at,
    change,
    go,
    hold,
    refused,
    remove,
    unit_sheet,
    war,
)

PHASES = ["planning", "execution", "resolution", "narration"]
GOLD = {"about": "faction", "subject": "red", "title": "Gold", "value": 5, "seen_by": "faction"}
RECORDS = {
    "faction": {"name": "New"},
    "unit": unit_sheet("N", "p") | {"name": "New"},
    "province": {"name": "New", "neighbors": ["p"]},
    "champion": {"name": "New", "faction": "red"},
    "note": GOLD | {"title": "New"},
}


def shown(game, kind):
    world = game.seen(RED)
    return getattr(world.campaign if kind == "note" else world, f"{kind}s").get("new")


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("kind", RECORDS)
def test_anything_can_be_added_changed_and_removed_in_any_phase_and_stays_so(kind, phase):  # C6
    def edited(edit):
        return shown(game.until(phase).edit(edit).cycle(), kind)

    game, name = war("p-q", A="p"), "title" if kind == "note" else "name"
    assert getattr(edited(act(f"add_{kind}", id="new", **{kind: RECORDS[kind]})), name) == "New"
    assert getattr(edited(change(kind, "new", set={name: "Old"})), name) == "Old"
    assert edited(remove(kind, "new")) is None


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (amend("A", hp=11), "bad_scenario"),
        (amend("A", province="w"), "bad_scenario"),
        (amend("A", wings=2), "malformed"),
        (change("unit", "A", add={"name": 1}), "bad_scenario"),
        (change("province", "p", set={"owner": "pink"}), "bad_scenario"),
        (remove("unit", "Z"), "unknown_unit"),
        (remove("province", "p"), "last_province"),
        (act("add_faction", id="red", faction={"name": "Again"}), "id_taken"),
        (act("relate", factions=["red", "red"], relation="neutral"), "same_faction"),
    ],
)
@pytest.mark.parametrize("cycle", [None, 3])
def test_an_edit_that_makes_no_sense_is_refused_at_once(edit, code, cycle):  # C6
    with refused(code, kind=Refusal):
        war("p", A="p").edit(edit, cycle=cycle)


def test_an_edit_is_told_in_words():  # C6
    game = war("p", ruby={"unit": "A"}, A="p")
    game.edit(amend("A", hp=4, armor=1), change("champion", "ruby", unset=["commander"]))
    assert [it.text for it in game.heard(RED).of("edited")] == [
        "The HP of A fell from 10 to 4. The Armor of A rose from 0 to 1.",
        "Ruby lost the role as a commander.",
    ]


@pytest.mark.parametrize(
    ("edit", "scheduled", "told"),
    [
        (
            change("unit", "A", set={"campaign.skills.morale": 9}),
            "The Morale rank of A will rise from 2 to 9. "
            "The Morale points of A will rise from 2 to 9.",
            "The Morale rank of A rose from 2 to 9. The Morale points of A rose from 2 to 9.",
        ),
        (amend("A", hp=0), "The GM will destroy A.", "The GM destroyed A."),
        (
            change("province", "p", set={"blockaded": True}),
            "The GM will mark P as blockaded.",
            "The GM marked P as blockaded.",
        ),
        (act("remove", what="unit", id="A"), "The GM will remove A.", "The GM removed A."),
    ],
)
def test_a_scheduled_edit_is_in_the_future_tense_until_it_happens(edit, scheduled, told):  # C6
    game = war("p", A="p").edit(amend("A", skills={"morale": 2}, morale=2)).edit(edit, cycle=2)
    assert [decree.summary for decree in game.state.scheduled.values()] == [scheduled]
    game.until("narration").until("planning")
    assert game.heard(RED).of("edited")[-1].text == told


def test_only_the_gm_edits_or_amends_the_rules():  # C6
    with refused("gm_only", kind=NotYours):
        war("p", A="p").edit(amend("A", armor=9), by=RED)
    with refused("gm_only", kind=NotYours):
        war("p").house_rules(RED, cp=9)


def test_an_order_that_an_edit_spoils_is_marked_and_carried_out_as_far_as_it_can_be():  # C5
    game = war("p-q-r", A=at("p", speed=2)).order(A=go("qr", "dig_in"))
    assert (
        "impassable"
        in game.edit(change("province", "r", set={"impassable": True})).filed("A").problem
    )
    assert (game.until("narration")["A"].province, game["A"].stance) == ("q", "dug_in")


def test_an_edit_in_execution_makes_or_unmakes_an_encounter():  # C8
    game = war("p-q", A=at("p", offense=2), a="p", b="q").until("execution")
    assert game.edit(amend("A", province="q")).cycle().hp == {"A": 10, "a": 10, "b": 8}


@pytest.mark.parametrize("phase", PHASES[1:])
def test_a_removed_unit_leaves_nothing_behind_that_names_it(phase):  # C6
    aid = {"aid": {"name": "Aid", "effect": {}}}
    game = war("p", ruby={"unit": "A", "abilities": aid}, A="p", B=at("p", name="Lost"), a="p").use(
        ("aid", "B")
    )
    game.propose("Drill", unit="B")
    game.until(phase, A=hold(act("transfer", target="B", hp=1)), B=hold()).edit(remove("unit", "B"))
    plans = game.state.plans["red"]
    assert (list(plans.orders), plans.abilities) == (["A"], {"ruby": ()})
    assert [it.unit for it in plans.narrative.values()] == [None]
    assert "B" not in game.state.encounters["p"].targets
    assert not any(it.transfer for it in game.state.requests.values())
    assert list(game.cycle().seen(RED).campaign.plans["red"].last_orders) == ["A"]


def test_a_removed_province_takes_its_borders_and_sends_its_units_off_the_map():  # C6
    game = war("p-q", A="p", B="q").order(A=go("q")).edit(remove("province", "q"))
    assert (game.cycle().where, game.game.provinces["p"].neighbors) == ({"A": "p", "B": None}, ())


def test_a_removed_faction_loses_its_land_its_voice_and_its_id():  # C6
    game = war("p", blue="p", a="p").edit(remove("faction", "blue"))
    assert (game.owner("p"), game.hp) == (None, {})
    with refused("unknown_faction", kind=Unknown):
        game.propose("Return", BLUE)
    with refused("id_taken"):
        game.edit(act("add_faction", id="blue", faction={"name": "Blue"}))


def test_a_border_edited_from_one_side_changes_on_both():  # C6
    game = war("p-q r").edit(change("province", "p", set={"neighbors": [], "closed": ["r"]}))
    assert (game.game.provinces["q"].neighbors, game.game.provinces["r"].closed) == ((), ("p",))


@pytest.mark.parametrize(
    ("seen_by", "readers"), [("gm", []), ("faction", [RED]), ("everyone", [RED, BLUE, SPECTATOR])]
)
def test_a_counter_is_read_by_those_it_is_for(seen_by, readers):  # C6
    game = war("p").edit(
        act("add_note", id="gold", note=GOLD | {"seen_by": seen_by}),
        change("note", "gold", add={"value": -2}),
    )
    assert game.state.notes["gold"].value == 3
    assert [it for it in (RED, BLUE, SPECTATOR) if game.seen(it).campaign.notes] == readers
    assert [it for it in (RED, BLUE, SPECTATOR) if game.heard(it).of("edited")] == readers


def test_amended_rules_are_told_to_all_and_take_effect_at_once():  # C3
    game = war("p-q", A="p", a="q").order(A=hold("dig_in"))
    game.house_rules(costs={"dig_in": 2}, fog=False, cycle_length="a month")
    assert game.filed("A").problem
    assert "a" in game.seen(RED).units
    assert "a week to a month" in game.heard(SPECTATOR).one("rules_changed").text


@pytest.mark.parametrize(
    "user",
    [{"p": {"terrain": "ice"}}, {"A": at("p", traits=[{"name": "Skates", "terrain": ["ice"]}])}],
)
def test_a_terrain_in_use_cannot_be_taken_out_of_the_rules(user):  # C7
    with refused("terrain_in_use"):
        war("p", rules={"cover": {"ice": 0}}, **user).house_rules(cover={"ice": None})


def test_a_unit_edited_to_no_hp_is_destroyed_and_can_be_brought_back():  # C9
    game = war("p", A="p").edit(amend("A", hp=0))
    assert (game["A"].province, game["A"].fate) == (None, "destroyed")
    game.edit(amend("A", hp=2, province="p"))
    assert (game["A"].province, game["A"].fate) == ("p", None)


def test_a_unit_that_the_gm_moves_leaves_its_trenches_unless_the_gm_says_otherwise():  # C5
    game = war("p-q", **dict.fromkeys("ABC", at("p", stance="entrenched")))
    game.edit(amend("A", province="q"), amend("B", province="q", stance="dug_in"), amend("C", hp=5))
    assert [game[unit].stance for unit in "ABC"] == [None, "dug_in", "entrenched"]


def test_an_encounter_says_why_it_cannot_go_to_the_board_for_as_long_as_it_cannot():  # J1
    game = war("p", A="p", a="p", x="p").until("execution")
    assert "Blue, Green and Red do not fall" in game.state.encounters["p"].why_not_on_board
    game.edit(act("relate", factions=["red", "green"], relation="allied"))
    assert game.state.encounters["p"].why_not_on_board is None
