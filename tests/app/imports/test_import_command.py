import json

import pytest
from shapely import box
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.map_files import collection, feature, geojson, vtt


@pytest.fixture
def run(tmp_path):
    def invoke(kind, contents, *flags, size=None):
        path = tmp_path / "mill.json"
        with path.open("wb") as file:
            file.write(contents)
            file.truncate(size)
        return CliRunner().invoke(cli, ["import", kind, str(path), *flags], catch_exceptions=False)

    return invoke


def test_a_map_goes_to_the_output_and_its_preview_beside_it(run):
    file = collection(feature(box(0, 0, 1, 1), name="Wales", cy="Cymru"))
    result = run("map", file, "--name-property", "cy")
    assert list(json.loads(result.stdout)["provinces"]) == ["cymru"]
    assert "1 province, with 0 borders." in result.stderr


def test_a_roster_and_then_a_flipped_map_are_merged_into_a_scenario(run, tmp_path):
    (war := tmp_path / "war.json").write_text('{"name": "A war"}')
    merging = ("--scenario", str(war), "--merged")
    result = run("roster", b"Name,Faction,HP,Offense,Province\nFoot,Red,5,1d6,High", *merging)
    assert "Added: Foot (Red). HP 5; Province High; Offense 1d6." in result.stderr
    war.write_text(result.stdout)
    file = geojson(low=box(500, 500, 600, 600), high=box(500, 600, 600, 700))
    scenario = json.loads(run("map", file, "--flip", *merging).stdout)
    assert (scenario["name"], scenario["units"]["foot"]["campaign"]["province"]) == (
        "A war",
        "high",
    )
    assert scenario["provinces"]["high"]["at"][1] < scenario["provinces"]["low"]["at"][1]


def test_a_battle_map_prints_its_board_and_picture(run):
    result = run("battlemap", vtt(portals=[{}]))
    assert set(json.loads(result.stdout)) == {"battles", "pictures"}
    assert "Left out: Its thin walls" in result.stderr


@pytest.mark.parametrize(("size", "cause"), [(None, "not JSON"), (100_000_001, "100 MB at most")])
def test_a_refusal_prints_its_cause_and_no_part(run, size, cause):
    result = run("map", b"{", size=size)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Cannot import mill.json.")
    assert cause in result.stderr
