"""Rewinding a game of battles, and one battle alone."""

from tests.app.computer.test_computer import eventually
from tests.support.battle_api import (
    ATTACK,
    AUDIENCES,
    BATTLE,
    END_TURN,
    MOVE,
    patched,
    play,
    refused,
    send,
    set_hp,
    skirmish,
    sql,
    unit,
)
from tests.support.campaign_api import ok, say
from tests.support.computer_seats import hand_over, on_turn
from tests.support.rewinds import ask_rewind, latest, points, resume, rewind, rolls, verdict, world


def close(game):
    play(game.gm, {"type": "declare_ceasefire"})
    play(game.gm, {"type": "close"})


def two_battles():
    scenario = skirmish()
    scenario["champions"] |= {
        "cy": {"name": "Cy", "faction": "red", "initiative": 60},
        "di": {"name": "Di", "faction": "blue"},
    }
    ford = scenario["battles"][BATTLE]
    for side, faction in (("initiator", "red"), ("defender", "blue")):
        own = [id for id, it in scenario["units"].items() if it["faction"] == faction]
        ford[side]["units"] = own
    scenario["units"] |= {
        "bows": unit("Bows", "red", "cy", 9),
        "orcs": unit("Orcs", "blue", "di", 9),
    }
    scenario["battles"]["hill"] = ford | {
        "initiator": ford["initiator"] | {"units": ["bows"]},
        "defender": ford["defender"] | {"units": ["orcs"]},
        "placed": {"bows": ford["placed"]["pikes"], "orcs": ford["placed"]["axes"]},
    }
    return scenario


def test_every_seat_goes_back_and_the_log_only_grows(server, game, ada):
    then = {it: world(game[it]) for it in AUDIENCES}
    play(ada, ATTACK)
    ok(say(ada, "Ouch", "everyone"))
    play(ada, END_TURN)
    stored = sql(server, "select * from entries where game = ?", game.id)
    preview = game.gm.get("/rewind/preview", before=1)
    assert [it["position"] for it in preview["undone"]] == [3, 1]
    name = game.gm.get()["battles"][BATTLE]["name"]
    assert preview["to"] == f"{name} at round 1, the turn of Ada"
    with ada.stream() as stream:
        view = stream.next()["view"]
        rewind(game, 1)
        assert patched(view, stream.next()["patch"]) == ada.get()
    assert {it: world(game[it]) for it in AUDIENCES} == then
    assert sql(server, "select * from entries where game = ?", game.id)[:-1] == stored
    for seat in AUDIENCES:
        told = {it["type"]: it for it in game[seat].events()}
        assert (told["rewound"]["dice"], told["rewound"]["back_to"]) == ("same", 1)
        assert told["message"]["text"] == "Ouch"


def test_a_rewind_can_be_undone(game, ada):
    play(ada, ATTACK)
    after = world(game.gm)
    rewind(game, 1)
    assert [it["kind"] for it in points(game)] == ["rewind"]
    assert game.gm.get("/rewind/preview", before=2)["restored_count"] == 1
    rewind(game, 2)
    assert world(game.gm) == after
    assert [it["position"] for it in points(game)] == [3, 1]


def test_a_turn_is_found_by_its_first_command(game, ada):
    for command in (MOVE, END_TURN, END_TURN | {"champion": "abe"}):
        play(game.gm, command)
    turns = points(game, kind="turn")
    assert [it["position"] for it in turns] == [3, 1]
    assert "Abe" in turns[0]["title"]


def test_the_same_dice_fall_again_and_new_ones_do_not(game, ada):
    def fight():
        commands = [ATTACK, *(END_TURN | {"champion": it} for it in ("ada", "abe", "bo")), ATTACK]
        return [roll for it in commands for roll in rolls(play(game.gm, it)["events"])]

    first = fight()
    rewind(game, 1)
    play(game.gm, set_hp(59))
    assert fight() == first
    assert rewind(game, 1, dice="new")["dice"] == "new"
    assert fight() != first
    close(game)
    proof = verdict(ada)
    assert (proof.proved, proof.unchecked, proof.faults) == (len(rolls(ada.events())), {}, [])


