"""`python -m tests.support.freeze` adds the present formats to `tests/frozen`."""

import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from app.keeping.format import FORMAT
from app.storage.backups import copy
from app.storage.migrations import versions
from tests.app.campaign.marches import ok, say
from tests.app.keeping.kit import export, under_way
from tests.support.server import Server

FROZEN = Path(__file__).parents[1] / "frozen"


def facts(game):
    """What a later version must still show, whatever it adds to a view."""
    view = game.gm.get()
    battle = view["battles"]["ford"]
    return {
        "hp": {id: unit["hp"] for id, unit in view["units"].items()},
        "turn": [battle["round"], battle["turn"]],
        "phase": [view["campaign"]["cycle"], view["campaign"]["phase"]],
        "march": view["campaign"]["plans"]["red"]["orders"]["guards"]["move"],
        "story": [it["text"] for it in game["faction:red"].events() if it["type"] != "key_changed"],
    }


def freeze(server, folder):
    game = under_way(server)
    ok(say(game["faction:red"], "Yield the ford.", "faction:blue"))
    ok(game.gm.request("PUT", "/clock", json={"turn_timer": {"seconds": 600}}))
    ok(game.gm.request("POST", "/clock/commands", json={"type": "pause", "battle": "ford"}))
    export(game)  # So that both files hold a second secret.
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "export.zip").write_bytes(export(game))
    copied = server.data_dir / "frozen.db"
    copy(server.data_dir / "warcouncil.db", copied)
    (folder / "database.db.gz").write_bytes(gzip.compress(copied.read_bytes(), mtime=0))
    seats = {seat: {"token": it["token"]} for seat, it in game.seats.items()}
    known = {"id": game.id, "seats": seats, "facts": facts(game)}
    (folder / "game.json").write_text(json.dumps(known, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(Path(data)) as running:
        freeze(running, FROZEN / f"database-{versions()[0]}-export-{FORMAT}")
