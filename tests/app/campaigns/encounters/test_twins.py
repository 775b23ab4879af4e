"""The twin test, for traps and for other factions' battles."""

from contextlib import ExitStack, contextmanager

import pytest

from tests.support.battle_api import MOVE, play, skirmish
from tests.support.campaign_api import ok, order, step
from tests.support.encounter_api import (
    BATTLE,
    CLOSE,
    OUTSIDERS,
    RED_WINS,
    YARD,
    before_the_wood,
    form_up,
    give,
    meet_in_the_wood,
    prepare,
    set_terms,
    start,
    to_the_board,
)

PIT = [3, 1]
REFUSED = [
    prepare("pit", PIT),
    prepare("barricade", PIT) | {"side": "initiator"},
    {"type": "unprepare", "side": "initiator", "feature": "trap-blue-D2"},
    {"type": "remove_feature", "feature": "trap-blue-D2"},
    {"type": "take_back", "unit": "guards"},
    {"type": "move", "unit": "guards", "to": [5, 2]},
    {"type": "open_to_all"},
]


def all_it_can_learn(seat):
    """As raw text, since even the order of keys could tell."""
    answers = [seat.request("GET", path) for path in ("", "/events", "/supply")]
    answers += [seat.request("GET", f"/battles/{it}/options") for it in (BATTLE, "brawl")]
    answers += [seat.command(BATTLE, it) for it in REFUSED]
    answers += [seat.command("brawl", CLOSE), start(seat)]
    return [(answer.status_code, answer.text) for answer in answers]


@contextmanager
def watching(twins, seats):
    """Gives a check that the seats cannot tell the twins apart, though the GM can."""
    with ExitStack() as stack:
        streams = [
            [stack.enter_context(it[seat].stream(after=0)) for it in twins] for seat in seats
        ]

        def alike():
            plain, other = twins
            assert plain.gm.get() != other.gm.get()
            for seat, (one, two) in zip(seats, streams, strict=True):
                assert all_it_can_learn(plain[seat]) == all_it_can_learn(other[seat])
                assert repr(one.drain()) == repr(two.drain())
            return True

        yield alike


@pytest.fixture
def twins(server):
    return server.new_game(before_the_wood()), server.new_game(before_the_wood())


def test_a_trap_is_unknown_until_it_is_sprung(twins):
    for game in twins:
        give(to_the_board(game, board=YARD).gm, {"type": "open_to_all"})
    blue = twins[1]["faction:blue"]
    with watching(twins, ("faction:red", "spectator")) as alike:
        [laid] = give(blue, prepare("pit", [4, 2]))["events"]
        give(blue, {"type": "unprepare", "side": "defender", "feature": laid["feature"]})
        give(blue, prepare("pit", PIT))
        assert alike()
        for game in twins:
            form_up(game)
        give(
            twins[1].gm, {"type": "add_feature", "kind": "pitch", "at": [2, 2], "side": "defender"}
        )
        past_it = {"type": "move", "unit": "archers", "to": [3, 0]}
        one, other = (give(game["faction:red"], past_it) for game in twins)
        assert one == other
        assert alike()
    onto_it = {"type": "move", "unit": "guards", "to": PIT}
    one, other = (give(game["faction:red"], onto_it)["events"] for game in twins)
    assert ["trap" in [it["type"] for it in events] for events in (one, other)] == [False, True]


def test_outsiders_cannot_tell_that_an_encounter_went_to_the_board(twins):
    plain, other = map(meet_in_the_wood, twins)
    with watching(twins, OUTSIDERS) as alike:
        ok(set_terms(other.gm, on_board=True, board=YARD))
        step(plain)
        step(other)
        assert alike()
        form_up(other)
        give(other["faction:red"], {"type": "parley", "side": "initiator", "text": "Yield!"})
        assert alike()
        give(other.gm, RED_WINS)
        give(other.gm, CLOSE)
        assert alike()


def test_outsiders_cannot_tell_that_others_fought_a_roster_battle(twins):
    gm = twins[1].gm
    with watching(twins, OUTSIDERS) as alike:
        ok(start(gm))
        assert alike()
        give(gm, RED_WINS, "brawl")
        give(gm, CLOSE, "brawl")
        assert alike()


def test_a_battle_shows_its_sides_nothing_else_of_the_cycle(twins):
    ok(order(twins[1]["faction:green"], "wardens", {"move": ["ford"]}))
    with watching(twins, ("faction:red",)) as alike:
        for game in twins:
            form_up(to_the_board(game, board=YARD))
        assert alike()
        for game in twins:
            give(game.gm, RED_WINS)
            give(game.gm, CLOSE)
        assert alike()


def test_a_trap_that_the_gm_lays_does_not_show_by_ending_the_enemys_take_backs(server):
    plain, other = twins = server.new_game(skirmish()), server.new_game(skirmish())
    for game in twins:
        play(game["faction:red"], MOVE)
    play(other.gm, {"type": "add_feature", "kind": "pit", "at": [4, 0], "side": "defender"})
    assert plain["faction:red"].get() == other["faction:red"].get()
