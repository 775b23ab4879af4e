"""Two games that differ only in a secret look the same to those who must not know it."""

import pytest

from engine.campaign.orders.planning import GiveOrder, SetReady
from engine.campaign.phases.reports import WriteReport
from engine.core.record import dump, load
from engine.core.refusal import Refusal
from engine.decide import decide
from engine.encounters.commands import Advance
from engine.messages import Say
from engine.visibility import known
from tests.support.text_campaign import (
    BLUE,
    GREEN,
    RED,
    SPECTATOR,
    act,
    amend,
    at,
    attack,
    change,
    go,
    hold,
    remove,
    war,
)

PROBES = (go("q"), go("qr"), go("q", attack("a")), hold(act("transfer", target="a", hp=1)))


def position(**more):
    return war(
        "p-q-r-s-t",
        **{
            "allied": "red green",
            "red": "pq",
            "blue": "st",
            "p": {"hub": "capital", "core": "red"},
            "t": {"terrain": "forest"},
        }
        | {"A": at("p", speed=2), "x": "p", "a": "s", "b": "t"}
        | more,
    )


def outcome(attempt):
    try:
        return attempt()
    except Refusal as refusal:
        return type(refusal), refusal.code, refusal.detail


def experience(game, actor):
    """All that the actor can find out."""
    orders = [
        load(GiveOrder, {"cycle": game.state.cycle, "unit": unit, "order": order})
        for unit in "Aa"
        for order in PROBES
    ]

    def answer(command):
        after, told = decide(game.game, actor, command, game.dice)
        return known(after, actor.audience), [it for it, to in told if actor.audience in to]

    return (
        dump(game.seen(actor)),
        game.heard(actor),
        [outcome(lambda it=it: answer(it)) for it in orders],
        actor == RED
        and (outcome(lambda: game.menu("A")), outcome(lambda: game.menu("A", "t")), game.line("A")),
    )


def assert_twins(one, other, last="narration"):
    assert one.game != other.game or one.told != other.told
    while True:
        for actor in (RED, SPECTATOR):
            assert experience(one, actor) == experience(other, actor)
        if one.state.phase == last:
            return
        for game in (one, other):
            game.do(Advance, leaving=game.state.phase, accept_suggestions=True)


def note(about, subject, seen_by):
    return act(
        "add_note",
        note={"about": about, "subject": subject, "title": "Gold", "value": 5, "seen_by": seen_by},
    )


SECRETS = {
    "an enemy's order": lambda game: game.order(a=go("t", "dig_in")),
    "an ally's second thoughts": lambda game: game.order(x=hold("dig_in")).order(x=None),
    "an ally's narrative order": lambda game: game.propose("Betray them", GREEN),
    "an enemy's readiness": lambda game: game.do(SetReady, BLUE, seat="1", ready=True),
    "a private message": lambda game: game.send(Say(text="Psst", to="faction:green"), BLUE),
    "a message to the gm": lambda game: game.send(Say(text="Psst", to="gm"), GREEN),
    "a gm's note": lambda game: game.edit(note("unit", "A", "gm")),
    "an enemy's treasury": lambda game: game.edit(note("faction", "blue", "faction")),
    "an open note on a fogged unit": lambda game: game.edit(note("unit", "a", "everyone")),
    "an edit of a fogged unit": lambda game: game.edit(amend("a", hp=2)),
    "a fogged unit's removal": lambda game: game.edit(remove("unit", "a")),
    "a pact between others": lambda game: game.edit(
        act("relate", factions=["blue", "green"], relation="neutral")
    ),
    "a scheduled edit": lambda game: game.edit(
        amend("A", hp=1), cycle=5, text="Plague", to="everyone"
    ),
    "a secret check": lambda game: game.gm(
        "check", unit="A", skill="culture", dc=5, secret=True, dice={"A/secret-culture": 9}
    ),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_leaves_no_trace_through_a_whole_cycle(secret):  # C12
    knowing = position()
    SECRETS[secret](knowing)
    assert_twins(position(), knowing)


@pytest.mark.parametrize(
    "difference",
    [{"a": "t"}, {"c": "s"}, {"c": at("q", hidden=True)}, {"a": at("s", vision=9, armor=3)}],
)
def test_fogged_and_hidden_units_leave_no_trace(difference):  # C12
    assert_twins(position(), position(**difference))


def test_a_seen_enemys_sheet_leaves_no_trace():  # C12
    assert_twins(
        position(a="r", red="pqr", blue="t", b="r", B="s"),
        position(a=at("r", armor=3, base_cp=4), red="pqr", blue="t", b="r", B="s"),
    )


@pytest.mark.parametrize("orders", [{"x": go("q", "dig_in")}, {"a": go("r")}])
def test_orders_and_their_results_are_secret_until_narration_even_from_allies(orders):  # C1
    assert_twins(position(), position().order(**orders), last="resolution")


@pytest.mark.parametrize("phase", ["execution", "resolution"])
@pytest.mark.parametrize(
    "edit",
    [
        amend("A", hp=2),
        remove("unit", "A"),
        remove("province", "q"),
        remove("faction", "blue"),
        change("faction", "blue", set={"name": "Azure"}),
        note("faction", "red", "everyone"),
        act("reveal", what="unit", id="a"),
    ],
)
def test_an_edit_is_unpublished_until_narration(edit, phase):  # C1
    one, other = (position().until(phase, A=go("q")) for _ in range(2))
    assert_twins(one, other.edit(edit), last="resolution")


def test_an_answer_and_an_edited_report_are_unpublished_until_narration():  # C1
    one, other = position(), position()
    id, _ = one.propose("Levy"), other.propose("Levy")
    other.until("resolution").gm("answer_narrative", orders=[id], text="Yes")
    assert_twins(
        one.until("resolution"), other.do(WriteReport, faction="red", text="Hm"), last="resolution"
    )