def test_a_revealed_key_never_rolls_again(game, ada):
    play(ada, ATTACK)
    close(game)
    closed = game.gm.get()["battles"][BATTLE]
    assert game.gm.get("/rewind/preview", before=1)["new_dice_for"] == [closed["name"]]
    assert rewind(game, 1, dice="same")["dice"] == "new"
    undo = latest(game)
    hashes = {closed["dice_hash"], game.gm.get()["battles"][BATTLE]["dice_hash"]}
    play(ada, ATTACK)
    assert verdict(ada).unchecked
    rewind(game, undo)  # Closed again, which reveals the key that it had meanwhile.
    assert game.gm.get()["battles"][BATTLE] == closed
    assert (verdict(ada).unchecked, verdict(ada).faults) == ({}, [])
    rewind(game, 1)
    assert len(hashes | {game.gm.get()["battles"][BATTLE]["dice_hash"]}) == 3


def test_one_battle_goes_back_alone(server):
    game = server.new_game(two_battles())
    start = game.gm.get()
    first = rolls(play(game.gm, ATTACK)["events"])
    ok(game.gm.command("hill", set_hp(3, "orcs")))
    seq = game.gm.get()["seq"]
    assert game.gm.get("/rewind/preview", before=1, battle=BATTLE)["undone_count"] == 1
    rewind(game, 1, battle=BATTLE)
    now = game.gm.get()
    assert now["battles"][BATTLE] == start["battles"][BATTLE] | {"paused": True}
    assert now["units"] == patched(start["units"], {"orcs": {"hp": 3}})
    assert "paused" not in now.keys() | now["battles"]["hill"].keys()
    refused(send(game.gm, ATTACK, since=seq), 409, "rewound")
    ok(game.gm.command("hill", set_hp(4, "orcs"), params={"since": seq}))
    assert rolls(play(game.gm, ATTACK)["events"]) == first
    close(game)
    refused(ask_rewind(game.gm, 1, battle=BATTLE), 409, "battle_closed")


def test_a_write_from_before_a_rewind_is_refused(game, ada):
    seq = play(ada, MOVE)["seq"]
    rewind(game, 1)
    refused(send(ada, END_TURN, since=seq), 409, "rewound")
    ok(say(ada, "What happened?", "gm", params={"since": seq}))
    play(ada, END_TURN, since=seq + 1)


def test_refusals_and_repeats(game, ada):
    play(ada, MOVE)
    refused(ask_rewind(ada, 1), 403)
    for path in ("/rewind/points", "/rewind/preview?before=1"):
        refused(ada.request("GET", path), 403)
    refused(ask_rewind(game.gm, 2), 404, "unknown_point")
    refused(ask_rewind(game.gm, 0), 422)
    refused(ask_rewind(game.gm, 1, battle="moon"), 404, "unknown_battle")
    refused(game.gm.request("POST", "/rewind/resume"), 409, "not_paused")
    first, again = (ok(ask_rewind(game.gm, 1, {"Idempotency-Key": "k"}, dice="new")) for _ in "12")
    assert first == again
    assert game.gm.get()["seq"] == first["seq"]
    refused(ada.request("POST", "/rewind/resume"), 403)


def test_the_pause_and_the_new_secret_outlast_a_restart(mortal):
    game = mortal.new_game(skirmish())
    ok(game.gm.request("PUT", "/clock", json={"turn_timer": {"seconds": 600}}))
    play(game.gm, END_TURN)
    rewind(game, latest(game), dice="new")
    hand_over(game, "champion:ada")
    paused = game.gm.get()
    assert paused["clock"]["turns"][BATTLE]["state"] == "paused"
    mortal.kill()
    mortal.start()
    # By the time that the computer has played a turn elsewhere, it would have begun here.
    other = mortal.new_game(skirmish())
    hand_over(other, "champion:ada")
    eventually(lambda: other.gm.get()["seq"] > 2)
    hand_over(other, "champion:ada", computer=False)
    assert game.gm.get() == paused
    resume(game)
    assert game.gm.get()["clock"]["turns"][BATTLE]["state"] == "running"
    eventually(lambda: rolls(game.gm.events(paused["seq"])) or on_turn(game) != (1, "ada"))
    close(game)
    assert (verdict(game.gm).unchecked, verdict(game.gm).faults) == ({}, [])
