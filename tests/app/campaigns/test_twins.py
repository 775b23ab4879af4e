"""The twin test: two games that differ only in a secret look alike to all who must not know it."""

from contextlib import ExitStack, contextmanager

import pytest

from tests.support.campaign_api import (
    DIG_IN,
    TO_THE_FORD,
    change,
    command,
    edit,
    meet_at_the_ford,
    ok,
    order,
    regiment,
    run_to,
    say,
    small_campaign,
    step,
)

OUTSIDERS = ("faction:red", "spectator")
SPY = {"name": "Spy", "role": "champion", "champions": ["mole"]}


def all_it_can_learn(seat):
    """As raw text, since even the order of keys could tell."""
    cycle = f"/cycles/{seat.get()['campaign']['cycle']}"
    reads = ["", "/events", "/supply", f"{cycle}/reports"]
    reads += [f"{cycle}/orders/{it}/options" for it in ("guards", "raiders", "lurkers")]
    reads += [f"{cycle}/orders/archers/options?to=tower"]
    probes = [
        ("PUT", f"{cycle}/orders/lurkers", {}),
        ("PUT", f"{cycle}/orders/raiders?since=1", {}),
        ("PUT", f"{cycle}/orders/archers", {"actions": [{"type": "attack", "target": "lurkers"}]}),
        ("PUT", f"{cycle}/orders/archers", {"move": ["farm", "ford", "wood"]}),
        ("PUT", f"{cycle}/abilities/mole", {"uses": []}),
        ("PUT", f"{cycle}/encounters/ford", {}),
        ("POST", "/campaign/commands", {"type": "unschedule", "id": "3-0001"}),
        ("POST", "/seats", SPY),
        ("PUT", "/seats/spectator", SPY),
    ]
    answers = [seat.request("GET", path) for path in reads]
    answers += [seat.request(method, path, json=body) for method, path, body in probes]
    return [(answer.status_code, answer.text) for answer in answers]


@contextmanager
def watching(twins, seats=OUTSIDERS):
    """Gives a check that the seats cannot tell the twins apart, though the GM can."""
    with ExitStack() as stack:
        streams = [
            [stack.enter_context(it[seat].stream(after=0)) for it in twins] for seat in seats
        ]

        def alike():
            plain, other = twins
            assert (plain.gm.get(), plain.gm.events()) != (other.gm.get(), other.gm.events())
            for seat, (one, two) in zip(seats, streams, strict=True):
                assert all_it_can_learn(plain[seat]) == all_it_can_learn(other[seat])
                assert repr(one.drain()) == repr(two.drain())
            return True

        yield alike


def alike_for(phases, twins, alike):
    for _ in range(phases):
        assert alike()
        for game in twins:
            step(game)
    return alike()


def same_picture(twins, seat="faction:red"):
    one, other = (game[seat].request("GET", "/map.png").content for game in twins)
    return one == other


@pytest.fixture
def twins(server):
    return server.new_game(small_campaign()), server.new_game(small_campaign())


def with_lurkers(server, province, **sheet):
    """Red's Guards can see the ford."""
    plain, richer = small_campaign(), small_campaign()
    for scenario in (plain, richer):
        scenario["units"]["guards"]["campaign"]["vision"] = 1
    richer["units"] = {"lurkers": regiment("Lurkers", "blue", province, **sheet)} | richer["units"]
    richer["champions"]["mole"] = {"name": "Mole", "faction": "blue"}
    return server.new_game(plain), server.new_game(richer)


def test_secret_orders(twins):
    blue = twins[1]["faction:blue"]
    with watching(twins) as alike:
        ok(order(blue, "raiders", DIG_IN))
        ok(order(blue, "reserve", {"move": ["mill"]}))
        ok(blue.request("POST", "/cycles/1/narrative-orders", json={"text": "Poison the wells"}))
        ok(blue.request("PUT", "/cycles/1/ready"))
        one, other = (ok(order(it["faction:red"], "guards", TO_THE_FORD, since=1)) for it in twins)
        assert one == other
        assert alike_for(4, twins, alike)


def test_orders_are_secret_from_allies_too(twins):
    for game in twins:
        edit(game, {"type": "relate", "factions": ["red", "blue"], "relation": "allied"})
    with watching(twins, ["faction:red"]) as alike:
        ok(order(twins[1]["faction:blue"], "raiders", TO_THE_FORD))
        assert alike_for(2, twins, alike)


@pytest.mark.parametrize(("province", "hidden"), [("mill", False), ("ford", True)])
def test_fogged_and_hidden_units(server, province, hidden):
    twins = with_lurkers(server, province, hidden=hidden)
    with watching(twins) as alike:
        assert alike_for(4, twins, alike)
    assert same_picture(twins)
    assert not same_picture(twins, "faction:blue")


def test_a_hidden_unit_stops_no_order_and_is_known_once_it_is_met(server):
    twins = with_lurkers(server, "ford", hidden=True)
    one, other = (ok(order(it["faction:red"], "guards", TO_THE_FORD)) for it in twins)
    assert one == other
    with watching(twins) as alike:
        assert alike_for(2, twins, alike)
    step(twins[1])
    assert "lurkers" in twins[1]["faction:red"].get()["units"]


def test_private_messages_and_the_gms_own_business(twins):
    _, game = twins
    note = {"about": "faction", "subject": "red", "title": "Doomed"}
    with watching(twins) as alike:
        for to in ("gm", "faction:blue", "faction:green"):
            ok(say(game["faction:blue"], "At dawn", to))
        ok(say(game.gm, "Red is weak", "faction:blue"))
        ok(command(game.gm, "check", unit="guards", skill="tactics", dc=9, secret=True))
        edit(game, {"type": "add_note", "note": note})
        edit(game, {"type": "relate", "factions": ["blue", "green"], "relation": "neutral"})
        edit(game, change("unit", "guards", {"hp": 1}), cycle=3)
        for each in twins:
            ok(command(each.gm, "check", unit="guards", skill="tactics", dc=9))
        assert alike_for(3, twins, alike)


def test_unpublished_results(twins):
    plain, other = twins
    meet_at_the_ford(other)
    ok(order(plain["faction:red"], "guards", TO_THE_FORD))
    with watching(twins) as alike:
        assert alike_for(1, twins, alike)
        ok(other.gm.request("PUT", "/cycles/1/encounters/ford", json={"morale_dc": 30}))
        edit(other, change("province", "farm", {"owner": "blue"}), text="Revolt!", to="everyone")
        edit(other, change("unit", "archers", {"hp": 1, "campaign.province": "moor"}))
        assert alike_for(1, twins, alike)
        ok(other.gm.request("PUT", "/cycles/1/reports/faction:red", json={"text": "Woe."}))
        assert alike()
    assert same_picture(twins)
    for game in twins:
        run_to(game, "narration")
    assert not same_picture(twins)
