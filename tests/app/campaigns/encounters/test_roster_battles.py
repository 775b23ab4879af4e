"""The GM starts a battle with no encounter behind it, and takes parts from the library."""

from typing import get_args

import pytest

from engine.model.battle.layout import Ground
from tests.support.battle_api import refused, skirmish
from tests.support.campaign_api import advance, ok, step
from tests.support.encounter_api import (
    BRAWL,
    CLOSE,
    RED_WINS,
    YARD,
    battle_of,
    give,
    hit_points,
    start,
)

SECOND = BRAWL | {"id": "second", "defender": {"factions": ["blue"], "units": ["pickets"]}}


@pytest.fixture(scope="module")
def library(server):
    return ok(server.http.get("/api/library"))


def finish(game, battle="brawl"):
    give(game.gm, {"type": "declare_ceasefire"}, battle)
    give(game.gm, CLOSE, battle)


def test_every_kind_of_ground_gives_its_own_board_to_deploy_on(game):
    boards = set()
    for ground in get_args(Ground):
        ok(start(game.gm, BRAWL | {"id": ground, "board": ground}))
        give(game["faction:red"], deployment(game, ground), ground)
        boards.add(tuple(battle_of(game.gm, ground)["board"]["terrain"]))
        finish(game, ground)
    assert len(boards) == len(get_args(Ground))


def deployment(game, battle):
    options = game["faction:red"].get(f"/battles/{battle}/options")["options"]
    return next(it["command"] for it in options if it["command"]["type"] == "deploy")


def test_every_board_of_the_library_can_be_fought_on(game, library):
    assert library["boards"]
    for n, board in enumerate(library["boards"].values()):
        ok(start(game.gm, BRAWL | {"id": f"b{n}", "board": board}))
        battle = battle_of(game.gm, f"b{n}")
        assert battle["board"]["terrain"] == board["terrain"]
        assert len(battle["structures"]) + len(battle["traps"]) == len(board["features"])
        give(game["faction:red"], deployment(game, f"b{n}"), f"b{n}")
        finish(game, f"b{n}")


def test_every_unit_type_of_the_library_loads_and_can_join_a_battle(server, library):
    sheets = {
        id: {field: it for field, it in kind.items() if field != "note"} | {"faction": "red"}
        for id, kind in library["units"].items()
    }
    scenario = skirmish()
    game = server.new_game(scenario | {"units": scenario["units"] | sheets})
    assert len(sheets) >= 15
    assert battle_of(game.gm, "ford")["roster"].keys() > sheets.keys()
    for sheet in sheets.values():
        added = give(game.gm, {"type": "add_unit", "champion": "ada", "unit": sheet}, "ford")
        assert game.gm.get()["units"][added["events"][0]["unit"]]["battle"] == sheet["battle"]


def test_a_battle_with_no_id_is_named_by_the_answer_and_started_once_for_a_key(game):
    plan = {field: it for field, it in BRAWL.items() if field != "id"}
    first, again = (ok(start(game.gm, plan, headers={"Idempotency-Key": "k"})) for _ in range(2))
    assert first == again
    assert list(game.gm.get()["battles"]) == [first["events"][0]["battle"]]


def test_a_unit_is_refused_in_a_second_battle_until_the_first_is_closed(game):
    ok(start(game.gm))
    assert refused(start(game.gm, SECOND), 409, "already_fighting")["rule"] == "J1"
    ok(start(game.gm, SECOND | {"initiator": {"factions": ["red"], "units": ["archers"]}}))
    add = {"type": "add_unit", "champion": "ada", "unit": "guards"}
    refused(game.gm.command("second", add), 409, "already_fighting")
    finish(game)
    give(game.gm, add, "second")


def test_hp_carries_into_the_next_battle(game):
    ok(start(game.gm, BRAWL | {"board": YARD}))
    give(game.gm, RED_WINS, "brawl")
    give(game.gm, CLOSE, "brawl")
    assert hit_points(game["faction:red"])["guards"] == 7
    refused(start(game.gm, BRAWL | {"id": "rematch"}), 409, "bad_army")
    ok(start(game.gm, SECOND))
    assert battle_of(game.gm, "second")["roster"]["guards"]["start_hp"] == 7


def test_it_holds_the_map_still_and_starts_only_in_planning_or_narration(game):
    ok(start(game.gm))
    refused(advance(game.gm, "planning"), 409, "battle_open")
    finish(game)
    for _ in ("execution", "resolution"):
        step(game)
        refused(start(game.gm, SECOND), 409, "wrong_phase")
    step(game)
    ok(start(game.gm, SECOND))
