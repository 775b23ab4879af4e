"""What players send in Planning."""

from tests.support.battle_api import refused
from tests.support.campaign_api import (
    DIG_IN,
    TO_THE_FORD,
    URGE,
    command,
    new_seat,
    ok,
    order,
    orders_of,
    run_to,
    step,
)


def test_a_new_campaigns_view_has_what_a_client_needs(red):
    view = red.get()
    assert (view["campaign"]["cycle"], view["campaign"]["phase"]) == (1, "planning")
    guards = view["units"]["guards"]
    assert (guards["faction"], guards["hp"], guards["max_hp"]) == ("red", 12, 12)
    wanted = {"province": "farm", "armor": 0, "cp": 1, "out_of_supply": 0}
    assert guards["campaign"].items() >= wanted.items()
    assert view["units"].keys() == {"guards", "archers"}
    assert view["provinces"]["wood"]["owner"] == "blue"
    assert "owner" not in view["provinces"]["ford"]
    assert view["provinces"]["ford"]["neighbors"] == ["farm", "moor", "wood"]


def test_an_order_is_saved_with_its_author_replaced_and_taken_back(red, ada):
    before = red.get()["seq"]
    answer = ok(order(ada, "guards", TO_THE_FORD | DIG_IN))
    assert answer["seq"] == before + 1
    assert answer["events"] == red.events(after=before) != []
    saved = orders_of(red)["guards"]
    assert (saved["move"], saved["author"]) == (["ford"], "Ada")
    assert red.get()["units"]["guards"]["campaign"]["cp"] == 1
    ok(order(red, "guards", DIG_IN))
    assert orders_of(ada)["guards"]["move"] == []
    taken_back = ok(red.request("DELETE", "/cycles/1/orders/guards"))
    assert orders_of(red) == {}
    again = ok(red.request("DELETE", "/cycles/1/orders/guards"))
    assert again == {"seq": taken_back["seq"], "events": []}


def test_the_gm_gives_orders_for_an_absent_player(game, red):
    ok(order(game.gm, "guards", TO_THE_FORD))
    assert orders_of(red)["guards"]["author"] == "GM"
    run_to(game, "narration")
    assert red.get()["units"]["guards"]["campaign"]["province"] == "ford"


def test_an_old_tabs_order_for_a_past_cycle_is_refused(game, red):
    run_to(game, "planning")
    ok(order(red, "guards", DIG_IN, cycle=2))
    before = red.get()
    refused(order(red, "guards", TO_THE_FORD, cycle=1), 409, "wrong_cycle")
    refused(red.request("DELETE", "/cycles/1/orders/guards"), 409, "wrong_cycle")
    refused(order(red, "guards", TO_THE_FORD, cycle=3), 409, "wrong_cycle")
    assert red.get() == before


def test_a_repeated_order_gets_its_first_answer_and_does_not_undo_a_later_one(game, red):
    first = ok(order(red, "guards", TO_THE_FORD, key="k"))
    ok(order(red, "guards", DIG_IN))
    assert ok(order(red, "guards", TO_THE_FORD, key="k")) == first
    assert orders_of(red)["guards"]["move"] == []
    refused(order(red, "archers", TO_THE_FORD, key="k"), 422, "key_reused")
    step(game)
    assert ok(order(red, "guards", TO_THE_FORD, key="k")) == first


def test_last_cycles_orders_are_repeated_for_the_callers_idle_units(game, red, ada):
    for unit in ("guards", "archers"):
        ok(order(red, unit, DIG_IN))
    run_to(game, "planning")
    ok(ada.request("POST", "/cycles/2/repeat-orders"))
    assert orders_of(red).keys() == {"guards"}
    ok(game.gm.request("POST", "/cycles/2/repeat-orders?faction=red"))
    assert orders_of(red)["archers"]["actions"] == DIG_IN["actions"]
    refused(red.request("POST", "/cycles/2/repeat-orders"), 409, "nothing_to_repeat")


def test_an_ability_pays_for_an_order_and_cannot_then_be_withdrawn(ada):
    entrench = {"actions": [{"type": "entrench"}]}
    assert refused(order(ada, "guards", entrench), 409)["rule"] == "C3"
    ok(ada.request("PUT", "/cycles/1/abilities/ada", json=URGE))
    ok(order(ada, "guards", entrench))
    withdrawn = ada.request("PUT", "/cycles/1/abilities/ada", json={"uses": []})
    assert refused(withdrawn, 409)["rule"] == "C11"


def test_narrative_orders_are_sent_withdrawn_and_answered(game, red, blue):
    def waiting():
        narrative = red.get()["campaign"]["plans"]["red"]["narrative"]
        return {it["text"]: id for id, it in narrative.items()}

    for text in ("Raise a levy", "Burn the mill"):
        ok(red.request("POST", "/cycles/1/narrative-orders", json={"text": text}))
    ids = waiting()
    path = f"/cycles/1/narrative-orders/{ids['Burn the mill']}"
    refused(blue.request("DELETE", path), 404)
    ok(red.request("DELETE", path))
    ok(command(game.gm, "answer_narrative", orders=[ids["Raise a levy"]], text="Forty come."))
    assert waiting() == {}
    assert "Forty come." in red.events()[-1]["text"]


def test_ready_belongs_to_a_seat_and_lasts_for_one_cycle(game, red, ada):
    def ready(seat):
        return sorted(seat.get()["campaign"]["plans"]["red"]["ready"].values())

    namesake = new_seat(game, "Ada", "red")
    for seat in (red, ada, ada, namesake):
        ok(seat.request("PUT", "/cycles/1/ready"))
    assert ready(game.gm) == ready(red) == ["Ada", "Ada", "Red"]
    ok(ada.request("DELETE", "/cycles/1/ready"))
    assert ready(game.gm) == ["Ada", "Red"]
    refused(game.gm.request("PUT", "/cycles/1/ready"), 409, "no_faction")
    run_to(game, "planning")
    assert ready(red) == []


def test_a_removed_seat_is_no_longer_ready(game, red, ada):
    for seat in (red, ada):
        ok(seat.request("PUT", "/cycles/1/ready"))
    assert game.gm.request("DELETE", "/seats/champion:ada").status_code == 204
    assert red.get()["campaign"]["plans"]["red"]["ready"] == {"faction:red": "Red"}
    run_to(game, "execution")
    assert game.gm.request("DELETE", "/seats/faction:red").status_code == 204


def test_supply_is_for_a_factions_own_units_and_the_gm_has_them_all(game, red):
    lines = red.get("/supply")
    assert lines.keys() == {"guards", "archers"}
    assert lines["guards"] == {"supplied": True, "route": ["farm", "keep"]}
    assert game.gm.get("/supply", faction="red") == lines
    assert game.gm.get("/supply").keys() == game.gm.get()["units"].keys()
    assert game["spectator"].get("/supply") == {}
    refused(red.request("GET", "/supply?faction=blue"), 403)
    refused(red.request("GET", "/supply?faction=mauve"), 404)
