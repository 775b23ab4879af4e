"""Plays one seat in one battle: python bot.py URL GAME BATTLE, with the seat's token in $TOKEN.

It knows no rules. The socket says when something has changed, and the options say what it may do.
"""

import json
import math
import os
import sys
import time

import httpx
from websockets.sync.client import connect

PATIENCE = 40  # After this many rounds, it offers a ceasefire.


def worth(option, battle):
    """Higher is better. Ending the turn is worth 0, so nothing below that is ever chosen."""
    command = option["command"]
    match command["type"]:
        case "attack":
            return 100 + option["odds"]["expected_damage"]
        case "deploy" | "engage":
            return 50
        case "face" if option.get("opens"):
            return 1
        case "move" if not command["forced"] and not battle["units"][command["unit"]]["engaged"]:
            unit = command["unit"]
            gain = gap(battle, unit, battle["units"][unit]["at"]) - gap(battle, unit, command["to"])
            return 2 + gain if gain > 0 else -1
        case "end_turn" if not command["retreat"]:
            return len(command["reserves"]) / 10
        case "finish_preparation" | "finish_deployment" | "close":
            return 0
    return -1


def gap(battle, unit, square):
    """From a square to the unit's nearest enemy."""
    roster = battle["roster"]
    enemies = (
        it for id, it in battle["units"].items() if roster[id]["side"] != roster[unit]["side"]
    )
    return min((math.dist(square, enemy["at"]) for enemy in enemies), default=0)


def choose(menu, battle):
    if battle["round"] > PATIENCE:
        for extra in menu["extras"]:
            if extra["command"]["type"] == "offer_ceasefire":
                return extra["command"]
    return max(menu["options"], key=lambda option: worth(option, battle))["command"]


def merged(target, patch):
    """JSON Merge Patch (RFC 7396)."""
    if not isinstance(patch, dict):
        return patch
    target = target if isinstance(target, dict) else {}
    changed = target | {key: merged(target.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in changed.items() if value is not None}


def ask(http, method, path, body=None):
    """Waits and asks again after a 429 or a 503. The key keeps a command from counting twice."""
    key = {"Idempotency-Key": os.urandom(16).hex()}
    while (answer := http.request(method, path, json=body, headers=key)).status_code in (429, 503):
        time.sleep(int(answer.headers.get("Retry-After", 1)))
    return answer


def play(url, game, battle_id, token):
    root, headers = f"{url}/api/games/{game}", {"Authorization": f"Bearer {token}"}
    with (
        httpx.Client(base_url=f"{root}/battles/{battle_id}", headers=headers, timeout=30) as http,
        connect(f"ws{root.removeprefix('http')}/stream", max_size=None) as socket,
    ):
        socket.send(json.dumps({"token": token}))
        view, newest = {}, 0
        for message in map(json.loads, socket):
            view = message.get("view") or merged(view, message["patch"])
            for event in message["events"]:
                print(event["text"])
            battle = view["battles"][battle_id]
            if battle["stage"] in ("aftermath", "closed"):
                return
            if view["seq"] < newest:
                continue  # More updates are on their way.
            menu = ask(http, "GET", "/options").raise_for_status().json()
            newest = menu["seq"]
            if menu["options"] and newest == view["seq"]:
                answer = ask(http, "POST", "/commands", choose(menu, battle))
                if answer.status_code != 409:  # 409: someone was quicker, so an update is coming.
                    newest = answer.raise_for_status().json()["seq"]


if __name__ == "__main__":
    play(*sys.argv[1:], os.environ["TOKEN"])
