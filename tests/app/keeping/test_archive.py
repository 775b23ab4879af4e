import asyncio
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.computer import computer_players
from app.games import Games
from app.keeping import resting
from app.settings import Settings
from app.storage.backups import copy
from app.storage.database import Database
from app.timekeeper import timekeeper
from app.webhooks.heralds import heralds
from tests.app.campaign.marches import ok
from tests.app.keeping.kit import export, under_way
from tests.app.table import BATTLE, END_TURN, play, refused, send, sql
from tests.app.test_clock import LATER, eventually, set_clock, wake_at
from tests.support.chat import Chat

COMPUTER = {"name": "Red", "role": "faction", "faction": "red", "computer": True}


def set_archived(seat, archived):
    return seat.request("PUT", "/archive", json={"archived": archived})


def test_an_archived_game_is_read_but_not_changed(server):
    game = under_way(server)
    ada = game["champion:ada"]
    ok(set_clock(game.gm, deadline=LATER, turn_timer={"seconds": 600}))
    refused(set_archived(ada, True), 403, "gm_only")
    with ada.stream() as stream:
        stream.next()
        ok(set_archived(game.gm, True))
        assert [stream.next()["events"][0]["change"] for _ in range(2)] == ["paused", "paused"]
        assert stream.close_code() == 1013
    assert wake_at(game) is None
    refused(send(ada, END_TURN), 409, "archived")
    refused(game.gm.request("PUT", f"/battles/{BATTLE}/computer"), 409, "archived")
    published = ada.get()["battles"][BATTLE]["dice_hash"]
    export(game)
    assert ada.get()["battles"][BATTLE]["dice_hash"] != published
    refused(send(ada, END_TURN), 409, "archived")
    assert ada.get("/archive") == {"archived": True}
    ok(set_archived(game.gm, False))
    play(ada, END_TURN)


def test_the_computer_takes_up_a_game_that_comes_back_into_play(game):
    ok(set_archived(game.gm, True))
    ok(game.gm.request("PUT", "/seats/faction:red", json=COMPUTER))
    seq = game.gm.get()["seq"]
    ok(set_archived(game.gm, False))
    eventually(lambda: game.gm.get()["seq"] > seq)
    ok(set_archived(game.gm, True))


def test_deleting_closes_the_sockets_and_leaves_no_row(server):
    game, other = under_way(server), under_way(server)
    export(game)
    refused(game["faction:red"].request("DELETE"), 403, "gm_only")
    with game["spectator"].stream() as stream:
        stream.next()
        assert game.gm.request("DELETE").status_code == 204
        assert stream.close_code() == 4401
    refused(game.gm.request("GET"), 401)
    refused(server.as_host("POST", f"/api/games/{game.id}/gm-link"), 404)
    for (table,) in sql(server, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert not any(game.id in row for row in sql(server, f"SELECT * FROM {table}")), table
    play(other["champion:ada"], END_TURN)


@pytest.fixture
def busy(server, tmp_path):
    """A database whose two games each have a computer, a deadline and a webhook."""
    ids, file = [], tmp_path / "busy.db"
    for _ in range(2):
        game = under_way(server)
        ok(set_clock(game.gm, deadline=LATER, turn_timer={"seconds": 600}))
        ids.append(game.id)
    copy(server.data_dir / "warcouncil.db", file)
    with Chat() as chat:
        with closing(sqlite3.connect(file)) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("DELETE FROM games WHERE id NOT IN (?, ?)", ids)
            hand_over = "UPDATE seats SET actor = ? WHERE id = 'faction:red'"
            database.execute(hand_over, [json.dumps(COMPUTER)])
            hook = "INSERT INTO webhooks (game, audience, url, service) VALUES (?, ?, ?, 'discord')"
            database.executemany(hook, [(id, "public", chat.channel().url) for id in ids])
        yield file, ids, Settings(webhook_hosts=chat.origin)


def test_no_task_goes_on_for_a_game_that_is_archived_or_deleted(busy, caplog):
    file, ids, settings = busy

    async def run():
        games = Games(Database(f"sqlite:///{file}"))
        async with heralds(games, settings), computer_players(games), timekeeper(games):
            archived, deleted = [await games.get(id) for id in ids]
            assert len(asyncio.all_tasks()) >= 5  # This one, two computers and two reminders.
            async with archived.turn(), deleted.turn():
                await resting.archive(games, archived, archived.seats["gm"], True)
                await resting.delete(games, deleted)
            _, left = await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()}, timeout=30)
            assert not left
            assert asyncio.all_tasks() == {asyncio.current_task()}
        games.database.close()

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop.
        thread.submit(asyncio.run, run()).result()
    assert not caplog.records
