"""The orders of a later cycle, after a rewind to an earlier one."""

from engine.history.rewind import GoBack
from tests.support.text_campaign import RED, act, amend, at, attack, go, hold, unit_sheet, war

RUBY = {"unit": "A", "abilities": {"writ": {"name": "Writ", "effect": {"cp": 1}}}}


def go_back(game, past):
    plans = {str(game.state.cycle): game.state.plans}
    return game.send(GoBack(before=1, past=past, plans=plans, seqs={}))


def test_abilities_come_back_with_the_orders_that_rely_on_them():
    game = war("p-q", A="p", ruby=RUBY)
    past = game.until("execution", A=go("q")).game
    given = game.cycle().use(("writ", "A")).order(A=hold("entrench")).state.plans["red"]
    assert go_back(game, past).cycle().state.plans["red"] == given
    assert not game.game.backstage.set_aside


def test_what_was_only_carried_over_follows_the_new_course_of_the_war():
    game = war("p-q-r-s", A="p", a="s")
    levy = game.propose("Levy")
    past = game.until("execution", A=go("q", onward="r")).game
    assert game.cycle().filed("A").move == ("r",)
    go_back(game, past).edit(amend("a", province="q"))
    plans = game.gm("answer_narrative", orders=[levy], text="No.").cycle().state.plans["red"]
    assert (plans.orders, plans.narrative) == ({}, {})


def test_an_order_outlasts_its_target_and_the_loss_of_one_is_told():
    game = war("p-q", A=at("p"))
    past = game.until("execution").game
    game.cycle().edit(*(act("add_unit", id=id, unit=unit_sheet(id, "p")) for id in "Ba"))
    go_back(game.order(A=hold(attack("a")), B=hold("dig_in")), past).cycle()
    assert [(action.type, action.target) for action in game.filed("A").actions] == [
        ("attack", None)
    ]
    assert "cost you 1 order" in [event for event in game.heard(RED) if event.news][-1].text
