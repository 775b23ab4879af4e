from tests.support.battle_api import ATTACK, MOVE, play


def test_an_answer_is_what_the_log_holds_under_the_next_seq(ada):
    seq = ada.get()["seq"]
    answer = play(ada, MOVE)
    assert answer == {"seq": seq + 1, "events": ada.events(seq)}
    assert {event["seq"] for event in answer["events"]} == {seq + 1}


def test_an_attack_carries_its_numbers(ada):
    attack = next(it for it in play(ada, ATTACK)["events"] if it["type"] == "attack")
    assert (attack["kind"], attack["attacker"], attack["target"]) == ("attack", "pikes", "axes")
    assert attack.keys() >= {"text", "natural", "total", "defense", "outcome", "rolled", "damage"}
    assert ada.get()["units"]["axes"]["hp"] == 60 - attack["damage"]


def test_pages_hold_every_seq_once_and_split_none(long_game):
    gm = long_game.gm
    first = gm.get("/events")
    last = gm.get("/events", after=first["next"])
    assert "next" not in last
    seqs = [event["seq"] for event in first["events"] + last["events"]]
    assert seqs == sorted(seqs)
    assert set(seqs) == set(range(1, gm.get()["seq"] + 1))
    assert first["events"][-2]["seq"] == first["next"] < last["events"][0]["seq"]


def test_a_page_starts_just_after_the_seq_given(long_game):
    events = long_game.gm.events()
    assert long_game.gm.events(after=7) == [event for event in events if event["seq"] > 7]


def test_there_is_nothing_after_the_end(ada):
    seq = ada.get()["seq"]
    assert ada.get("/events", after=seq) == ada.get("/events", after=seq + 999) == {"events": []}
