"""Hide, Build, Recover, Transfer and Rally."""

import pytest

from tests.support.text_campaign import BLUE, RED, SPECTATOR, act, at, go, hold, refused, war

FOREST = {"terrain": "forest"}
ENGINEER = {"tags": ["Engineer"]}
WORN = {"hp": 6, "cp": 2, "base_cp": 2, "skills": {"morale": 3}, "morale": 1}


def build(project, **more):
    return act("build", project=project, **more)


@pytest.mark.parametrize(
    ("province", "rules"),
    [
        (FOREST, {}),
        ({"terrain": "urban"}, {}),
        ({"ruins": True}, {}),
        ({}, {"hiding_terrain": ["open"]}),
    ],
)
def test_a_unit_hides_in_fitting_terrain(province, rules):  # C5
    game = war("p", p=province, rules=rules, A="p")
    assert game.cycle({"A/hide-intelligence": 10}, A=hold("hide"))["A"].hidden


def test_hiding_goes_by_where_the_unit_ends():  # C5
    with refused("no_hiding_place", "C5"):
        war("p-q", p=FOREST, A="p").order(A=go("q", "hide"))


@pytest.mark.parametrize(("roll", "suggestion"), [(11, "approve"), (10, "refuse")])
def test_hiding_is_suggested_by_intelligence_against_the_best_enemy_that_sees(
    roll, suggestion
):  # C5
    game = war(
        "p-q-r-s-t-u",
        p=FOREST,
        A=at("p", skills={"intelligence": 1}),
        B=at("q", vision=9),
        a=at("r", vision=2),
        b=at("u", vision=4),
    )
    game.until("execution", {"A/hide-intelligence": roll}, A=hold("hide"))
    assert game.state.requests["hide:A"].suggestion == suggestion
    assert not game.cycle().heard(RED).of("check")


def test_hiding_lasts_until_the_unit_moves_or_fights():  # C5
    game = war("p-q r-s", A=at("p", hidden=True), B=at("r", hidden=True), a="s").cycle()
    assert [game[id].hidden for id in "AB"] == [True, True]
    game.cycle(A=go("q"), a=go("r"))
    assert [game[id].hidden for id in "AB"] == [False, False]


def test_failing_to_hide_again_does_not_give_a_hidden_unit_away():  # C5
    game = war("p", p=FOREST, A=at("p", hidden=True))
    assert game.cycle({"A/hide-intelligence": 1}, A=hold("hide"))["A"].hidden


@pytest.mark.parametrize(
    ("project", "rules", "work", "field", "value"),
    [
        ("fortification", {}, 3, "works", "fortified"),
        ("fortification", {"projects": {"fortification": 2}}, 2, "works", "fortified"),
        ("trenches", {}, 2, "works", "trenched"),
        ("road_repair", {}, 2, "cost", 1),
        ("base", {}, 4, "hub", "base"),
    ],
)
def test_a_project_keeps_its_progress_until_it_is_done(project, rules, work, field, value):  # C5
    game = war("p", p={"cost": 3}, rules=rules, A=at("p", **ENGINEER))
    for _ in range(work):
        assert getattr(game.game.provinces["p"], field) != value
        assert not game.seen(BLUE).campaign.projects
        game.cycle(A=hold(build(project))).cycle()
    assert getattr(game.seen(SPECTATOR).provinces["p"], field) == value
    assert not game.state.projects


def test_build_repeats_as_cp_allow_and_a_fast_builder_does_more():  # C5
    game = war("p", A=at("p", build=2, cp=2)).cycle(A=hold(build("base"), build("base")))
    assert game.game.provinces["p"].hub == "base"


def test_a_bridge_built_from_both_banks_opens_the_border_both_ways():  # C5
    game = war("p~q", A=at("p", **ENGINEER), B=at("q", **ENGINEER))
    game.cycle(A=hold(build("bridge", toward="q")), B=hold(build("bridge", toward="p")))
    assert game.cycle(A=go("q"), B=go("p")).where == {"A": "q", "B": "p"}


def test_a_project_that_the_gm_names_is_built_and_goes_with_its_rule():  # C5
    game = war("p", rules={"projects": {"shrine": 2}}, A=at("p", **ENGINEER))
    assert [it.work for it in game.cycle(A=hold(build("shrine"))).state.projects.values()] == [1]
    assert not game.house_rules(projects={"shrine": None}).seen(RED).campaign.projects


