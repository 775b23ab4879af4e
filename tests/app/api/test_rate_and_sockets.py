"""The limits on calls and on sockets fall on the seat that passes them, and on nobody else."""

import asyncio
from contextlib import ExitStack

import pytest

from app.api.rate_limit import BURST_SECONDS, RateLimit
from app.core.refusals import RateLimited
from app.games.seat import Seat as StoredSeat
from app.stream.handshakes import MOST_WAITING, PendingHandshakes
from engine.core.actor import Actor
from tests.support.battle_api import MOVE, play, refused, send
from tests.support.server import Seat, Server

PLENTY = 20 * BURST_SECONDS


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, flags = tmp_path_factory.mktemp("strict"), ("--webhook-hosts", "none")
    with Server(folder, *flags, calls_per_second=1, sockets_per_seat=3) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors


def first_429(call):
    return next(it for it in (call() for _ in range(PLENTY)) if it.status_code == 429)


def test_a_seat_past_its_rate_is_told_when_to_come_back_and_no_other_is_held_up(game, ada):
    answer = first_429(lambda: ada.request("GET", "/me", {"Origin": "https://bot.example"}))
    refused(answer, 429, "too_many_requests")
    assert answer.headers["retry-after"] == "1"
    assert answer.headers["access-control-expose-headers"] == "Retry-After"
    assert play(game.gm, MOVE)["events"]


def test_refused_calls_count_too(game, ada):
    first_429(lambda: send(game["spectator"], MOVE))
    first_429(lambda: ada.request("GET", params={"as": "public"}))


def test_a_reissued_link_starts_afresh(game, ada):
    first_429(lambda: ada.request("GET", "/me"))
    fresh = Seat(game, game.gm.request("POST", "/seats/champion:ada/link").json()["token"])
    assert all(fresh.request("GET", "/me").is_success for _ in range(BURST_SECONDS - 1))


def test_bad_tokens_use_up_nobodys_calls(game, ada):
    for _ in range(3 * BURST_SECONDS):
        refused(Seat(game, "wrong").request("GET"), 401)
    assert play(ada, MOVE)["events"]


def test_waiting_as_told_is_enough_and_quiet_saves_up_only_so_much():
    now = 0
    limit = RateLimit(4, lambda: now)
    seat = StoredSeat(id="gm", rank=0, actor=Actor(name="GM", role="gm"), token_hash="hash")

    def calls_allowed():
        for made in range(PLENTY):
            try:
                limit.count(seat)
            except RateLimited as refusal:
                return made, refusal.seconds
        return None

    assert calls_allowed() == (4 * BURST_SECONDS, 1)
    for _ in range(3 * BURST_SECONDS):  # Across several sweeps, which must forgive nothing.
        now += 1
        assert calls_allowed() == (4, 1)
    now += 3600
    assert calls_allowed() == (4 * BURST_SECONDS, 1)


def test_a_socket_too_many_is_4429_and_the_others_stay(game, ada):
    with ExitStack() as stack:
        streams = [stack.enter_context(ada.stream()) for _ in range(3)]
        assert all(stream.next()["type"] == "snapshot" for stream in streams)
        with ada.stream() as extra, game.gm.stream() as gms:
            assert extra.close_code() == 4429
            assert gms.next()["type"] == "snapshot"
        seq = play(game.gm, MOVE)["seq"]
        assert all(stream.next()["seq"] == seq for stream in streams)


def test_a_flood_of_pings_is_4429(ada):
    def pinged_out():
        stream.socket.send('{"type": "ping"}')
        try:
            return stream.close_code()
        except AssertionError:  # A pong.
            return None

    with ada.stream() as stream:
        stream.next()
        assert next(filter(None, (pinged_out() for _ in range(PLENTY)))) == 4429


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.anyio
async def test_the_oldest_silent_socket_makes_room_for_a_new_one():
    lobby, greeting = PendingHandshakes(), asyncio.Event()

    async def wait():
        async with lobby.waiting():
            return await greeting.wait()

    first, second, *others = (asyncio.create_task(wait()) for _ in range(MOST_WAITING + 2))
    evicted = await asyncio.gather(first, second, return_exceptions=True)
    greeting.set()
    assert all(isinstance(it, TimeoutError) for it in evicted)
    assert all(await asyncio.gather(*others))
