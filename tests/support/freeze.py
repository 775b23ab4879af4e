"""`python -m tests.support.freeze` adds the present formats to `tests/frozen`."""

import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from app.archive.format import FORMAT
from app.storage.backups import copy
from app.storage.migrations import versions
from app.storage.state_versions import VERSION
from tests.support.battle_api import play, set_hp
from tests.support.campaign_api import ok, say
from tests.support.exports import export, under_way
from tests.support.paths import FROZEN
from tests.support.rewinds import latest, resume, rewind
from tests.support.server import Server

HOUSE_RULES = {
    "campaign": {"morale_dc": 9, "cover": {"jungle": 2}, "hiding_terrain": ["jungle"]},
    "battle": {
        "structures": {"earthwork": {"hp": 33}},
        "traps": {"mine": {"name": "Mine", "damage": "3d6"}},
        "allowances": {"dug_in": {"mine": 1}},
    },
}
BRAWL = {
    "id": "brawl",
    "name": "Brawl",
    "initiator": {"factions": ["red"], "units": ["levy"]},
    "defender": {"factions": ["blue"], "units": ["wolves"]},
}


def facts(game):
    """What a later version must still show, whatever it adds to a view."""
    view = game.gm.get()
    battle, rules = view["battles"]["ford"], view["rules"]
    return {
        "hp": {id: unit["hp"] for id, unit in view["units"].items()},
        "turn": [battle["round"], battle["turn"]],
        "phase": [view["campaign"]["cycle"], view["campaign"]["phase"]],
        "march": view["campaign"]["plans"]["red"]["orders"]["guards"]["move"],
        "story": [it["text"] for it in game["faction:red"].events() if it["type"] != "key_changed"],
        "stages": {id: it["stage"] for id, it in view["battles"].items()},
        "rules": [
            rules["campaign"]["morale_dc"],
            rules["campaign"]["cover"],
            rules["battle"]["structures"]["earthwork"]["hp"],
            {id: trap["damage"] for id, trap in rules["battle"]["traps"].items()},
        ],
    }


def fight_a_brawl(game):
    ok(game.gm.request("POST", "/battles", json=BRAWL))
    for command in (set_hp(5, "wolves"), {"type": "declare_ceasefire"}, {"type": "close"}):
        ok(game.gm.command(BRAWL["id"], command))


def freeze(server, folder):
    game = under_way(server)
    ok(game.gm.request("PATCH", "/rules", json=HOUSE_RULES))
    fight_a_brawl(game)
    play(game.gm, set_hp(1, "axes"))
    rewind(game, latest(game))
    resume(game)
    ok(say(game["faction:red"], "Yield the ford.", "faction:blue"))
    ok(game.gm.request("PUT", "/clock", json={"turn_timer": {"seconds": 600}}))
    ok(game.gm.request("POST", "/clock/commands", json={"type": "pause", "battle": "ford"}))
    export(game)  # So that both files hold a second secret.
    folder.mkdir(parents=True)  # It fails where this would replace files that are frozen already.
    (folder / "export.zip").write_bytes(export(game))
    (folder / "dice-record.json").write_bytes(game["faction:red"].request("GET", "/record").content)
    copied = server.data_dir / "frozen.db"
    copy(server.data_dir / "warcouncil.db", copied)
    (folder / "database.db.gz").write_bytes(gzip.compress(copied.read_bytes(), mtime=0))
    seats = {seat: {"token": it["token"]} for seat, it in game.seats.items()}
    known = {"id": game.id, "seats": seats, "facts": facts(game)}
    (folder / "game.json").write_text(json.dumps(known, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as data, Server(Path(data)) as running:
        freeze(running, FROZEN / f"database-{versions()[0]}-state-{VERSION}-export-{FORMAT}")
