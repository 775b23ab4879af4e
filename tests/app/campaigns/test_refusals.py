"""Every campaign route refuses in the same order: 401, 422, 404, 403, 409."""

import pytest

from tests.support.battle_api import refused, skirmish
from tests.support.campaign_api import DIG_IN, URGE, everything, order, run_to, small_campaign
from tests.support.server import Seat

CHECK = {"type": "check", "unit": "guards", "skill": "tactics", "dc": 5}
FOR_PLAYERS = [
    ("PUT", "/cycles/{}/orders/guards", DIG_IN),
    ("DELETE", "/cycles/{}/orders/guards", None),
    ("GET", "/cycles/{}/orders/guards/options", None),
    ("POST", "/cycles/{}/repeat-orders?faction=red", None),
    ("PUT", "/cycles/{}/abilities/ada", URGE),
    ("POST", "/cycles/{}/narrative-orders?faction=red", {"text": "Recruit"}),
    ("PUT", "/cycles/{}/ready?faction=red", None),
    ("DELETE", "/cycles/{}/ready?faction=red", None),
]
FOR_THE_GM = [
    ("POST", "/cycles/{}/advance", {"from": "planning"}),
    ("PUT", "/cycles/{}/encounters/ford", {"morale_dc": 5}),
    ("GET", "/cycles/{}/reports", None),
    ("PUT", "/cycles/{}/reports/public", {"text": "Quiet"}),
    ("DELETE", "/cycles/{}/reports/public", None),
]
UNKNOWN = [
    ("PUT", "/cycles/9/orders/ghosts", {}),
    ("PUT", "/cycles/9/orders/raiders", {}),
    ("PUT", "/cycles/9/orders/guards", {"move": ["atlantis"]}),
    ("PUT", "/cycles/9/orders/guards", {"actions": [{"type": "attack", "target": "raiders"}]}),
    ("PUT", "/cycles/9/orders/guards", {"actions": [{"type": "recon", "province": "atlantis"}]}),
    ("DELETE", "/cycles/9/orders/raiders", None),
    ("GET", "/cycles/9/orders/raiders/options", None),
    ("GET", "/cycles/9/orders/guards/options?to=atlantis", None),
    ("PUT", "/cycles/9/abilities/nobody", {"uses": []}),
    ("POST", "/cycles/9/repeat-orders?faction=mauve", None),
    ("POST", "/cycles/9/narrative-orders", {"text": "Recruit", "unit": "raiders"}),
    ("DELETE", "/cycles/9/narrative-orders/none", None),
    ("PUT", "/cycles/9/ready?faction=mauve", None),
    ("PUT", "/cycles/9/encounters/atlantis", {}),
    ("PUT", "/cycles/9/reports/faction:mauve", {"text": ""}),
    ("DELETE", "/cycles/9/reports/gm", None),
    ("POST", "/campaign/commands", CHECK | {"unit": "raiders"}),
    ("POST", "/messages", {"text": "Hail", "to": "faction:mauve"}),
]


@pytest.fixture(scope="module")
def game(server):
    """Shared, since a refusal changes nothing."""
    game = server.new_game(small_campaign())
    before = everything(game)
    yield game
    assert everything(game) == before


@pytest.fixture(scope="module")
def watcher(game):
    """Sees all that Red does, and may do none of it."""
    actor = {"name": "Cy", "role": "spectator", "faction": "red"}
    return Seat(game, game.gm.request("POST", "/seats", json=actor).json()["token"])


@pytest.fixture(scope="module")
def battle_only(server):
    return server.new_game(skirmish())


@pytest.mark.parametrize(("method", "path", "body"), FOR_PLAYERS + FOR_THE_GM)
def test_each_fault_hides_the_next(game, watcher, battle_only, method, path, body):
    stranger = Seat(game, battle_only.gm.token)
    refused(stranger.request(method, path.format("x"), content="{"), 401)
    refused(watcher.request(method, path.format("x"), json=body), 422)
    refused(battle_only["spectator"].request(method, path.format(9), json=body), 404)
    refused(watcher.request(method, path.format(9), json=body), 403)
    assert refused(game.gm.request(method, path.format(9), json=body), 409)["rule"] == "C1"


@pytest.mark.parametrize(("method", "path", "body"), UNKNOWN)
def test_what_is_unknown_comes_after_malformed_and_before_not_yours(watcher, method, path, body):
    refused(watcher.request(method, path, json=body), 404)
    if body is not None:
        refused(watcher.request(method, path, json=body | {"colour": "red"}), 422)


@pytest.mark.parametrize("path", ["/supply", "/map.png"])
def test_the_map_needs_a_token_and_a_campaign(game, battle_only, path):
    refused(Seat(game, "wrong").request("GET", path), 401)
    refused(battle_only.gm.request("GET", path), 404, "no_campaign")


def test_players_cannot_do_the_gms_work(game, red):
    calls = [
        *((method, path.format(1), body) for method, path, body in FOR_THE_GM),
        ("PATCH", "/rules", {"campaign": {"fog": False}}),
        *(
            ("POST", "/campaign/commands", body)
            for body in (
                CHECK,
                {"type": "decree", "text": "I win"},
                {"type": "answer", "cycle": 1, "request": "hide:guards", "choice": "approve"},
                {"type": "accept_suggestions", "cycle": 1},
                {"type": "require_check", "cycle": 1, "unit": "guards", "action": "hide"},
                {"type": "unschedule", "id": "2-0001"},
                {"type": "reveal_dice", "cycle": 1},
                {"type": "end"},
            )
        ),
    ]
    for method, path, body in calls:
        refused(Seat(game, "wrong").request(method, path, json=body), 401)
        refused(red.request(method, path, json=body), 403, "gm_only")


def test_a_champion_orders_only_its_own_units(ada):
    refused(order(ada, "archers", {"move": ["tower"]}), 403, "not_your_unit")


def test_an_illegal_order_names_its_rule(red):
    assert refused(order(red, "guards", {"move": ["tower"]}), 409)["rule"] == "C4"
    assert refused(order(red, "guards", {"actions": [{"type": "hide"}]}), 409)["rule"] == "C5"


def test_planning_is_over_once_it_is_left(server):
    game = server.new_game(small_campaign())
    for phase in ("execution", "resolution", "narration"):
        run_to(game, phase)
        for method, path, body in FOR_PLAYERS:
            answer = game["faction:red"].request(method, path.format(1), json=body)
            refused(answer, 409, "wrong_phase")