@pytest.mark.parametrize(
    ("sheet", "action", "code"),
    [
        ({}, build("base"), "not_a_builder"),
        (ENGINEER, build("moon"), "unknown_project"),
        (ENGINEER, build("bridge"), "no_far_bank"),
        (ENGINEER, build("bridge", toward="q"), "already_built"),
        (ENGINEER, build("road_repair"), "already_built"),
    ],
)
def test_what_cannot_be_built_is_refused(sheet, action, code):  # C5
    with refused(code, "C5"):
        war("p-q", A=at("p", **sheet)).order(A=hold(action))


def test_recover_gives_one_hp_and_full_morale_every_other_cycle():  # C5
    game = war("p", red="p", A=at("p", shaken=True, **WORN)).cycle(A=hold("recover"))
    assert (game.hp["A"], game["A"].morale, game["A"].shaken) == (7, 3, False)
    with refused("recovered_lately", "C5"):
        game.order(A=hold("recover"))
    assert game.cycle().cycle(A=hold("recover")).hp["A"] == 8


def test_recover_needs_friendly_ground_and_stops_at_the_maximum():  # C5
    game = war("p-q", allied="red green", green="q", A=at("p", cp=2))
    with refused("not_safe", "C5"):
        game.order(A=hold("recover"))
    assert (game.cycle(A=go("q", "recover")).hp["A"], game["A"].recovered_in) == (10, 1)


@pytest.mark.parametrize(
    ("path", "why"), [("r", "It had to fight."), ("q", "It was out of supply.")]
)
def test_recover_fails_if_an_enemy_comes_or_cuts_the_line(path, why):  # C5
    game = war(
        "p-q-r q-s-r", red="pqr", p={"hub": "capital", "core": "red"}, A=at("r", **WORN), a="s"
    )
    game.cycle(A=hold("recover"), a=go(path))
    assert (game.hp["A"], game["A"].recovered_in) == (6, None)
    assert why in game.report(RED).text


@pytest.mark.parametrize(
    ("giver", "taker", "after"), [(10, 2, (6, 6)), (3, 2, (1, 4)), (10, 9, (9, 10))]
)
def test_a_transfer_leaves_the_giver_one_hp_and_the_taker_within_its_maximum(
    giver, taker, after
):  # C5
    game = war("p-q", allied="red green", A=at("p", hp=giver, armor=1), x=at("q", hp=taker))
    game.cycle(A=hold(act("transfer", target="x", hp=4, armor=2)))
    assert (game.hp["A"], game.hp["x"]) == after
    assert (game["A"].armor, game["x"].armor) == (0, 1)


def test_a_transfer_in_words_or_refused_or_out_of_reach_changes_nothing():  # C5
    game, gift = war("p-q-r", A="p", B=at("q", hp=5)), act("transfer", target="B", hp=2)
    game.cycle(A=hold(act("transfer", target="B", text="Maps")))
    game.until("execution", A=hold(gift)).answer("transfer:A", "refuse").cycle()
    assert game.cycle(A=hold(gift), B=go("r")).hp == {"A": 10, "B": 5}
    assert "too far away" in game.report(RED).text


@pytest.mark.parametrize("target", ["A", "a"])
def test_a_transfer_is_to_another_friendly_unit(target):  # C5
    with refused("not_a_friend", "C5"):
        war("p", A="p", a="p").order(A=hold(act("transfer", target=target, hp=1)))


@pytest.mark.parametrize(
    ("points", "roll", "after", "shaken"),
    [(2, 2, 3, False), (2, 3, 2, True), (0, 1, 1, False), (0, 2, 0, True), (3, 1, 3, False)],
)
def test_rally_succeeds_at_or_under_morale_and_always_on_a_one(points, roll, after, shaken):  # C5
    game = war("p", A=at("p", skills={"morale": 3}, morale=points, shaken=True))
    game.cycle({"A/rally": roll}, A=hold("rally"))
    assert (game["A"].morale, game["A"].shaken) == (after, shaken)


def test_rally_is_for_a_unit_that_is_shaken_damaged_or_below_its_rank():  # C5
    game = war("p", A="p", B=at("p", hp=9), C=at("p", skills={"morale": 1}, morale=0))
    game.order(B=hold("rally"), C=hold("rally"))
    with refused("nothing_to_rally", "C5"):
        game.order(A=hold("rally"))
