"""The client's merging of drafts, run in Deno, against the server's way of applying a save."""

import json
import subprocess
from copy import deepcopy
from random import Random

from app.api.examples.world import SCENARIO
from app.drafts.parts import changed_parts
from tests.support.axe import DENO, WEB
from tests.support.battle_api import patched
from tests.support.drafts import paths


def run(function, cases):
    script = f"""
        import {{ applied, edits, merged }} from "./src/features/editor/draft/merging.ts";
        const cases = await new Response(Deno.stdin.readable).json();
        console.log(JSON.stringify(cases.map({function})));"""
    command = [DENO, "eval", "--frozen", script]
    return json.loads(subprocess.check_output(command, cwd=WEB, input=json.dumps(cases).encode()))


def board(**plan):
    return {"battles": {"ford": plan}}


def test_changes_to_different_things_are_both_kept_and_a_clash_is_reported():
    wall, pit = {"kind": "wall", "at": [0, 0]}, {"kind": "pit", "at": [1, 0]}
    base = patched(SCENARIO, board(terrain=["..", ".."], features=[]))
    clash = None
    cases = [
        ({"name": "A"}, {"name": "A"}, {"name": "A"}),
        ({"name": "A"}, {"name": "B"}, clash),
        (
            {"units": {"pikes": {"hp": 1}, "levy": None}},
            {"units": {"pikes": {"name": "P"}}},
            {"units": {"pikes": {"hp": 1, "name": "P"}, "levy": None}},
        ),
        ({"units": {"pikes": {"hp": 1}}}, {"units": {"pikes": None}}, clash),
        ({"units": {"pikes": None}}, {"units": {"pikes": {"hp": 1}}}, clash),
        (board(terrain=["f.", ".."]), board(terrain=[".m", ".."]), board(terrain=["fm", ".."])),
        (board(terrain=["f.", ".."]), board(terrain=["m.", ".."]), clash),
        (board(terrain=["f.", ".."]), board(terrain=["...", "..."]), clash),
        (board(features=[wall]), board(features=[pit]), board(features=[pit, wall])),
        (board(features=[wall]), board(features=[pit | {"at": [0, 0]}]), clash),
    ]
    results = run(
        """(versions) => {
            let clashed = false;
            return [merged(...versions, () => clashed = true), clashed];
        }""",
        [[base, patched(base, ours), patched(base, theirs)] for ours, theirs, _ in cases],
    )
    for (ours, theirs, both), result in zip(cases, results, strict=True):
        assert result == [patched(base, both or theirs), both is clash], ours


def edited(random):
    scenario = deepcopy(SCENARIO)
    for _ in range(random.randint(1, 5)):
        *outer, last = random.choice(list(paths(scenario)))
        holder = scenario
        for step in outer:
            holder = holder[step]
        removed = holder.pop(last)
        if isinstance(holder, dict) and random.random() < 0.8:  # It comes back last in order.
            holder[last] = random.choice([removed, None, 3, {}, {"constructor": None}])
    return scenario


def test_the_server_and_the_journal_rebuild_any_version_from_its_edits():
    pairs = [[edited(Random(seed)), edited(Random(-seed))] for seed in range(1, 200)]
    results = run(
        """([before, after]) => [
            edits(before, after),
            applied(before, edits(before, after, 2), "value"),
            applied(after, edits(before, after, 2), "was"),
        ]""",
        pairs,
    )
    for (before, after), (edits, forward, back) in zip(pairs, results, strict=True):
        changes = {
            "revision": "0" * 16,
            "remove": [edit["path"] for edit in edits if "value" not in edit],
            "set": [{"path": e["path"], "value": e["value"]} for e in edits if "value" in e],
        }
        contents = {name: json.dumps(part) for name, part in before.items()}
        saved = changed_parts(contents, json.dumps(changes).encode())
        for name in after.keys() - {"pictures"}:  # As text, so that the order of keys counts.
            assert saved[name].content == json.dumps(after[name], separators=(",", ":"))
        assert {name for name, part in saved.items() if part} == after.keys()
        assert (forward, back) == (after, before)


def test_a_board_that_one_side_shifts_and_the_other_paints_is_a_clash():
    versions = [board(terrain=rows) for rows in (["f..", "..."], ["f..", "f.."], [".f.", "..."])]
    clashes = run(
        "(versions) => { const paths = []; merged(...versions, (path) => paths.push(path)); "
        "return paths; }",
        [versions],
    )
    assert clashes == [[["battles", "ford"]]]
