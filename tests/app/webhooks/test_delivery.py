"""At most once, never in the way of play, and with the URL kept secret."""

import asyncio

import httpx
import pytest

from app.webhooks.sender import DEFAULT_WAIT_S, LONGEST_WAIT_S, MOST_TRIES, _requested_wait
from tests.support.battle_api import END_TURN, everything, play, refused, set_hp, sql
from tests.support.chat import settled

SLOW_DOWN = (429, {"Retry-After": "0.01"})


def send_test(game):
    assert game.gm.request("POST", "/webhooks/public/test").status_code == 202
    return settled(game)["public"]


def test_a_429_is_retried(chat, game):
    channel = chat.hook(game, "public")
    channel.answers = [SLOW_DOWN, SLOW_DOWN]
    assert send_test(game).keys() == {"service", "waiting", "delivered_at"}
    first, *others = channel.so_far()
    assert others == [first, first]


def test_but_not_for_ever(chat, game):
    channel = chat.hook(game, "public")
    channel.answers = [SLOW_DOWN] * 20
    assert "429" in send_test(game)["last_failure"]["detail"]
    assert len(channel.so_far()) == MOST_TRIES


@pytest.mark.parametrize(
    ("status", "headers", "body", "seconds"),
    [
        (429, {"Retry-After": "7"}, b"rate_limited", 7),
        (429, {}, b'{"retry_after": 1.5}', 1.5),
        (429, {"Retry-After": "nan"}, b"[]", DEFAULT_WAIT_S),
        (429, {"Retry-After": "1e9"}, b"", LONGEST_WAIT_S),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.25"}, b"", 1.25),
        (200, {"X-RateLimit-Remaining": "3", "X-RateLimit-Reset-After": "1.25"}, b"", 0),
    ],
)
def test_the_service_says_how_long_to_wait(status, headers, body, seconds):
    response = httpx.Response(status, headers=headers, stream=httpx.ByteStream(body))
    assert asyncio.run(_requested_wait(response)) == seconds


@pytest.mark.parametrize(
    ("answer", "why"), [((500, {}), "500"), ((404, {}), "Make a new one"), (None, "hung up")]
)
def test_nothing_else_is_retried_and_the_gm_sees_why(server, chat, game, answer, why):
    channel = chat.hook(game, "public")
    channel.answers = [answer]
    webhook = send_test(game)
    assert why in webhook["last_failure"]["detail"]
    assert len(channel.so_far()) == 1
    assert "DEBUG:" in server.errors
    assert channel.secret not in f"{webhook} {everything(game)} {server.errors}"
    assert send_test(game)["delivered_at"] > webhook["last_failure"]["at"]


def test_a_redirect_is_not_followed(chat, game):
    channel, elsewhere = chat.hook(game, "public"), chat.channel()
    channel.answers = [(307, {"Location": elsewhere.url})]
    assert "redirect" in send_test(game)["last_failure"]["detail"]
    assert not elsewhere.so_far()


def test_a_hanging_service_holds_up_neither_play_nor_another_webhook(chat, game):
    stuck, blue = chat.hook(game, "public"), chat.hook(game, "faction:blue")
    stuck.answering.clear()
    for round in (1, 2, 3):
        for champion in ("ada", "abe", "bo"):
            play(game.gm, END_TURN | {"champion": champion, "round": round})
    assert "Bo" in blue.next().text
    assert "Round 1" in stuck.next().text
    # The first is still unanswered, and of the rest only each champion's latest is kept.
    assert game.gm.get("/webhooks")["webhooks"]["public"] == {"service": "discord", "waiting": 4}
    stuck.answering.set()
    settled(game)
    assert [it.text.split("Round ")[1][0] for it in stuck.so_far()] == ["3", "3", "4"]


def test_a_restart_keeps_the_webhooks_and_sends_nothing_again(server, chat, game):
    channel, unlisted = chat.hook(game, "public"), chat.hook(game, "faction:blue")
    game.gm.request("PUT", "/seats/champion:bo/chat-id", json={"chat_id": "42"})
    channel.answers = [(500, {})]
    failure = send_test(game)["last_failure"]
    channel.answering.clear()
    play(game.gm, END_TURN)
    assert "Abe" in [channel.next(), channel.next()][1].text
    server.kill()
    channel.answering.set()
    # The same stand-in, under a name that is not on the list.
    moved = unlisted.url.replace("127.0.0.1", "localhost")
    sql(server, "UPDATE webhooks SET url = ? WHERE url = ?", moved, unlisted.url)
    server.start()
    play(game.gm, set_hp(50))
    play(game.gm, END_TURN | {"champion": "abe"})
    webhooks = settled(game)
    [post] = channel.so_far()
    assert "<@42>" in post.text
    assert webhooks["public"]["last_failure"] == failure
    assert "sends notices only to" in webhooks["faction:blue"]["last_failure"]["detail"]
    assert not unlisted.so_far()


def test_a_replaced_or_removed_webhook_hears_no_more(server, chat, game):
    old, new = chat.hook(game, "public"), chat.hook(game, "public")
    send_test(game)
    assert game.gm.request("DELETE", "/webhooks/public").status_code == 204
    refused(game.gm.request("POST", "/webhooks/public/test"), 404, "no_webhook")
    assert (len(old.so_far()), len(new.so_far())) == (0, 1)
    assert not sql(server, "SELECT * FROM webhooks WHERE game = ?", game.id)


def test_no_refusal_quotes_the_url(chat, game):
    channel = chat.channel()
    for body in (
        {"url": f"https://other.example/{channel.secret}"},
        {"url": channel.url + "x" * 1000},
        {"url": [channel.url]},
        {"url": channel.url, "service": channel.url},
        {"link": channel.url},
        channel.url,
    ):
        problem = refused(game.gm.request("PUT", "/webhooks/public", json=body), 422)
        assert channel.secret not in str(problem)
    assert not game.gm.get("/webhooks")["webhooks"]


def test_it_is_all_for_the_gm_alone(chat, game, ada):
    url = {"url": chat.hook(game, "faction:red").url}
    for method, path, body in (
        ("GET", "/webhooks", None),
        ("PUT", "/webhooks/faction:blue", url),
        ("DELETE", "/webhooks/faction:red", None),
        ("POST", "/webhooks/faction:red/test", None),
        ("POST", "/reminders", None),
        ("PUT", "/seats/champion:ada/chat-id", {"chat_id": "1"}),
        ("DELETE", "/seats/champion:ada/chat-id", None),
    ):
        refused(ada.request(method, path, json=body), 403)
    refused(game.gm.request("PUT", "/webhooks/gm", json=url), 404)
    refused(game.gm.request("PUT", "/seats/nobody/chat-id", json={"chat_id": "1"}), 404)
    refused(game.gm.request("PUT", "/seats/gm/chat-id", json={"chat_id": "1> @everyone"}), 422)
    refused(game.gm.request("POST", "/reminders"), 409)
