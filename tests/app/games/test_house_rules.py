"""What is taken off the house rules stays off, wherever they are stored or sent."""

import json

from tests.support.campaign_api import ok
from tests.support.exports import export, imported
from tests.support.text_battle import scenario


def test_what_is_taken_off_outlasts_a_file_a_restart_and_an_export(own_server):
    document = scenario("A>  z<", rules={"actions": {"encourage_allies": None}})
    file = {"file": ("scenario.json", json.dumps(document))}
    game = own_server.new_game(ok(own_server.as_host("POST", "/api/imports/scenario", files=file)))
    patch = {"actions": {"inspire_unit": {"effect": None}}, "structures": {"ram": {"ram": None}}}
    ok(game.gm.request("PATCH", "/rules", json={"battle": patch}))
    own_server.stop()
    own_server.start()

    for reopened in (game, imported(own_server, export(game))):
        rules = reopened.gm.get()["rules"]["battle"]
        assert rules["actions"].keys() == {"inspire_unit", "demoralize_enemies"}
        assert "effect" not in rules["actions"]["inspire_unit"]
        assert "ram" not in rules["structures"]["ram"]
