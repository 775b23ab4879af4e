"""Files that earlier versions wrote. If one fails here, mend the program and not the file."""

import gzip
import json

import pytest

from tests.app.campaign.marches import run_to
from tests.app.keeping.kit import imported
from tests.app.table import BATTLE, END_TURN, play
from tests.support.freeze import FROZEN, facts
from tests.support.server import Game, Server


@pytest.fixture(params=sorted(FROZEN.iterdir()), ids=lambda it: it.name)
def folder(request):
    return request.param


@pytest.fixture
def known(folder):
    return json.loads((folder / "game.json").read_text(encoding="utf-8"))


def play_on(game, known):
    assert facts(game) == known["facts"]
    assert game["faction:red"].request("GET", "/pictures/meadow").content.startswith(b"RIFF")
    play(game["champion:ada"], END_TURN)
    answer = play(game["champion:bo"], {"type": "attack", "unit": "axes", "target": "pikes"})
    assert "attack" in [it["type"] for it in answer["events"]]
    run_to(game, "planning")
    view = game.gm.get()
    assert (view["campaign"]["cycle"], view["battles"][BATTLE]["turn"]) == (2, "bo")
    assert any(it["type"] == "attack" and it["attacker"] == "pikes" for it in game.gm.events())


def test_a_frozen_database_opens_with_its_links_and_plays_on(folder, known, tmp_path):
    database = gzip.decompress((folder / "database.db.gz").read_bytes())
    (tmp_path / "warcouncil.db").write_bytes(database)
    with Server(tmp_path) as server:
        play_on(Game(server, known["id"], known["seats"]), known)


def test_a_frozen_export_imports_and_plays_on(folder, known, server):
    play_on(imported(server, (folder / "export.zip").read_bytes()), known)
