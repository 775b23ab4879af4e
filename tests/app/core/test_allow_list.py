"""Pure functions: nothing here connects."""

import pytest

from app.core.allow_list import DEFAULT_ORIGINS, check_webhook_url, read_origins
from app.settings import Settings
from app.webhooks.services import service_at
from engine.core.refusal import Malformed

PATH = "/api/webhooks/1/hush"


@pytest.mark.parametrize(
    ("url", "service"),
    [
        (f"https://discord.com{PATH}", "discord"),
        (f" https://Discord.com:443{PATH}?thread_id=2\n", "discord"),
        ("https://hooks.slack.com/services/T1/B1/hush", "slack"),
    ],
)
def test_both_services_are_allowed_by_default(url, service):
    assert service_at(check_webhook_url(url, DEFAULT_ORIGINS)) == service


@pytest.mark.parametrize(
    "url",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com.example{PATH}",
        f"https://sub.discord.com{PATH}",
        f"https://discord.com@other.example{PATH}",
        f"https://name@discord.com{PATH}",
        f"https://other.example\\@discord.com{PATH}",
        f"https://other.example#discord.com{PATH}",
        f"https://discord.com:port{PATH}",
        f"https://xn--{PATH}",
        f"https://127.0.0.1{PATH}",
        f"discord.com{PATH}",
        "https://discord.com/channels/1/hush",
        "https://hooks.slack.com/hush",
    ],
)
def test_anything_else_is_refused_without_being_quoted(url):
    with pytest.raises(Malformed) as refusal:
        check_webhook_url(url, DEFAULT_ORIGINS)
    assert "hush" not in refusal.value.detail


def test_the_hosts_list_takes_the_place_of_the_default(monkeypatch):
    monkeypatch.setenv("WARCOUNCIL_WEBHOOK_HOSTS", "Chat.example, http://127.0.0.1:9000")
    assert Settings().webhook_hosts == ("https://chat.example", "http://127.0.0.1:9000")
    assert read_origins("none") == ()
    with pytest.raises(ValueError, match="no path"):
        read_origins("chat.example/hooks")
