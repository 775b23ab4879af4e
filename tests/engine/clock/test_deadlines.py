from datetime import datetime

import pytest

from app.core.wall_clock import next_weekly
from engine.campaign.orders.planning import SetReady
from engine.campaign.phases.cycle import EndCampaign
from engine.clock.commands import ExtendCountdown, PauseCountdown, ResumeCountdown
from engine.clock.timed_commands import PassDeadline, RunCycle, due_command
from engine.core.record import dump
from engine.core.refusal import Illegal, Malformed
from engine.encounters.commands import Advance
from engine.history.pause import Resume
from engine.history.rewind import GoBack
from engine.model.clock import DAY
from tests.support.clock import START, Timed
from tests.support.text_battle import GM
from tests.support.text_campaign import GREEN, RED, at, go, war

WEEK = 7 * DAY
SOON = START + 100


def apart():
    return war("p-q-r-s-t", A=at("p", champion="ruby"), a="t")


def phase(game):
    return game.game.campaign.cycle, game.game.campaign.phase


def step(game, times=1):
    for _ in range(times):
        cycle, leaving = phase(game)
        game.do(Advance, cycle=cycle, leaving=leaving, accept_suggestions=True)
    return game


def ready(game, seat, faction=None):
    cycle = game.game.campaign.cycle
    return game.do(SetReady, game.seats[seat], cycle=cycle, seat=seat, faction=faction, ready=True)


@pytest.mark.parametrize(
    ("advance", "reached"),
    [
        (None, (1, "planning")),
        ({"when_due": False}, (1, "planning")),
        ({"to": "execution"}, (1, "execution")),
        ({}, (1, "narration")),
        ({"to": "planning"}, (2, "planning")),
    ],
)
def test_the_cycle_runs_as_far_as_it_is_set_to_when_time_is_up(advance, reached):
    game = Timed(apart(), deadline=SOON, advance=advance)
    assert (phase(game.wait(99)), game.wake_at) == ((1, "planning"), SOON)
    assert (phase(game.wait(1)), game.wake_at) == (reached, None)
    assert [it.change for it in game.heard(RED).of("clock")] == ["set", "passed"]


def test_a_timed_command_acts_once_and_only_in_its_own_cycle():
    game = Timed(apart(), deadline=SOON, weekly_in="UTC", advance={"to": "planning"})
    passing = PassDeadline(cycle=1, missed=False)
    running = RunCycle(cycle=1, advancing=game.clock.settings.advance, all_ready=False)
    with pytest.raises(Illegal, match="No deadline is passing"):
        game.send(passing)
    game.wait(100).now += WEEK
    for command in (passing, running):
        with pytest.raises(Illegal, match="That is for cycle 1"):
            game.send(command)


def meeting(goal, **advance):
    table = war("p-q-r-s-t-u-v", A="p", a="r", x="v").order(A=go("q"), a=go(goal))
    return Timed(table, deadline=SOON, weekly_in="UTC", advance=advance).wait(100)


def test_an_encounter_stops_the_cycle_at_execution_unless_the_gm_said_otherwise():
    assert phase(meeting("q")) == (1, "execution")
    assert phase(meeting("s")) == (1, "narration")
    assert phase(meeting("q", stop_at_encounters=False)) == (1, "narration")


def test_stopping_tells_a_player_nothing_but_the_phase():
    stopped, quiet = meeting("q"), meeting("s", to="execution")
    assert stopped.heard().of("clock")[-1].change == "stopped"
    assert stopped.heard(GREEN)[1:] == quiet.heard(GREEN)[1:]
    assert stopped.seen(GREEN).campaign == quiet.seen(GREEN).campaign
    assert stopped.seen(GREEN).cycle_run is None


def test_the_stop_shows_until_the_gm_advances_and_the_rest_is_then_run_by_hand():
    game = meeting("q")
    assert (game.seen(GM).cycle_run.stopped_by, game.wake_at) == ("encounter", None)
    assert (phase(step(game)), game.game.cycle_run) == ((1, "resolution"), None)


def go_back(game, past):
    return game.send(GoBack(before=1, past=past, plans=None, seqs={}), GM).wait(0)


