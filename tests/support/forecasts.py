"""A duel to forecast, and the calls that run a forecast."""

import time


def duel(red_hp=60, terrain="......"):
    def unit(faction, hp):
        stats = {"attack": 5, "defense": 12, "damage": "1d6+3", "speed": 3, "morale": 8}
        return {"name": f"[b]{faction}", "faction": faction, "hp": hp, "battle": stats}

    battle = {
        "name": "Duel",
        "width": 6,
        "height": 2,
        "terrain": [terrain] * 2,
        "initiator": {"factions": ["red"], "zones": [[0, 0], [0, 1]]},
        "defender": {"factions": ["blue"], "zones": [[5, 0], [5, 1]]},
        "initiator_by_initiative": True,
    }
    return {
        "name": "Duel",
        "factions": {"red": {"name": "Red"}, "blue": {"name": "Blue"}},
        "units": {"giants": unit("red", red_hp), "levy": unit("blue", 6)},
        "battles": {"duel": battle},
    }


def forecast(seat, method="GET", **body):
    return seat.request(method, "/battles/duel/forecast", json=body or None)


def finished(seat):
    for _ in range(1200):
        if (job := forecast(seat).json())["state"] != "running":
            return job
        time.sleep(0.05)
    raise AssertionError("The forecast did not end.")
