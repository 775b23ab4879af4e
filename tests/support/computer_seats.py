"""Hands seats to the computer over the API."""

from tests.support.battle_api import BATTLE


def change(game, id, **fields):
    [seat] = (it for it in game.gm.get("/seats")["seats"] if it["id"] == id)
    actor = {key: seat[key] for key in ("name", "role", "faction", "champions") if key in seat}
    return game.gm.request("PUT", f"/seats/{id}", json=actor | fields)


def hand_over(game, seat, computer=True):
    assert change(game, seat, computer=computer).json()["computer"] == computer


def battle(game):
    return game.gm.get()["battles"][BATTLE]


def on_turn(game):
    now = battle(game)
    return now["round"], now.get("turn")
