"""Training, and other edits and reminders for a later cycle."""

from tests.support.text_campaign import RED, amend, change, refused, remove, war


def test_training_adds_to_the_rank_that_the_unit_has_when_its_cycle_begins():  # C6
    game = war("p", A="p").edit(change("unit", "A", add={"campaign.skills.morale": 1}), cycle=3)
    assert game.edit(amend("A", skills={"morale": 2})).cycle()["A"].skills == {"morale": 2}
    assert (game.cycle()["A"].skills, game["A"].morale, game.state.scheduled) == (
        {"morale": 3},
        3,
        {},
    )


def test_a_scheduled_edit_that_sets_and_adds_adds_only_once():  # C6
    edit = change(
        "unit", "A", set={"campaign.skills": {"tactics": 1}}, add={"campaign.skills.tactics": 1}
    )
    assert war("p", A="p").edit(edit, cycle=2).cycle()["A"].skills == {"tactics": 2}


def test_a_scheduled_decree_that_has_become_impossible_does_nothing_and_says_why():  # C6
    game = war("p", A="p", B="p").edit(amend("A", hp=1), amend("B", hp=1), cycle=2)
    (failed,) = game.edit(remove("unit", "B")).cycle().state.scheduled.values()
    assert (game.hp, failed.failure) == (
        {"A": 10},
        "Something that it names is no longer in the game.",
    )


def test_a_reminder_falls_due_and_stays_until_it_is_dismissed():  # C6
    game = war("p").edit(text="Winter", cycle=2)
    with refused("not_later", "C6"):
        game.edit(text="Autumn", cycle=1)
    ((id, reminder),) = game.cycle().cycle().state.scheduled.items()
    assert reminder.due
    assert not game.gm("unschedule", id=id).state.scheduled
    assert not game.heard(RED).of("news")


def test_edits_for_one_cycle_take_effect_in_the_order_they_were_scheduled():  # C6
    game = war("p", A="p").edit(amend("A", hp=3), cycle=2).edit(amend("A", hp=4), cycle=2)
    assert game.cycle().hp["A"] == 4


def test_a_lost_unit_finishes_no_training_but_can_be_brought_back():  # C6
    training = change("unit", "A", add={"campaign.skills.tactics": 1})
    game = war("p", A="p").edit(training, text="A finished training.", to=["red"], cycle=2)
    (failed,) = game.edit(amend("A", hp=0)).cycle().state.scheduled.values()
    assert (failed.failure, game["A"].skills) == ("A left the map, destroyed.", {})
    assert not game.heard(RED).of("news")
    with refused("unit_lost", "C6"):
        game.edit(training, cycle=3)
    assert game.edit(amend("A", hp=5, province="p"), cycle=3).cycle().where == {"A": "p"}
