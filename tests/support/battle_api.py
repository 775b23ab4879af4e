"""A small battle to play over the API, and what the server's tests share."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import psycopg

BATTLE = "ford"
AUDIENCES = ("gm", "spectator", "faction:red", "faction:blue")

ATTACK = {"type": "attack", "unit": "pikes", "target": "axes"}
ENGAGE = {"type": "engage", "unit": "pikes", "target": "axes"}
MOVE = {"type": "move", "unit": "scouts", "to": [1, 0]}
END_TURN = {"type": "end_turn", "champion": "ada", "round": 1}


def unit(name, faction, champion, hp):
    sheet = {"attack": 5, "defense": 12, "damage": "1d8+2", "speed": 2, "morale": 8}
    return {"name": name, "faction": faction, "champion": champion, "hp": hp, "battle": sheet}


def skirmish(hp=60):
    """Ada goes first, then Abe, who are both Red, then Bo. Lancers and Wolves are in reserve.

    .        scouts>  .       .      .  .
    (zone)   .        pikes>  <axes  .  (zone)
    (zone)   guards>  .       .      .  (zone)
    """
    return {
        "name": "At the ford",
        "factions": {"red": {"name": "Red"}, "blue": {"name": "Blue"}},
        "champions": {
            "ada": {"name": "Ada", "faction": "red", "initiative": 60},
            "abe": {"name": "Abe", "faction": "red", "initiative": 30},
            "bo": {"name": "Bo", "faction": "blue"},
        },
        "units": {
            "pikes": unit("Pikes", "red", "ada", hp),
            "scouts": unit("Scouts", "red", "ada", hp),
            "guards": unit("Guards", "red", "abe", hp),
            "lancers": unit("Lancers", "red", "ada", hp),
            "axes": unit("Axes", "blue", "bo", hp),
            "wolves": unit("Wolves", "blue", "bo", hp),
        },
        "battles": {
            BATTLE: {
                "width": 6,
                "height": 3,
                "initiator": {"factions": ["red"], "zones": [[0, 1], [0, 2]]},
                "defender": {"factions": ["blue"], "zones": [[5, 1], [5, 2]]},
                "placed": {
                    "pikes": {"at": [2, 1], "facing": "east"},
                    "scouts": {"at": [0, 0], "facing": "east"},
                    "guards": {"at": [1, 2], "facing": "east"},
                    "axes": {"at": [3, 1], "facing": "west"},
                },
            }
        },
    }


def set_hp(hp, unit="pikes"):
    """The GM may give this at any time, as often as it likes."""
    return {"type": "set_hp", "unit": unit, "hp": hp}


def send(seat, command, key=None, **params):
    headers = {"Idempotency-Key": key} if key else {}
    return seat.command(BATTLE, command, headers=headers, params=params)


def play(seat, command, key=None, **params):
    answer = send(seat, command, key, **params)
    assert answer.status_code == 200, answer.text
    return answer.json()


def random_command(seat, random, battle=BATTLE):
    """One of the seat's options, weighted towards fighting. None once the battle is closed."""
    kinds = {}
    for option in seat.get(f"/battles/{battle}/options")["options"]:
        kinds.setdefault(option["command"]["type"], []).append(option["command"])
    if not kinds:
        return None
    weights = [{"attack": 12, "engage": 4, "move": 3, "deploy": 8}.get(it, 1) for it in kinds]
    return random.choice(kinds[random.choices(list(kinds), weights)[0]])


def refused(answer, status, code=None):
    """Checks that the answer is a well-formed problem document, and gives that document."""
    assert answer.status_code == status, answer.text
    assert answer.headers["content-type"] == "application/problem+json"
    problem = answer.json()
    assert problem["status"] == status
    assert problem["detail"]
    assert problem["code"]
    assert code in (None, problem["code"]), problem
    return problem


def located(problem):
    """A problem's message, followed by the path of each field that the problem names."""
    fields = [error["field"] for error in problem.get("errors", ())]
    return " ".join([problem.get("detail") or problem["error"], *fields])


def eventually(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.03)


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def everything(game):
    """All that each audience can read."""
    return {seat: (game[seat].get(), game[seat].events()) for seat in AUDIENCES}


def patched(target, patch):
    """RFC 7396, written out so as not to check the server against its own library."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = patched(result.get(key), value)
    return result


def sql(server, statement, *parameters):
    if server.database:
        with psycopg.connect(server.database) as connection:
            cursor = connection.execute(statement.replace("?", "%s"), parameters or None)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(server.data_dir / "warcouncil.db")) as connection, connection:
        return connection.execute(statement, parameters).fetchall()


def written_by(server):
    """Every byte in the server's data folder, its log included."""
    return b"".join(file.read_bytes() for file in server.data_dir.iterdir())
