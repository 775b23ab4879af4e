"""The GM, and nobody else, looks through another audience's eyes."""

import pytest

from tests.support.battle_api import refused
from tests.support.campaign_api import (
    DIG_IN,
    TO_THE_FORD,
    advance,
    edit,
    meet_at_the_ford,
    ok,
    order,
    orders_of,
    remove,
    run_to,
    say,
)

AS_RED = {"as": "faction:red"}


@pytest.mark.parametrize(("view_as", "seat"), [("faction:red",) * 2, ("public", "spectator")])
def test_the_gm_reads_exactly_what_they_do(game, view_as, seat):
    meet_at_the_ford(game)
    run_to(game, "planning")
    for path in ("", "/events", "/supply", "/map.png", "/cycles/2/orders/guards/options"):
        theirs = game[seat].request("GET", path)
        assert game.gm.request("GET", path, params={"as": view_as}).content == theirs.content


def test_the_gm_acts_with_their_rights_and_its_own_name(game, red):
    assert ok(order(game.gm, "guards", DIG_IN, **AS_RED))["seq"] == red.get()["seq"]
    assert orders_of(red)["guards"]["author"] == "GM"
    refused(order(game.gm, "raiders", DIG_IN, **AS_RED), 404)
    step = {"from": "planning"}
    refused(game.gm.request("POST", "/cycles/1/advance", json=step, params=AS_RED), 403)
    ok(advance(game.gm, "planning"))


def test_a_key_used_in_one_guise_is_not_a_repeat_in_another(game):
    def hail(view_as):
        return say(game.gm, "Hail", "gm", params={"as": view_as}, headers={"Idempotency-Key": "k"})

    assert ok(hail("faction:red")) == ok(hail("faction:red"))
    refused(hail("faction:blue"), 422, "key_reused")


def test_the_gms_socket_gets_the_same_frames(game, red, blue):
    with red.stream(after=0) as theirs, game.gm.stream(after=0, **AS_RED) as gms:
        assert theirs.next() | {"seat": None} == gms.next() | {"seat": None}
        ok(order(blue, "raiders", TO_THE_FORD))
        run_to(game, "narration")
        frames = theirs.drain()
        assert len(frames) == 3
        assert gms.drain() == frames


@pytest.mark.parametrize("seat", ["faction:blue", "champion:ada", "spectator"])
def test_nobody_else_may(game, seat):
    for path in ("", "/events", "/supply", "/map.png", "/me"):
        refused(game[seat].request("GET", path, params=AS_RED), 403, "gm_only")
    refused(order(game[seat], "guards", DIG_IN, **AS_RED), 403, "gm_only")
    refused(game[seat].request("GET", "?as=gm"), 404, "unknown_audience")
    with game[seat].stream(**AS_RED) as stream:
        assert stream.close_code() == 4422


@pytest.mark.parametrize("view_as", ["gm", "red", "faction:", "faction:mauve", 7])
def test_an_unknown_audience_does_not_pass_for_a_bad_token(game, view_as):
    refused(game.gm.request("GET", params={"as": view_as}), 404, "unknown_audience")
    with game.gm.stream(**{"as": view_as}) as stream:
        assert stream.close_code() == 4422


def test_nor_does_the_removal_of_the_faction_being_watched(game):
    with game.gm.stream(**AS_RED) as stream:
        stream.next()
        edit(game, remove("faction", "red"))
        assert stream.close_code() == 4422
