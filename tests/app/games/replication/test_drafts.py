import sqlite3
from contextlib import closing
from functools import partial

from app.storage.backups import backups
from tests.support.battle_api import at_once, eventually
from tests.support.drafts import Drafts
from tests.support.exports import warcouncil


def test_two_servers_never_both_save_on_one_revision(pair):
    here, there = map(Drafts, pair)
    draft = here.new({})
    for turn in range(10):
        saves = (
            partial(drafts.save, draft, {f"units.{name}{turn}": {}})
            for name, drafts in (("here", here), ("there", there))
        )
        (draft,) = (answer.json() for answer in at_once(*saves) if answer.is_success)
    assert len(there.read(draft["id"])["scenario"]["units"]) == 10


def test_a_server_with_only_a_draft_backs_it_up_and_it_moves_to_postgresql(pair, own_server):
    scenario = {"name": "Moved", "pictures": {"land": "AAAA"}}
    draft = Drafts(own_server).new(scenario)
    own_server.stop()
    file = own_server.data_dir / "warcouncil.db"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE drafts SET created_at = '2020-01-01 00:00:00.000000'")
    own_server.start()
    eventually(lambda: backups(file, "daily"))

    moved = warcouncil("restore", backups(file, "daily")[0], "--database", pair[0].database)
    assert "0 games and 1 draft" in moved.stdout
    drafts = Drafts(pair[1])
    assert drafts.read(draft["id"])["scenario"] == scenario
    assert drafts.save(draft, {"name": "Saved again"}).is_success
