"""The points that the GM is offered to go back to."""

from tests.support.campaign_api import DIG_IN, edit, ok, order, small_campaign
from tests.support.rewinds import points


def test_every_point_has_something_to_undo(server):
    game = server.new_game(small_campaign())
    ok(order(game["faction:red"], "guards", DIG_IN))
    assert points(game) == []
    edit(game, text="Rain.")
    ok(order(game["faction:red"], "archers", DIG_IN))
    previews = [game.gm.get("/rewind/preview", before=it["position"]) for it in points(game)]
    assert [it["undone_count"] for it in previews] == [1, 1]


def test_a_point_says_who_was_ready(server):
    game = server.new_game(small_campaign())
    for method in ("PUT", "DELETE"):
        ok(game["faction:red"].request(method, "/cycles/1/ready"))
    assert [point["text"] for point in points(game)] == [
        "Red was no longer ready.",
        "Red was ready.",
    ]
