"""Each service's form of a notice. Nothing here connects."""

import html
import json
import re

import httpx
import pytest

from app.webhooks.formatting import GAP, MOST_MESSAGES
from app.webhooks.notices import Notice
from app.webhooks.sender import RateLimiter
from app.webhooks.services import SERVICES

DISCORD, SLACK = SERVICES["discord"], SERVICES["slack"]
MISCHIEF = "@everyone <@123> <@&4> <!channel> [a](https://a.example) a.example **b** `c`\n> d\n# e"


def bodies(service, **notice):
    url = httpx.URL("https://chat.example/hook")
    messages = service.messages(Notice(**notice), link=None)
    return [json.loads(service.request(url, it, None).read()) for it in messages]


def test_players_text_is_inert_on_discord():
    [body] = bodies(DISCORD, title="A", text=MISCHIEF, mentions=("77", "U77X"))
    _, *lines, footer = body["content"].splitlines()
    assert (footer, body["allowed_mentions"]) == ("<@77>", {"parse": [], "users": ["77"]})
    unescaped = re.sub(r"\\.", "", "\n".join(lines))
    assert not re.search(r"[<>*`#\[]|@[\w&]|://|a\.example", unescaped)
    assert "\n".join(lines).replace("\\", "").replace(GAP, "") == MISCHIEF


def test_players_text_is_inert_on_slack():
    [body] = bodies(SLACK, title="A", text=MISCHIEF, mentions=("77", "U77X"))
    words, footer = (block["text"] for block in body["blocks"])
    assert (words["type"], footer["text"]) == ("plain_text", "<@U77X>")
    assert re.findall(r"<.*?>|://|@everyone", body["text"]) == ["<@U77X>"]
    assert html.unescape(words["text"]).replace(GAP, "").endswith(MISCHIEF)


@pytest.mark.parametrize(("service", "limit"), [(DISCORD, 2000), (SLACK, 3000)])
@pytest.mark.parametrize("text", ["Pikes held. " * 600, "x*&" * 2000, "🐎" * 4000, "a\n" * 3000])
def test_a_long_notice_is_split_and_loses_nothing(service, limit, text):
    messages = service.messages(Notice(title="T", text=text, deadline=2e9), "https://war.example")
    assert len(messages) > 1
    assert all(len(it.whole.encode("utf-16-le")) <= 2 * limit for it in messages)
    read = "".join(html.unescape(it.words).replace("\\*", "*") for it in messages)
    assert "".join(read.split()).endswith("".join(text.split()))


def test_an_endless_report_is_cut_short():
    sent = bodies(DISCORD, title="T", text="word " * 40_000)
    assert len(sent) == MOST_MESSAGES
    assert "Read it in the game" in sent[-1]["content"]


def test_a_crowd_is_mentioned_over_several_messages():
    crowd = [str(10**18 + n) for n in range(250)]
    sent = bodies(DISCORD, title="T", mentions=tuple(crowd))
    assert [id for it in sent for id in re.findall(r"<@(\d+)>", it["content"])] == crowd
    assert all(len(it["content"]) <= 2000 for it in sent)
    assert all(len(it["allowed_mentions"]["users"]) <= 100 for it in sent)


@pytest.mark.parametrize(
    ("service", "starts"),
    [(SLACK, {0: 0, 1: 1, 30: 30}), (DISCORD, {4: 0, 5: 2, 29: 10, 30: 60})],
)
def test_a_burst_is_spread_to_the_services_rates(service, starts):
    pace, times = RateLimiter(service), []
    for _ in range(31):
        times.append(pace.free_at())
        pace.record_call(times[-1], hold=0)
    assert {n: times[n] for n in starts} == starts
