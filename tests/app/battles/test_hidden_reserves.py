"""The twin test: two games that differ only in Blue's reserves look alike to everyone else."""

from contextlib import ExitStack
from random import Random

import pytest

from tests.support.battle_api import ATTACK, BATTLE, END_TURN, play, refused, send, skirmish, unit

OUTSIDERS = ("faction:red", "champion:ada", "spectator")
SECRET_ORDER = {"type": "standing_orders", "unit": "bears", "retaliates": False}


@pytest.fixture
def twins(server):
    richer = skirmish(hp=200)
    richer["units"]["wolves"] = unit("Dire Wolves", "blue", "bo", 7)
    richer["units"]["bears"] = unit("Bears", "blue", "bo", 30)
    return server.new_game(skirmish(hp=200)), server.new_game(richer)


def all_it_can_learn(seat):
    """As raw text, since even the order of keys could tell."""
    reads = ["", "/events", "/battles/ford/options", "/battles/ford/options?unit=bears"]
    probes = [
        ATTACK | {"target": "bears"},
        ATTACK | {"target": "wolves"},
        SECRET_ORDER,
        END_TURN | {"reserves": [{"unit": "bears", "at": [0, 1]}]},
    ]
    answers = [seat.request("GET", path) for path in reads]
    answers += [send(seat, probe, since=1) for probe in probes]
    return [(answer.status_code, answer.text) for answer in answers]


def test_twins_give_the_same_views_events_options_refusals_and_frames(twins):
    plain, richer = twins
    assert plain["faction:blue"].get() != richer["faction:blue"].get()
    random = Random(1)
    with ExitStack() as stack:
        streams = {
            seat: [stack.enter_context(game[seat].stream(after=0)) for game in twins]
            for seat in OUTSIDERS
        }
        for step in range(18):
            secret = play(richer["champion:bo"], SECRET_ORDER | {"retaliates": bool(step % 2)})
            assert secret["events"]
            turn = plain.gm.get()["battles"][BATTLE]["turn"]
            seat = f"champion:{turn}"
            offered = plain[seat].get("/battles/ford/options")["options"]
            commands = [it["command"] for it in offered if not it["command"].get("reserves")]
            kind = ("attack", "move", "end_turn")[step % 3]
            command = random.choice([it for it in commands if it["type"] == kind] or commands)
            one, other = (play(game[seat], command) for game in twins)
            assert one == other or turn == "bo"
            for seat in OUTSIDERS:
                assert all_it_can_learn(plain[seat]) == all_it_can_learn(richer[seat])
                assert streams[seat][0].drain() == streams[seat][1].drain()
    assert richer["faction:blue"].get()["seq"] > richer["faction:red"].get()["seq"]


def test_a_hidden_unit_is_as_unknown_as_one_that_never_was(twins):
    plain, richer = (send(it["faction:red"], ATTACK | {"target": "bears"}) for it in twins)
    assert refused(plain, 404) == refused(richer, 404)


def test_a_reserve_is_known_once_it_comes_on(twins):
    _, game = twins
    for champion in ("ada", "abe"):
        play(game.gm, END_TURN | {"champion": champion})
    arrival = {"champion": "bo", "reserves": [{"unit": "bears", "at": [5, 1]}]}
    play(game["champion:bo"], END_TURN | arrival)
    units = game["faction:red"].get()["units"]
    assert units["bears"]["hp"] == 30
    assert "wolves" not in units
