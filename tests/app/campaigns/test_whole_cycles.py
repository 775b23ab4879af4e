"""A client that knows no rules plays from options alone, and all that it is sent holds together."""

from contextlib import ExitStack
from random import Random

from tests.support.battle_api import patched
from tests.support.campaign_api import (
    AUDIENCES,
    FACTIONS,
    give_random_orders,
    ok,
    order,
    orders_of,
    run_to,
    small_campaign,
    step,
)


def holds_null(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(holds_null, inner))


class Follower:
    def __init__(self, stream):
        self.stream = stream
        snapshot = stream.next()
        self.view, self.events = snapshot["view"], snapshot["events"]

    def catch_up(self):
        for update in self.stream.drain():
            assert update["seq"] == self.view["seq"] + 1
            assert all(it["seq"] == update["seq"] and it["text"] for it in update["events"])
            self.view = patched(self.view, update["patch"])
            self.events += update["events"]
        return self.view


def test_snapshot_and_patches_equal_a_fresh_view_through_cycles_of_offered_orders(server):
    game, random = server.new_game(small_campaign()), Random(1)
    with ExitStack() as stack:
        followers = {
            seat: Follower(stack.enter_context(game[seat].stream(after=0))) for seat in AUDIENCES
        }
        for phase in range(4 * 7):
            for faction in FACTIONS if phase % 4 == 0 else ():
                give_random_orders(game[f"faction:{faction}"], random)
            step(game)
            for seat, follower in followers.items():
                assert follower.catch_up() == game[seat].get()
                assert not holds_null(follower.view)
    for seat, follower in followers.items():
        assert follower.events == game[seat].events()
    assert followers["gm"].view["campaign"]["cycle"] == 8
    assert {it["type"] for it in followers["gm"].events} >= {"marched", "action", "shot", "report"}


def test_every_offered_order_is_accepted(game, red):
    run_to(game, "planning")  # Holding has earned a second CP.
    options = red.get("/cycles/2/orders/archers/options")
    assert (options["cp"], options["seq"]) == (2, red.get()["seq"])
    assert {it["to"] for it in options["moves"]} == {"farm", "ford"}
    assert {it["action"]["type"] for it in options["actions"]} >= {"build", "entrench", "hide"}
    for option in options["moves"] + options["actions"]:
        ok(order(red, "archers", option["order"], cycle=2))


def test_a_far_province_is_offered_as_a_march_that_goes_on_by_itself(game, red):
    [march] = red.get("/cycles/1/orders/guards/options", to="hall")["moves"]
    assert (march["order"]["move"], march["order"]["onward"]) == (["ford"], ["moor", "hall"])
    ok(order(red, "guards", march["order"]))
    run_to(game, "planning")
    assert orders_of(red)["guards"]["move"] == ["moor"]