@pytest.fixture
def half_run():
    """The clock has ended Planning, and given no further command yet."""
    game = Timed(apart(), deadline=SOON, advance={"to": "planning"})
    game.now = SOON
    for _ in range(2):
        game.send(due_command(game.game, game.seats, game.now, game.up_since))
    assert (phase(game), game.wake_at) == ((1, "execution"), 0)
    return game


def test_a_run_is_carried_on_after_any_outage_and_each_phase_acts_once(half_run):
    resolving = due_command(half_run.game, half_run.seats, SOON, START)
    with pytest.raises(Illegal, match="already Resolution"):
        half_run.send(resolving).send(resolving)
    half_run.up_since = SOON + WEEK
    assert (phase(half_run.wait(WEEK)), half_run.game.cycle_run) == ((2, "planning"), None)


def test_a_rewind_into_a_run_leaves_the_rest_of_the_cycle_to_the_gm(half_run):
    before_resolution = half_run.game
    game = go_back(half_run.wait(0), before_resolution).do(Resume)
    assert (phase(game), game.game.cycle_run.stopped_by) == ((1, "execution"), "rewind")


def test_taking_the_clock_away_ends_its_run(half_run):
    assert (phase(half_run.set()), half_run.game.cycle_run) == ((1, "execution"), None)


def test_time_is_never_up_without_a_deadline():
    when_due = {"when_ready": False}
    with pytest.raises(Malformed, match="without a deadline"):
        Timed(apart(), advance=when_due)
    [told] = Timed(apart(), advance={}).heard(RED).of("clock")
    assert told.text.endswith("Narration when all are ready.")
    game = Timed(apart(), deadline=SOON, advance=when_due)
    with pytest.raises(Malformed, match="without a deadline"):
        game.set(advance=when_due)
    spent = dump(game.wait(100).clock.settings)
    game.set(**spent, turn_timer={"seconds": 60})
    assert "time is up" not in game.heard(RED).of("clock")[-1].text


@pytest.mark.parametrize("resume", [Resume, ResumeCountdown])
@pytest.mark.parametrize(("wait", "weeks"), [(DAY, 0), (4 * DAY, 1)])
def test_a_weekly_deadline_keeps_its_date_through_a_rewinds_pause(resume, wait, weeks):
    first = START + 3 * DAY
    game = Timed(apart(), deadline=first, weekly_in="UTC", advance={})
    go_back(game, game.game).wait(wait).do(resume)
    assert (phase(game), game.wake_at) == ((1, "planning"), first + weeks * WEEK)
    assert ("moves to its next date" in game.heard(RED)[-1].text) == bool(weeks)


def test_a_single_deadline_keeps_the_time_that_it_had_left():
    game = Timed(apart(), deadline=SOON)
    assert go_back(game, game.game).wait(DAY).do(Resume).wake_at == SOON + DAY


def test_a_planning_that_was_ended_early_gets_its_own_deadline_back():
    game = Timed(apart(), deadline=SOON, weekly_in="UTC")
    first = game.game
    second = step(game.do(ExtendCountdown, seconds=60), 4).game
    assert go_back(game, first).do(Resume).wake_at == SOON + 60
    assert go_back(game, second).do(Resume).wake_at == SOON + WEEK
    assert go_back(game.wait(DAY), first).do(Resume).wake_at == SOON + WEEK


def test_a_series_that_stops_repeating_ends_with_the_date_under_way():
    game = Timed(apart(), deadline=SOON - WEEK, weekly_in="UTC").set(deadline=SOON - WEEK)
    assert (game.clock.settings.deadline, game.wake_at) == (SOON, SOON)


def test_all_are_ready_once_each_faction_on_the_map_is():
    game = Timed(apart(), advance={})
    assert phase(ready(game, "champion:ruby")) == (1, "planning")
    assert phase(ready(game, "gm", "blue")) == (1, "narration")


