"""The document describes encounters' real traffic, in both directions."""

import json
import re

import pytest

from tests.support.campaign_api import ok
from tests.support.encounter_api import (
    BATTLE,
    BRAWL,
    CLOSE,
    RED_WINS,
    YARD,
    form_up,
    give,
    prepare,
    start,
    to_the_board,
)
from tests.support.openapi import faults, undocumented


@pytest.fixture(scope="module")
def document(server):
    return ok(server.http.get("/openapi.json"))


def play_everything(game):
    gm, options = game.gm, f"/battles/{BATTLE}/options"
    catapult = ok(game.server.http.get("/api/library"))["units"]["catapult"]
    del catapult["note"]
    ok(start(gm, BRAWL | {"board": "fortified"}))
    give(gm, {"type": "enter_result", "hp": {}}, "brawl")
    give(gm, CLOSE, "brawl")
    to_the_board(game, board=YARD)
    give(gm, prepare("pit", [3, 1]))
    give(gm, prepare("barricade", [4, 2]))
    gm.get(options)
    form_up(game)
    recruit = {"type": "add_unit", "champion": "ada", "unit": catapult | {"faction": "red"}}
    gun = give(gm, recruit)["events"][0]["unit"]
    give(gm, {"type": "place", "unit": gun, "at": [0, 2], "facing": "east"})
    give(gm, {"type": "act", "champion": "ada", "action": "encourage_allies"})
    gm.get(options, unit=gun)
    give(gm, {"type": "bombard", "unit": gun, "at": [4, 2]})
    give(gm, {"type": "move", "unit": "guards", "to": [3, 1]})
    give(gm, {"type": "open_to_all"})
    game["faction:blue"].get()
    give(gm, RED_WINS | {"prisoners": ["pickets"]})
    give(game["faction:red"], {"type": "release", "unit": "pickets"})
    give(gm, CLOSE)
    game["spectator"].get()


def test_the_joins_calls_and_their_answers_match(server, document, game):
    traffic = []
    server.http.event_hooks["response"].append(traffic.append)
    try:
        play_everything(game)
    finally:
        server.http.event_hooks["response"].remove(traffic.append)
    patterns = {path: re.sub(r"{\w+}", "[^/]+", path) for path in document["paths"]}
    # Validation is slow, so the last of each like request will do.
    distinct = {
        (str(it.request.url), it.request.content, it.request.headers.get("authorization")): it
        for it in traffic
    }
    for answer in distinct.values():
        request, method = answer.request, answer.request.method.lower()
        [path] = [it for it in patterns if re.fullmatch(patterns[it], request.url.path)]
        assert not undocumented(document, path, answer)
        if request.content:
            body = document["paths"][path][method]["requestBody"]["content"]["application/json"]
            assert not faults(document, body["schema"], json.loads(request.content))


@pytest.mark.parametrize(
    ("title", "field"),
    [
        ("StartBattle", "board"),
        ("EncounterTerms", "on_board"),
        ("Library", "boards"),
        ("EnterResult", "hp"),
        ("Attack", "charge"),
        ("CurrentOptions", "sites"),
        ("Odds", "strays"),
        ("Battle", "watchers"),
        ("Structure", "speed"),
        ("SidePlan", "units"),
    ],
)
def test_a_field_carries_its_description(document, title, field):
    schemas = [
        it for name, it in document["components"]["schemas"].items() if name.split("-")[0] == title
    ]
    assert schemas
    assert all(it["properties"][field].get("description") for it in schemas)
