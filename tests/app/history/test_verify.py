"""`warcouncil verify`, on the record of a whole battle."""

import json
from copy import deepcopy
from random import Random

import pytest
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.battle_api import patched, play, random_command, set_hp, skirmish
from tests.support.rewinds import rolls


@pytest.fixture(scope="module")
def fought(server):
    """Blue's record while the battle was open, its record afterwards, and how many rolls it saw."""
    game, random = server.new_game(skirmish(hp=14)), Random(1)
    blue = game["faction:blue"]
    play(game.gm, set_hp(13, "wolves"))
    play(game.gm, set_hp(12, "lancers"))
    for _ in range(40):
        if game.gm.get()["battles"]["ford"]["stage"] == "fighting":
            play(game.gm, random_command(game.gm, random))
    early = blue.get("/record")
    game.gm.command("ford", {"type": "declare_ceasefire"})  # Unless it has ended by itself.
    play(game.gm, {"type": "close"})
    return early, blue.get("/record"), len(rolls(blue.events()))


@pytest.fixture
def verify(tmp_path):
    def run(record):
        file = tmp_path / "record.json"
        file.write_text(json.dumps(record))
        return CliRunner().invoke(cli, ["verify", str(file)])

    return run


def test_it_proves_every_roll_and_lists_the_overrides(fought, verify):
    _, record, count = fought
    result = verify(record)
    assert result.exit_code == 0, result.output
    assert f"\n{count} rolls proved, 0 not checked." in result.output
    assert "The GM set the HP of Wolves to 13" in result.output
    assert "HP of Lancers" not in result.output


def test_it_lists_what_it_cannot_check(fought, verify):
    result = verify(fought[0])
    assert result.exit_code == 0
    assert "key is not revealed:\n  battle/ford: " in result.output
    assert "\n0 rolls proved" in result.output


def test_it_fails_if_one_face_is_altered(fought, verify):
    last = len(fought[1]["events"]) - 1
    for n in (0, last // 2, last):
        record = deepcopy(fought[1])
        faces = record["events"][n]["rolls"][-1]["faces"]
        faces[-1] = faces[-1] % 4 + 1
        result = verify(record)
        assert result.exit_code == 1
        assert "but its key gives" in result.output


@pytest.mark.parametrize(
    ("part", "field", "value", "fault"),
    [
        ("hashes", "seq", 2, "had no hash published before it"),
        ("hashes", "hash", "00" * 32, "matches no published hash"),
        ("keys", "key", "not hex", "matches no published hash"),
        ("keys", "seq", 1, "came after its key was revealed"),
        ("events", "natural", 21, "which was not rolled"),
    ],
)
def test_it_fails_if_the_ledger_is_altered(fought, verify, part, field, value, fault):
    record = deepcopy(fought[1])
    record[part][0][field] = value
    result = verify(record)
    assert result.exit_code == 1
    assert fault in result.output


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"text": "Pikes attacked Axes: a hit, for 999 damage."}, "its text does not give"),
        ({"working": {"d20": {"total": 99}}}, "its total is 99"),
        ({"working": {"d20": {"modifier": 50}}}, "its total is"),
        ({"working": {"d20": {"result": "passed"}}}, "its result is passed"),
        ({"working": {"d20": {"dice": []}}}, "not among its rolls"),
        ({"working": {"damage": {"rolled": 99}}}, "its damage roll is 99"),
        ({"working": {"damage": {"dealt": 99}}}, "its damage is 99"),
    ],
)
def test_it_fails_if_a_result_does_not_follow_from_the_faces(fought, verify, change, fault):
    record = deepcopy(fought[1])
    events = record["events"]
    n = next(n for n, event in enumerate(events) if "damage" in event.get("working", {}))
    events[n] = patched(events[n], change)
    result = verify(record)
    assert result.exit_code == 1
    assert fault in result.output


def test_it_vouches_for_no_result_that_it_has_not_checked(fought, verify):
    early, record, _ = deepcopy(fought)
    worked = [event for event in record["events"] if "working" in event]
    assert f"by proved rolls: {len(worked)} of " in verify(record).output
    for event in worked:
        del event["working"]
    for unproved in (early, record):
        assert "by proved rolls: 0 of " in verify(unproved).output


def test_it_refuses_other_files(fought, verify):
    for record, why in (([], "not a dice record"), (fought[1] | {"format": 2}, "newer")):
        result = verify(record)
        assert result.exit_code == 2
        assert why in result.output