def test_a_champion_is_not_ready_for_a_teammate_who_has_a_seat():
    table = apart().edit(
        {"type": "add_champion", "id": "rose", "champion": {"name": "Rose", "faction": "red"}}
    )
    game = Timed(table, advance={})
    ready(ready(game, "faction:blue"), "champion:rose")
    assert phase(game) == (1, "planning")
    del game.seats["champion:ruby"]
    assert game.wake_at == 0
    assert phase(game.wait(0)) == (1, "narration")


def test_an_empty_map_does_not_run_by_itself():
    assert phase(Timed(war("p-q"), advance={})) == (1, "planning")


def test_a_pause_keeps_the_time_left_and_holds_those_who_are_ready():
    game = Timed(apart(), deadline=SOON, advance={}).wait(40).do(PauseCountdown)
    ready(game.wait(WEEK), "faction:red").do(ExtendCountdown, seconds=5)
    assert game.wake_at is None
    assert game.do(ResumeCountdown).wake_at == game.now + 65
    assert phase(ready(game.do(PauseCountdown), "faction:blue")) == (1, "planning")
    assert phase(game.do(ResumeCountdown)) == (1, "narration")


def test_an_extension_outlasts_other_settings_but_not_its_cycle():
    weekly = {"deadline": SOON, "weekly_in": "UTC"}
    game = Timed(apart(), **weekly).do(ExtendCountdown, seconds=DAY)
    assert game.set(**weekly, advance={"to": "planning"}).wake_at == SOON + DAY
    assert game.wait(100 + DAY).wake_at == SOON + WEEK


@pytest.fixture
def missed():
    game = Timed(apart(), deadline=SOON, advance={})
    game.up_since = SOON + 1
    ready(game.wait(500), "faction:red")
    assert (game.seen(RED).clock.orders.state, game.wake_at) == ("missed", None)
    return game


def test_a_missed_deadline_waits_until_the_gm_lets_it_stand(missed):
    assert phase(missed.wait(WEEK)) == (1, "planning")
    assert phase(missed.do(ResumeCountdown)) == (1, "narration")


def test_a_missed_deadline_is_extended_from_now(missed):
    assert missed.do(ExtendCountdown, seconds=60).wake_at == missed.now + 60


@pytest.mark.parametrize(("early", "weeks"), [(2 * DAY, 0), (600, 1), (-3 * WEEK - 5, 4)])
def test_a_new_planning_gets_the_first_weekly_deadline_that_is_a_day_away(early, weeks):
    first = START + 3 * DAY
    game = step(Timed(apart(), deadline=first, weekly_in="UTC"), 3)
    assert game.clock.orders is None
    step(game.wait(3 * DAY - early))
    assert (game.clock.orders.cycle, game.wake_at) == (2, first + weeks * WEEK)


@pytest.mark.parametrize(("delay", "wake_at"), [(99, SOON), (100, None)])
def test_a_deadline_set_in_narration_is_for_the_next_planning_if_that_comes_in_time(delay, wake_at):
    game = step(Timed(apart()), 3).set(deadline=SOON, advance={})
    assert game.wake_at is None
    assert (phase(step(game.wait(delay))), game.wake_at) == ((2, "planning"), wake_at)


def test_a_spent_clock_leaves_the_game():
    assert step(Timed(apart(), deadline=SOON)).clock is None
    assert Timed(apart(), deadline=SOON, weekly_in="UTC").do(EndCampaign).clock is None


@pytest.mark.parametrize(
    ("first", "after", "due"),
    [
        ("2027-03-19T18:00+01:00", "2027-03-26T18:00+01:00", "2027-04-02T18:00+02:00"),
        ("2027-10-29T18:00+02:00", "2027-11-05T17:30+01:00", "2027-11-05T18:00+01:00"),
        # Berlin has no 02:30 on 28 March.
        ("2027-03-21T02:30+01:00", "2027-03-22T00:00+01:00", "2027-03-28T03:30+02:00"),
        ("2027-03-21T02:30+01:00", "2027-03-28T03:30+02:00", "2027-04-04T02:30+02:00"),
    ],
)
def test_a_weekly_deadline_keeps_its_time_of_day_across_daylight_saving(first, after, due):
    first, after, due = (datetime.fromisoformat(it).timestamp() for it in (first, after, due))
    assert next_weekly(first, "Europe/Berlin", after) == due
