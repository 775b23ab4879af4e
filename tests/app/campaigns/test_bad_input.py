"""Nonsense gets a clear 4xx, and never a 5xx."""

import json

import pytest

from tests.support.battle_api import located, refused
from tests.support.campaign_api import URGE, change, command, order, regiment, small_campaign

DEEP = json.loads("[" * 254 + "]" * 254)
JUNK = [None, True, -1, 10**30, float("nan"), "", "\x00", "\ud83d", "x" * 9000, [], {"\ud83d": 1}]
NOTE = {"about": "unit", "subject": "guards", "title": "Pay", "value": 3}
EDITS = [
    change("unit", "guards", {"campaign.speed": 2}) | {"add": {"hp": -1}, "unset": ["tags"]},
    change("province", "ford", {"at": [1, 1]}),
    {"type": "add_unit", "unit": regiment("Levy", "red", "keep")},
    {"type": "add_province", "province": {"name": "Isle", "neighbors": ["ford"]}},
    {"type": "add_note", "note": NOTE},
    {"type": "relate", "factions": ["red", "blue"], "relation": "allied"},
    {"type": "reveal", "what": "unit", "id": "guards", "to": "blue"},
]
SOUND = [
    ("PUT", "/cycles/1/orders/guards", {"move": ["ford"], "onward": ["moor"]}),
    ("PUT", "/cycles/1/orders/archers", {"actions": [{"type": "build", "project": "trenches"}]}),
    ("PUT", "/cycles/1/orders/archers", {"actions": [{"type": "recon", "province": "farm"}]}),
    ("PUT", "/cycles/1/abilities/ada", URGE),
    ("POST", "/cycles/1/narrative-orders?faction=red", {"text": "Drill", "unit": "guards"}),
    ("POST", "/messages", {"text": "Hail", "to": "everyone"}),
    ("PATCH", "/rules", {"campaign": {"cp": 2, "cover": {"dunes": 1}}}),
    *(("POST", "/campaign/commands", {"type": "decree", "edits": [it]}) for it in EDITS),
]


def spoilt(value, junk):
    """Copies of it, each with one part replaced."""
    yield junk
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: it} for it in spoilt(inner, junk))
    elif isinstance(value, list):
        yield from ([it, *value[1:]] for it in spoilt(value[0], junk))


def send(seat, method, path, body):
    """Through Python's own encoder, which lets NaN and half a surrogate pair by."""
    headers = {"Content-Type": "application/json"}
    return seat.request(method, path, content=json.dumps(body), headers=headers)


@pytest.mark.parametrize(("method", "path", "body"), SOUND)
def test_no_part_of_a_body_can_crash_the_server(game, method, path, body):
    assert send(game.gm, method, path, body).status_code == 200
    for junk in (*JUNK, DEEP):
        for bad in spoilt(body, junk):
            answer = send(game.gm, method, path, bad)
            assert answer.status_code in (200, 404, 409, 422), ascii(bad)[:500]
    assert game.gm.get()["campaign"]["phase"] == "planning"


@pytest.mark.parametrize(
    ("method", "path", "body", "names"),
    [
        ("PUT", "/cycles/1/orders/guards", {"move": "ford"}, "move"),
        ("PUT", "/cycles/1/orders/guards", {"move": ["ford"] * 41}, "move"),
        ("PUT", "/cycles/1/orders/guards", {"actions": [{"type": "dance"}]}, "dig_in"),
        ("PUT", "/cycles/1/orders/guards", {"actions": [{"type": "recon"}]}, "province"),
        ("PUT", "/cycles/-1/orders/guards", {}, "cycle"),
        ("PUT", "/cycles/1/orders/guards?since=soon", {}, "since"),
        ("POST", "/cycles/1/advance", {}, "from"),
        ("POST", "/cycles/1/advance", {"from": "lunch"}, "planning"),
        ("POST", "/cycles/1/advance", {"from": "planning", "accept_suggestions": 1}, "accept"),
        ("PUT", "/cycles/1/encounters/ford", {"morale_dc": "8"}, "morale_dc"),
        ("PUT", "/cycles/1/reports/public", {"text": "\ud83d"}, "text"),
        ("POST", "/messages", {"text": " ", "to": "gm"}, "text"),
        ("PATCH", "/rules", {"campaign": {"fogg": False}}, "fogg"),
        ("POST", "/campaign/commands", {"type": "smite"}, "decree"),
    ],
)
def test_a_malformed_request_is_told_where(game, method, path, body, names):
    assert names in located(refused(send(game.gm, method, path, body), 422))


@pytest.mark.parametrize("id", ["%00", "%ff", "%F0%9F%90%89", "x" * 3000], ids=range(4))
def test_an_odd_id_in_the_address_is_unknown(game, id):
    refused(order(game.gm, id, {}), 404)
    refused(game.gm.request("GET", f"/cycles/1/orders/{id}/options"), 404)
    refused(game.gm.request("PUT", f"/cycles/1/encounters/{id}", json={}), 404)
    refused(game.gm.request("DELETE", f"/cycles/1/reports/faction:{id}"), 404)
    refused(game.gm.request("GET", f"?as=faction:{id}"), 404)


def test_a_decree_with_one_bad_edit_does_nothing(game):
    before = game.gm.get()
    edits = [change("unit", "guards", {"hp": 1}), change("unit", "archers", {"hp": "many"})]
    assert "units.archers.hp" in located(refused(command(game.gm, "decree", edits=edits), 422))
    assert game.gm.get() == before


@pytest.mark.parametrize(
    ("id", "fault"),
    [("keep", {"neighbors": ["atlantis"]}), ("ford", {"owner": "mauve"}), ("mill", {"cost": 0})],
)
def test_a_faulty_map_is_refused_with_its_place(server, id, fault):
    scenario = small_campaign()
    scenario["provinces"][id] |= fault
    answer = server.as_host("POST", "/api/games", json={"scenario": scenario})
    assert f"provinces.{id}.{next(iter(fault))}" in located(refused(answer, 422))
