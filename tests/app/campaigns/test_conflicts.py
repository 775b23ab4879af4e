"""Several people act at the same moment, or on what they saw a while ago."""

from functools import partial

from tests.support.battle_api import at_once, refused
from tests.support.campaign_api import (
    DIG_IN,
    FACTIONS,
    TO_THE_FORD,
    URGE,
    advance,
    meet_at_the_ford,
    ok,
    order,
    orders_of,
    regiment,
    run_to,
    small_campaign,
)


def test_all_factions_submitting_at_once_lose_nothing(server):
    scenario = small_campaign()
    homes = dict(zip(FACTIONS, ("keep", "tower", "hall"), strict=True))
    levies = {f"{it}-{n}": regiment("Levy", it, homes[it]) for it in homes for n in range(8)}
    scenario["units"] |= levies
    game = server.new_game(scenario)
    before = game.gm.get()["seq"]
    seats = {id: game[f"faction:{unit['faction']}"] for id, unit in levies.items()}
    answers = at_once(*(partial(order, seat, id, DIG_IN) for id, seat in seats.items()))
    assert {answer.status_code for answer in answers} == {200}
    assert game.gm.get()["seq"] == before + len(levies)
    assert {id for it in FACTIONS for id in orders_of(game.gm, it)} == levies.keys()
    run_to(game, "narration")
    units = game.gm.get()["units"]
    assert {units[id]["campaign"]["stance"] for id in levies} == {"dug_in"}


def test_a_doubled_advance_advances_once(game):
    meet_at_the_ford(game)
    for phase in ("planning", "execution", "resolution", "narration"):
        answers = at_once(*[partial(advance, game.gm, phase, accept_suggestions=True)] * 4)
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    phases = [(it["cycle"], it["phase"]) for it in game.gm.get("/events", type="phase")["events"]]
    assert phases[1:] == [(1, "execution"), (1, "resolution"), (1, "narration"), (2, "planning")]
    refused(advance(game.gm, "planning", cycle=1), 409, "wrong_cycle")


def test_an_advance_doubled_under_one_key_gives_both_the_same_answer(game):
    call = partial(advance, game.gm, "planning", headers={"Idempotency-Key": "k"})
    one, other = map(ok, at_once(call, call))
    assert one == other
    assert game.gm.get()["seq"] == one["seq"]


def test_an_order_that_races_an_advance_is_carried_out_or_refused(game, red):
    given, _ = at_once(
        partial(order, red, "guards", TO_THE_FORD), lambda: ok(advance(game.gm, "planning"))
    )
    where = game.gm.get()["units"]["guards"]["campaign"]["province"]
    assert (given.status_code, where) in ((200, "ford"), (409, "farm"))


def test_a_teammates_unseen_order_is_not_replaced(red, ada):
    seen = red.get()["seq"]
    theirs = ok(order(ada, "guards", TO_THE_FORD))["seq"]
    refused(order(red, "guards", DIG_IN, since=seen), 409, "out_of_date")
    refused(red.request("DELETE", f"/cycles/1/orders/guards?since={seen}"), 409, "out_of_date")
    assert orders_of(red)["guards"]["author"] == "Ada"
    ok(order(red, "guards", DIG_IN, since=theirs))
    assert orders_of(red)["guards"]["author"] == "Red"


def test_nor_is_one_that_a_teammate_repeated_from_last_cycle(game, red, ada):
    ok(order(red, "guards", DIG_IN))
    run_to(game, "planning")
    seen = red.get()["seq"]
    ok(ada.request("POST", "/cycles/2/repeat-orders"))
    refused(order(red, "guards", TO_THE_FORD, cycle=2, since=seen), 409, "out_of_date")
    ok(order(red, "archers", DIG_IN, cycle=2, since=seen))


def test_nor_are_a_commanders_abilities(red, ada):
    path = f"/cycles/1/abilities/ada?since={red.get()['seq']}"
    ok(ada.request("PUT", path, json=URGE))
    refused(red.request("PUT", path, json={"uses": []}), 409, "out_of_date")


def test_other_units_orders_and_ones_own_are_no_clash(red, ada, blue):
    seen = ada.get()["seq"]
    ok(order(red, "archers", DIG_IN))
    ok(order(blue, "raiders", DIG_IN))
    ok(order(ada, "guards", DIG_IN, since=seen))
    ok(order(ada, "guards", TO_THE_FORD, since=seen))
    assert orders_of(ada)["guards"]["move"] == ["ford"]


def test_of_two_teammates_at_once_one_is_told(red, ada):
    seen = red.get()["seq"]
    answers = at_once(*(partial(order, it, "guards", DIG_IN, since=seen) for it in (red, ada)))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
