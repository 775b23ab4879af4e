"""Whatever a faction is told outside a cycle's results is news, and is in its next report."""

import pytest

from engine.campaign.phases.reports import WriteReport, drafts
from engine.encounters.commands import Advance
from tests.support.text_campaign import (
    BLUE,
    GREEN,
    RED,
    SPECTATOR,
    act,
    amend,
    at,
    change,
    go,
    hold,
    refused,
    remove,
    war,
)


def position():
    game = war("p-q-r-s", red="pq", blue="s", A="p", B="q", a="s")
    game.propose("Levy")
    return game


def news(game, actor):
    return [event.text for event in game.heard(actor) if event.news]


def answer(game):
    game.gm("answer_narrative", orders=list(game.state.plans["red"].narrative), text="They come.")


FOR_RED = {
    "They come.": answer,
    "A passed a check": lambda game: game.gm(
        "check", unit="A", skill="culture", dc=5, dice={"A/called-culture": 9}
    ),
    "A plague": lambda game: game.edit(text="A plague", to=["red"]),
    "The GM removed B.": lambda game: game.edit(remove("unit", "B")),
    "moved B from Q to P": lambda game: game.edit(amend("B", province="p")),
    "B left the map with Q.": lambda game: game.edit(remove("province", "q")),
    "are now allied": lambda game: game.edit(
        act("relate", factions=["red", "green"], relation="allied")
    ),
    "revealed a to Red": lambda game: game.edit(act("reveal", what="unit", id="a", to="red")),
}


@pytest.mark.parametrize("phase", ["planning", "execution", "resolution", "narration"])
@pytest.mark.parametrize("words", FOR_RED)
def test_it_is_marked_and_is_in_its_readers_next_report_alone(words, phase):  # C6
    game = position().until(phase)
    FOR_RED[words](game)
    assert any(words in text for text in news(game, RED)) != game.state.holds_results
    if phase == "narration":
        game.until("planning")
    game.until("narration")
    assert sum(words in text for text in news(game, RED)) == 1
    assert game.report(RED).text.partition("## Tidings")[2].count(words) == 1
    for outsider in (BLUE, SPECTATOR):
        assert words not in game.report(outsider).text
    assert words not in game.until("planning").until("narration").report(RED).text


@pytest.mark.parametrize("words", [words for words in FOR_RED if "with Q" not in words])
def test_another_factions_news_leaves_no_trace(words):  # C12
    twins = position(), position()
    FOR_RED[words](twins[1])
    for game in twins:
        game.edit(text="Snow", to="everyone").cycle()
    for outsider in (BLUE, SPECTATOR):
        one, other = ((game.seen(outsider), game.heard(outsider)) for game in twins)
        assert one == other


def test_orders_results_and_the_gms_secrets_are_no_news():  # C6
    game = position().edit(text="A reminder")
    game.gm("check", unit="A", skill="culture", dc=5, secret=True, dice={"A/secret-culture": 9})
    assert not [event for event in game.cycle(B=go("r")).heard() if event.news]


def test_what_was_scheduled_and_a_march_that_broke_off_are_news_of_the_next_cycle():  # C6
    game = war("p-q-r", A="p", a="q").edit(text="The thaw", to="everyone", cycle=2)
    game.cycle(A=go("q", onward="r"))
    assert news(game, RED) == ["The thaw", "A broke off the march to R: give new orders."]
    assert "\n\n".join(news(game, RED)) in game.until("narration").report(RED).text
    assert "The thaw" in game.report(SPECTATOR).text


@pytest.mark.parametrize("phase", ["planning", "resolution"])
def test_changed_house_rules_are_news_at_once(phase):  # C6
    game = position().until(phase).house_rules(cycle_length="a month")
    assert game.heard(GREEN).one("rules_changed").news
    assert game.until("narration").report(GREEN).text.count("a month") == 1


def test_news_outlasts_a_rewritten_report_and_reading_the_drafts():  # C6
    game = position().edit(text="Early", to=["red"]).until("resolution")
    game.edit(text="Late", to=["red"]).edit(text="Snow", to=["blue"])
    assert "Early\n\nLate" in drafts(game.game, game.dice)["faction:red"].draft
    game.do(WriteReport, faction="red", text="All is well.").until("narration")
    assert (game.report(RED).text, news(game, RED)) == ("All is well.", ["Early", "Late"])
    assert not game.game.backstage.news


def test_an_edit_is_told_in_names():  # C6
    game = position().edit(change("province", "q", set={"owner": "blue", "neighbors": ["p"]}))
    game.edit(amend("A", champion="ruby", actions={"x1": {"name": "Raid"}}))
    province, unit = news(game, RED)
    assert province == (
        "The owner of Q changed from Red to Blue. The neighbours of Q changed from P and R to P."
    )
    assert unit == "A gained the action Raid. The GM set the champion of A to Ruby."


# The end


@pytest.mark.parametrize("phase", ["planning", "execution", "resolution", "narration"])
def test_the_last_word_and_all_unreported_news_are_in_a_last_report(phase):  # C1
    game = position().until(phase).edit(text="A plague", to=["red"]).gm("end", text="Peace.")
    assert news(game, RED) == ["A plague", "The campaign has ended. Peace."]
    assert game.report(RED).last
    assert "\n\n".join(news(game, RED)) in game.report(RED).text
    assert "Peace." in game.report(SPECTATOR).text


def test_ending_in_resolution_settles_the_cycle_and_publishes_the_gms_rewrite():  # C1
    game = position().until("resolution", B=go("r"))
    game.do(WriteReport, faction="blue", text="All is lost.").gm("end", text="Peace.")
    assert "B marched from Q to R." in game.report(RED).text
    assert game.seen(RED).provinces["r"].owner == "red"
    assert game.report(BLUE).text == "All is lost.\n\nPeace."


def test_ending_in_execution_reports_the_moves_and_rulings_and_fights_nothing():  # C1
    raider = at("p", actions={"raid": {"name": "Raid"}})
    game = war("p-q", A=raider, B=at("p", offense="1d6"), a="q")
    game.until("execution", A=hold(act("special", action="raid")), B=go("q"))
    game.answer("special:A", "approve", words="Barns burn.").gm("end")
    assert "B marched from P to Q." in game.report(RED).text
    assert "Barns burn." in game.report(RED).text
    assert game.hp["a"] == 10


# Edited reports


def publish(game):
    return game.do(Advance, leaving="resolution", accept_suggestions=True, check_reports=True)


def test_publishing_can_be_refused_while_an_edited_report_is_outdated():  # C1
    game = position().until("resolution")
    read = drafts(game.game, game.dice)["faction:red"].draft_hash
    game.do(WriteReport, faction="red", text="B stands.").edit(remove("unit", "B"))
    with refused("reports_outdated", "C1"):
        publish(game)
    game.do(WriteReport, faction="red", text="B still stands.", draft_hash=read)
    with refused("reports_outdated", "C1"):
        publish(game)
    game.do(WriteReport, faction="red", text="B is gone.")
    assert publish(game).report(RED).text == "B is gone."
