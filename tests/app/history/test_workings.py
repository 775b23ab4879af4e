"""Whatever the rules really tell of passes the check of a dice record's results."""

from app.history.dice_audit.workings import faults_in, working_of
from engine.core.dice import Roll
from engine.core.record import dump
from tests.support import random_battles as random_play
from tests.support import random_campaigns as random_war


def test_every_result_of_random_play_follows_from_its_dice():
    games = [
        *(random_play.play(random_play.siege(seed), seed, limit=120) for seed in range(6)),
        *(random_play.play(random_play.skirmish(seed), seed) for seed in range(3)),
        *(random_war.play(random_war.border_war(seed), seed, cycles=3) for seed in range(6)),
    ]
    events = [event for steps in games for step in steps for event, _ in step.told if event.rolls]
    seen = set()
    for event in events:
        if working := working_of(dump(event), event.rolls):
            natural = getattr(event, "natural", None)
            assert not list(faults_in(working, event.rolls, natural, event.text)), event
            if working.kind not in ("morale", "siege"):
                assert list(faults_in(working, event.rolls, natural, "It won, for 999 damage."))
            seen |= {working.kind, working.d20 and working.d20.edge}
    kinds = {"initiative", "attack", "siege", "morale", "check", "shot", "trap"}
    assert seen >= kinds | {"advantage"}


def test_disadvantage_must_go_by_the_lower_die():
    rolls = [Roll(label=f"a/gm-morale/{n}", dice="1d20", faces=(3 + 10 * n,)) for n in (0, 1)]

    def faults(natural):
        check = {"type": "check", "skill": "morale", "edge": "disadvantage", "modifiers": {}}
        working = working_of(check | {"total": natural, "dc": 2, "passed": True}, rolls)
        text = f"A passed a check of Morale with disadvantage: {natural} against 2."
        return list(faults_in(working, rolls, natural, text))

    assert faults(3) == []
    assert faults(13)[0] == "its d20 is 13, but its dice give 3"
